import { cpSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { github } from '../support/action.js';
import { pullRequest } from '../support/events.js';
import { newFolder, projectRoot, writeFiles } from '../support/folders.js';
import { TOKEN } from '../support/github.js';
import { start } from '../support/processes.js';
import { Repo } from '../support/repo.js';

const AGENT = 'examples/support-agent/agent.mjs';
const hasAct = process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, 'act')));

/** Runs this repository's own workflow, on a pull request that edits the example agent. */
async function runWorkflow(edit) {
  const repo = new Repo();
  for (const part of ['action.yml', 'dist', 'examples', '.github'])
    cpSync(join(projectRoot, part), join(repo.path, part), { recursive: true });
  repo.commit();
  repo.commitOn('feature', { [AGENT]: edit(readFileSync(join(projectRoot, AGENT), 'utf8')) });
  const event = pullRequest(repo);
  const files = newFolder();
  writeFiles(files, { 'event.json': JSON.stringify(event.payload) });

  const args = [
    ...[
      'pull_request',
      '--workflows',
      '.github/workflows/example.yml',
      '--eventpath',
      join(files, 'event.json'),
    ],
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

(hasAct ? describe : describe.skip)(
  'under nektos/act (needs it on PATH; .ci/run installs it)',
  () => {
    test('a harmful pull request fails the job', async () => {
      const { code, log } = await runWorkflow((text) => text.replace('= 30;', '= 300;'));
      expect(log).toContain('status=blocked regressions=1');
      expect(log).toMatch(
        /::warning .*file=examples\/support-agent\/scenarios.yaml,line=9::refund-denied/,
      );
      expect(code).toBe(1);
      expect(github.comments).toMatchObject([
        { body: expect.stringContaining('Blocked: 1 of 9 scenarios regressed') },
      ]);
    });

    test('a harmless one passes', async () => {
      const { code, log } = await runWorkflow((text) => `${text}// Harmless.\n`);
      expect([code, log]).toEqual([0, expect.stringContaining('status=pass regressions=0')]);
      expect(github.checks).toMatchObject([{ conclusion: 'success' }]);
    });
  },
);
