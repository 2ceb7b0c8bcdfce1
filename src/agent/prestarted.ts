import { realpathSync } from 'node:fs';
import { findProgram } from '../process/path.js';
import { Scratch } from '../process/scratch.js';
import { type Prestarted, spawnBundle } from '../process/worker.js';
import { agentEnvironment, cliEnvironment, type Environment } from './environment.js';
import { Home } from './home/home.js';
import { agentVariables } from './ports/watch.js';

/**
 * Starts the workers that most reviews need, on other cores, while `work` loads its code and asks
 * git. In a small review, starting Node is most of the time.
 */
export async function withPrestarted<Result>(
  dist: string,
  work: (prestarted: Prestarted[]) => Promise<Result>,
): Promise<Result> {
  // A version manager's shim chooses a Node by the folder that it starts in, and there is no checkout yet.
  const node = findProgram('node');
  if (node === undefined || realpathSync(node) !== process.execPath) return work([]);

  const scratch = new Scratch();
  const forHost = cliEnvironment();
  const start = (bundle: Prestarted['bundle'], env: Environment): Prestarted => ({
    bundle,
    env,
    child: spawnBundle(bundle, { scratch, dist, cwd: scratch.root, env }),
  });
  const launchers = [scratch.newPath(), scratch.newPath()].map((homeOwner) => {
    const own = agentVariables(new Home(scratch, homeOwner, forHost));
    const env = agentEnvironment({ env: {}, required_env: [], pass_env: [] }, forHost, own);
    return { ...start('launcher', env), homeOwner };
  });
  const prestarted = [start('host', forHost), ...launchers];
  return work(prestarted).finally(scratch.close);
}

/** A spare launcher serves only the side that lives in the home that it was started with. */
export function takePrestartedHome(prestarted: Prestarted[] = []): string | undefined {
  const spare = prestarted.find(({ homeOwner }) => homeOwner !== undefined);
  const owner = spare?.homeOwner;
  delete spare?.homeOwner;
  return owner;
}
