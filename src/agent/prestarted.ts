import { realpathSync } from 'node:fs';
import { findProgram } from '../process/path.js';
import { Scratch } from '../process/scratch.js';
import { type Spare, spawnBundle } from '../process/worker.js';
import { agentEnvironment, cliEnvironment, type Environment } from './environment.js';
import { Home } from './home/home.js';
import { agentVariables } from './ports/watch.js';

/**
 * Starts the workers that most reviews need, on other cores, while `work` loads its code and asks
 * git. In a small review, starting Node is most of the time.
 */
export async function withSpares<Result>(
  dist: string,
  work: (spares: Spare[]) => Promise<Result>,
): Promise<Result> {
  // A version manager's shim chooses a Node by the folder that it starts in, and there is no checkout yet.
  const node = findProgram('node');
  if (node === undefined || realpathSync(node) !== process.execPath) return work([]);

  const scratch = new Scratch();
  const forHost = cliEnvironment();
  const start = (bundle: Spare['bundle'], env: Environment): Spare => ({
    bundle,
    env,
    child: spawnBundle(bundle, { scratch, dist, cwd: scratch.root, env }),
  });
  const launchers = [scratch.newPath(), scratch.newPath()].map((homeOwner) => {
    const own = agentVariables(new Home(scratch, homeOwner, forHost));
    const env = agentEnvironment({ env: {}, required_env: [], pass_env: [] }, forHost, own);
    return { ...start('launcher', env), homeOwner };
  });
  const spares = [start('host', forHost), ...launchers];
  return work(spares).finally(scratch.close);
}

/** A spare launcher serves only the side that lives in the home that it was started with. */
export function takeSpareHome(spares: Spare[] = []): string | undefined {
  const spare = spares.find(({ homeOwner }) => homeOwner !== undefined);
  const owner = spare?.homeOwner;
  delete spare?.homeOwner;
  return owner;
}
