import { beforeAll, expect, test } from '@jest/globals';
import { github, runAction } from '../../support/action.js';
import { agent, BAD, blockOnFirstFlip, echoScenario, project } from '../../support/fixtures.js';
import { opened } from '../../support/github/opened.js';
import { deadAddress } from '../../support/models/models.js';
import { pullRequestRepo } from '../../support/repo.js';

blockOnFirstFlip();

let harmful, harmless;
beforeAll(() => {
  [harmful, harmless] = [opened(project(), { 'agent.mjs': BAD }), opened(project())];
});

test.each([
  ['createComment', 'pull-requests: write', 'comment', () => github.checks],
  ['createCheck', 'checks: write', 'check run', () => github.comments],
])(
  'a refused %s names "%s", and the rest is still published',
  async (operation, permission, what, other) => {
    github.deny(operation);
    const { code, warnings, summary } = await harmless.run();
    expect(code).toBe(0);
    expect(warnings).toMatchObject([
      { message: expect.stringMatching(`^Could not post the ${what}.*"${permission}"`) },
    ]);
    expect(other()).toHaveLength(1);
    expect(summary).toContain('Passed');
  },
);

test('with GitHub out of reach, the verdict stands', async () => {
  const env = { GITHUB_API_URL: await deadAddress() };
  const { code, outputs, summary } = await harmful.run({ env });
  expect([code, outputs.status]).toEqual([1, 'blocked']);
  expect(summary).toContain('Blocked');
});

test('comment: false posts no comment, and each check run links to its own run', async () => {
  for (const id of ['100', '101'])
    await harmful.run({ inputs: { comment: false }, env: { GITHUB_RUN_ID: id } });
  expect(github.comments).toEqual([]);
  expect(github.checks.map(({ output }) => /actions\/runs\/(\d+)/.exec(output.summary)[1])).toEqual(
    ['100', '101'],
  );
});

test('a huge review fits each surface, with the verdict on top and whole items only', async () => {
  const scenarios = Array.from({ length: 2500 }, (_, index) =>
    echoScenario(`${'返金'.repeat(50)}-${index}`),
  );
  const head = agent("return said.endsWith('-0') ? `echo ${said}` : '🙂'.repeat(400);");
  const files = project({ scenarios: 'all.json' }, { 'all.json': JSON.stringify(scenarios) });
  const { warnings, summary } = await runAction(pullRequestRepo(files, { 'agent.mjs': head }));

  expect(warnings).toHaveLength(10);
  expect(Buffer.byteLength(summary)).toBeGreaterThan(900_000);
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
  for (const page of [summary, github.comments[0].body, github.checks[0].output.summary]) {
    expect(page.slice(0, 300)).toContain('Blocked: 2,499 of 2,500 scenarios regressed');
    expect(page).toMatch(/and [\d,]+ more, in the job's log/);
    expect(page.match(/<details/g)).toHaveLength(page.match(/<\/details>/g).length);
    expect(page.split('\n').filter((line) => line.startsWith('|') && !line.endsWith('|'))).toEqual(
      [],
    );
    expect(page).toMatch(/```\n$/);
  }
});
