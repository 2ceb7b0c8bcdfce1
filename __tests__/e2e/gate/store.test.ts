// Stored results through the bundles. What is reused, and when, is in store/reuse.test.ts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { pullRequest, push } from '../../support/github/events.js';
import { agent, BAD, config, project } from '../../support/fixtures.js';
import { newFolder, writeFiles } from '../../support/folders.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

const [one, two, three] = config().scenarios;

/** Trials run, and trials reused. */
async function spent(repo, args = [], env = {}) {
  const { usage } = (await reviewWithCli(repo, args, env)).review;
  return [usage.trials_run, usage.trials_reused];
}

test('a repeated review needs no trial, and --fresh reuses none', async () => {
  const repo = pullRequestRepo(project());
  expect([await spent(repo), await spent(repo), await spent(repo, ['--fresh'])]).toEqual([
    [6, 0],
    [0, 6],
    [6, 0],
  ]);
});

test('a new secret runs the stored failures again, and a new setting runs everything', async () => {
  const recipe = { entrypoint_file: 'agent.mjs', pass_env: ['MODEL', 'MY_KEY'] };
  const repo = new Repo(project({ agent: recipe }, { 'agent.mjs': BAD }));
  await spent(repo, ['--head-only']);
  expect(await spent(repo, ['--head-only'], { MY_KEY: 'rotated' })).toEqual([1, 2]);
  expect(await spent(repo, ['--head-only'], { MY_KEY: 'rotated', MODEL: 'large' })).toEqual([3, 0]);
});

test('a failure of base in an outage does not hide a change of behaviour', async () => {
  const folder = newFolder();
  const shaky = (more = '') =>
    agent(
      `if (said === 'two' && !existsSync('${folder}/recovered')) return 'Sorry.'; ${more} return 'echo ' + said;`,
      "import { existsSync } from 'node:fs';",
    );
  const files = project(
    { tools: [{ name: 'pay', response: 1 }], gate: { block_on_reviewer_severity: 'nit' } },
    { 'agent.mjs': shaky() },
  );
  const repo = pullRequestRepo(files, {
    'agent.mjs': shaky("if (said === 'two') await callTool('pay');"),
  });
  await spent(repo, ['--head-only', '--head', 'main']);
  writeFiles(folder, { recovered: '' });
  expect((await reviewWithCli(repo)).review).toMatchObject({
    status: 'blocked',
    pass_rate: { base: 1 },
    diff: { improvements: 0 },
  });
});

test('reviews that share a store at once lose nothing of each other’s', async () => {
  const repo = pullRequestRepo(project());
  await Promise.all([one, two, three].map(({ name }) => spent(repo, ['--scenario', name])));
  // Head reuses only what ran in a whole suite.
  expect(await spent(repo)).toEqual([3, 3]);
});

test('a store that cannot be written costs a note, not the verdict', async () => {
  const repo = pullRequestRepo(project());
  const { review } = await reviewWithCli(repo, [], {
    DYSTOPIC_CACHE_DIR: join(repo.path, 'agent.mjs'),
  });
  expect([review.status, review.notes]).toEqual([
    'pass',
    ['results', 'review'].map((what) => expect.stringContaining(`The ${what} could not be stored`)),
  ]);
});

test('a push stores the base of later pull requests, which then is not even set up', async () => {
  const log = join(newFolder(), 'setups');
  const repo = pullRequestRepo(
    project({ agent: { entrypoint_file: 'agent.mjs', setup: `echo ran >> ${log}` } }),
  );
  const env = { DYSTOPIC_CACHE_DIR: newFolder() };
  const [onMain, onPull] = [push(repo), pullRequest(repo)].map((event) => ({
    event,
    env,
    workspace: repo.checkOut(event.sha),
  }));
  const usageOf = async (options) => (await runAction(repo, options)).review.usage;
  await usageOf(onMain);
  expect(await usageOf(onPull)).toMatchObject({ trials_run: 3, trials_reused: 3 });
  expect(readFileSync(log, 'utf8')).toBe('ran\nran\n');

  for (const name of ['schedule', 'workflow_dispatch'])
    expect((await usageOf({ ...onMain, event: { ...onMain.event, name } })).trials_reused).toBe(0);
  expect((await usageOf({ ...onPull, inputs: { fresh: true } })).trials_reused).toBe(0);
});
