import { withoutCredentials } from '../agent/environment.js';
import type { Child } from '../process/child.js';
import { Scratch } from '../process/scratch.js';
import { spawnBundle } from '../process/worker.js';

/** Starts a host on another core while `work` loads its code and asks git, which is most of a small review. */
export async function withSpareHost<Result>(
  dist: string,
  work: (host: Child) => Promise<Result>,
): Promise<Result> {
  const scratch = new Scratch();
  const env = withoutCredentials(process.env, process.env.GITHUB_TOKEN);
  return work(spawnBundle('host', { scratch, dist, cwd: scratch.root, env })).finally(
    scratch.close,
  );
}
