import { join } from 'node:path';
import { github } from '../action.js';
import { pullRequest } from './events.js';
import { newFolder, writeFiles } from '../folders.js';
import { TOKEN } from './api.js';
import { onPath, start } from '../processes.js';

export const hasAct = onPath('act') !== undefined;

/** Runs a workflow under nektos/act, for a pull request from the branch `feature`. */
export async function runUnderAct(repo, workflow) {
  const event = pullRequest(repo);
  const files = newFolder();
  writeFiles(files, { 'event.json': JSON.stringify(event.payload) });

  const args = [
    ...['pull_request', '--workflows', workflow, '--eventpath', join(files, 'event.json')],
    ...[
      '--platform',
      'ubuntu-latest=-self-hosted',
      '--container-daemon-socket',
      '-',
      '--action-offline-mode',
    ],
    ...[
      '--no-cache-server',
      '--artifact-server-addr',
      '127.0.0.1',
      '--cache-server-addr',
      '127.0.0.1',
    ],
    ...[
      '--secret',
      `GITHUB_TOKEN=${TOKEN}`,
      '--env',
      `GITHUB_API_URL=${github.url}`,
      '--env',
      'GITHUB_REPOSITORY=o/r',
    ],
  ];
  const env = { HOME: files, ACT_DISABLE_VERSION_CHECK: '1' };
  const { code, stdout, stderr } = await start('act', args, {
    cwd: repo.checkOut(event.sha).path,
    env,
  }).finished;
  return { code, log: stdout + stderr };
}
