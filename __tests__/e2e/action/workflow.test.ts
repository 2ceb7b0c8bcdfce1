import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { hasAct, runUnderAct } from '../../support/github/act.js';
import { github } from '../../support/action.js';
import { projectRoot } from '../../support/folders.js';
import { Repo } from '../../support/repo.js';

const AGENT = 'examples/support-agent/agent.mjs';

let repo;

function copyOfThisRepository() {
  const copy = new Repo();
  // Compressing the bundles takes git longer than the review takes.
  for (const setting of ['core.compression', 'pack.window']) copy.git('config', setting, '0');
  for (const part of ['action.yml', 'dist', 'examples', '.github'])
    cpSync(join(projectRoot, part), join(copy.path, part), { recursive: true });
  copy.commit();
  return copy;
}

/** Runs this repository's own workflow, on a pull request that edits the example agent. */
async function runWorkflow(edit) {
  repo ??= copyOfThisRepository();
  repo.commitOn('feature', { [AGENT]: edit(readFileSync(join(projectRoot, AGENT), 'utf8')) });
  return runUnderAct(repo, '.github/workflows/example.yml');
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
