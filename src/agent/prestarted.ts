import { realpathSync } from 'node:fs';
import { findProgram } from '../process/path.js';
import { Scratch } from '../process/scratch.js';
import { type Prestarted, spawnBundle } from '../process/worker.js';
import { agentEnvironment, cliEnvironment, type Environment } from './environment.js';
import { Home } from './home/home.js';
import { agentVariables } from './ports/watch.js';

/** Workers that are already running, and the scratch folder that holds their homes. */
export interface EarlyStart {
  scratch: Scratch;
  prestarted: Prestarted[];
}

/**
 * Starts the worker processes that most reviews need, in parallel with `work` loading its code and
 * querying git. In a small review, starting Node takes most of the time.
 */
export async function withPrestarted<Result>(
  dist: string,
  work: (early?: EarlyStart) => Promise<Result>,
): Promise<Result> {
  // Skip this if `node` may be a version manager's shim, which picks a version by the working
  // folder. There is no checkout yet.
  const node = findProgram('node');
  if (node === undefined || realpathSync(node) !== process.execPath) return work();

  const scratch = new Scratch();
  const forHost = cliEnvironment();
  const start = (bundle: Prestarted['bundle'], env: Environment): Prestarted => ({
    bundle,
    env,
    child: spawnBundle(bundle, { scratch, dist, cwd: scratch.root, env }),
  });
  const prestarted: Prestarted[] = [scratch.newPath(), scratch.newPath()].map((homeOwner) => {
    const own = agentVariables(new Home(scratch, homeOwner, forHost));
    const env = agentEnvironment({ env: {}, required_env: [], pass_env: [] }, forHost, own);
    return { ...start('launcher', env), homeOwner };
  });
  // The timer fires once our own code has loaded, which a third Node would slow down.
  const timer = setTimeout(() => prestarted.push(start('host', forHost)));
  try {
    return await work({ scratch, prestarted });
  } finally {
    clearTimeout(timer);
    scratch.close();
  }
}

/**
 * Claims the home of a prestarted launcher. That launcher can only serve the side that uses its
 * home.
 */
export function takePrestartedHome(prestarted: Prestarted[] = []): string | undefined {
  const worker = prestarted.find(({ homeOwner }) => homeOwner !== undefined);
  const owner = worker?.homeOwner;
  delete worker?.homeOwner;
  return owner;
}
