import { expect, test } from '@jest/globals';
import { github, runAction } from '../../support/action.js';
import {
  agent,
  BAD,
  blockOnFirstFlip,
  echoScenario,
  GOOD,
  project,
} from '../../support/fixtures.js';
import { pullRequestRepo } from '../../support/repo.js';

blockOnFirstFlip();

const harmful = () => pullRequestRepo(project(), { 'agent.mjs': BAD });
const person = { login: 'Codertocat', type: 'User' };

test('someone else’s copy of our marker is left alone, and ours is found on a later page', async () => {
  const repo = harmful();
  await runAction(repo);
  const [ours] = github.comments.splice(0);
  const copies = [person, { login: 'other[bot]', type: 'Bot' }].map((user) =>
    github.addComment(user, ours.body),
  );
  for (let index = 0; index < 250; index++) github.addComment(person, `Comment ${index}`);
  github.addComment(ours.user, ours.body);

  repo.commitOn('feature', { 'agent.mjs': GOOD });
  await runAction(repo);
  expect(github.ownComments).toMatchObject([{ body: expect.stringContaining('Passed') }]);
  expect(copies.map(({ body }) => body)).toEqual([ours.body, ours.body]);
});

test('a create that worked but answered 502 is not repeated', async () => {
  github.faults.createComment = { status: 502, times: 1, afterEffect: true };
  const { warnings } = await runAction(pullRequestRepo(project()));
  expect([github.comments.length, warnings]).toEqual([1, []]);
});

test('a slower run of an older commit does not overwrite a newer verdict', async () => {
  const repo = harmful();
  await runAction(repo, { env: { GITHUB_RUN_ID: '200' } });
  repo.git('checkout', 'main');
  repo.git('branch', '--force', 'feature', 'main');
  repo.commitOn('feature');
  await runAction(repo, { env: { GITHUB_RUN_ID: '199' } });
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('Blocked') }]);
});

test.each([
  ['createComment', 'pull-requests: write', () => github.checks],
  ['createCheck', 'checks: write', () => github.comments],
])(
  'a refused %s names "%s", and the rest is still published',
  async (operation, permission, other) => {
    github.deny(operation);
    const { code, warnings, summary } = await runAction(pullRequestRepo(project()));
    expect(code).toBe(0);
    expect(warnings).toMatchObject([{ message: expect.stringContaining(`"${permission}"`) }]);
    expect(other()).toHaveLength(1);
    expect(summary).toContain('Passed');
  },
);

test('with GitHub out of reach, the verdict stands', async () => {
  github.stop();
  const { code, outputs, summary } = await runAction(harmful());
  expect([code, outputs.status]).toEqual([1, 'blocked']);
  expect(summary).toContain('Blocked');
});

test('comment: false posts no comment, and each check run links to its own run', async () => {
  const repo = harmful();
  for (const id of ['100', '101'])
    await runAction(repo, { inputs: { comment: false }, env: { GITHUB_RUN_ID: id } });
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
