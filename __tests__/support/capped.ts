import { join } from 'node:path';
import { projectRoot } from './folders.js';
import { casesByName, start } from './processes.js';

const MEGABYTES = 1500;
const PROCESSOR_SECONDS = 60;

/** Runs `ci review --json` with a cap on the memory and the processor time of each process. */
export async function reviewUnderCaps(repo, args = [], env = {}) {
  const caps = `ulimit -d ${MEGABYTES * 1024}; ulimit -t ${PROCESSOR_SECONDS}; ulimit -c 0; exec "$@"`;
  const cli = [process.execPath, join(projectRoot, 'dist/cli/index.js'), 'ci', 'review', '--json'];
  const result = await start('sh', ['-c', caps, 'sh', ...cli, ...args], { cwd: repo.path, env })
    .finished;
  const review = result.stdout ? JSON.parse(result.stdout) : undefined;
  return { ...result, review, cases: casesByName(review) };
}
