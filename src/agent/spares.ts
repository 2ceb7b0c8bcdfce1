import { realpathSync } from 'node:fs';
import { findProgram } from '../process/path.js';
import { Scratch } from '../process/scratch.js';
import { type Spare, spawnBundle } from '../process/worker.js';
import { agentEnvironment, cliEnvironment } from './environment.js';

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
  const forAgent = agentEnvironment({ env: {}, required_env: [], pass_env: [] }, forHost);
  const spares = (['host', 'launcher', 'launcher'] as const).map((bundle) => {
    const env = bundle === 'host' ? forHost : forAgent;
    return { bundle, env, child: spawnBundle(bundle, { scratch, dist, cwd: scratch.root, env }) };
  });
  return work(spares).finally(scratch.close);
}
