// Each run is on a new machine, so all that it reuses comes through the Actions cache.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { github, runAction, startAction, storage } from '../../support/action.js';
import { mergeGroup, pullRequest, push } from '../../support/github/events.js';
import { agent, BAD, GOOD, project } from '../../support/fixtures.js';
import { newFolder, writeFiles } from '../../support/folders.js';
import { reviewWithCli, startBundle, until } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';

const run = (repo, event = pullRequest(repo), options = {}) =>
  runAction(repo, {
    event,
    withStorage: true,
    ...options,
    inputs: { 'upload-report': false, ...options.inputs },
  });

/** Trials run, and trials reused. */
async function spent(...args) {
  const { review, warnings } = await run(...args);
  expect(warnings).toEqual([]);
  return [review.usage.trials_run, review.usage.trials_reused];
}

test('a push gives a pull request its base, though the branch has moved on, and base is not set up', async () => {
  const log = join(newFolder(), 'setups');
  const repo = pullRequestRepo(
    project({ agent: { entrypoint_file: 'agent.mjs', setup: `echo once >> ${log}` } }),
  );
  expect(await spent(repo, push(repo))).toEqual([3, 0]);
  repo.commitOn('main', { 'agent.mjs': `${GOOD}// Later.` });
  expect(await spent(repo, push(repo))).toEqual([3, 0]);
  expect(await spent(repo)).toEqual([3, 3]);
  expect(readFileSync(log, 'utf8')).toBe('once\n'.repeat(3));
});

test('with nothing in paths changed, no trial runs and nothing is saved', async () => {
  const repo = pullRequestRepo(project({ paths: 'agent.mjs' }));
  await run(repo, push(repo));
  expect([await spent(repo), storage.entries.length]).toEqual([[0, 3], 1]);
});

test('a pull request’s results serve its re-run, and neither the queue nor another pull request', async () => {
  const repo = pullRequestRepo(project());
  expect([await spent(repo), await spent(repo)]).toEqual([
    [6, 0],
    [0, 6],
  ]);
  expect([await spent(repo, mergeGroup(repo)), storage.entries.length]).toEqual([[6, 0], 2]);
  expect(await spent(repo, { ...pullRequest(repo), ref: 'refs/pull/99/merge' })).toEqual([6, 0]);
});

test('a regression on a cached base is confirmed in fresh trials', async () => {
  const repo = pullRequestRepo(project(), { 'agent.mjs': BAD });
  await run(repo, push(repo));
  const { code, cases } = await run(repo);
  expect([code, cases.two.base.trials > 3]).toEqual([1, true]);
});

test('the little that a pull request saved does not hide what a push saves later', async () => {
  const repo = pullRequestRepo(project());
  await run(repo, undefined, { inputs: { 'max-trials': 2 } });
  await run(repo, push(repo));
  expect(await spent(repo)).toEqual([2, 4]);
});

test('suites that saved at once each find their own', async () => {
  const repo = pullRequestRepo(
    project({ suites: { a: { scenarios: ['one'] }, ab: { scenarios: ['two'] } } }),
  );
  await run(repo, push(repo), { inputs: { suite: 'a' } });
  const first = storage.entries.pop();
  await run(repo, push(repo), { inputs: { suite: 'ab' } });
  storage.entries.unshift(first);
  for (const suite of ['a', 'ab'])
    expect(await spent(repo, undefined, { inputs: { suite } })).toEqual([1, 1]);
});

test.each([
  ['damaged', ([entry]) => (entry.content = entry.content.subarray(0, 40))],
  ['another agent’s', ([entry, other]) => (entry.content = other.content)],
  ['refused', () => (storage.faults.GetCacheEntryDownloadURL = { status: 403, message: 'no' })],
])('an entry that is %s is a miss', async (_, spoil) => {
  const repo = pullRequestRepo(project());
  await run(repo, push(repo));
  repo.commitOn('main', { 'agent.mjs': `${GOOD}// Later.` });
  await run(repo, push(repo));
  spoil(storage.entries);
  const { review, workspace } = await run(repo);
  expect(review).toMatchObject({ status: 'pass', usage: { trials_run: 6 } });
  expect(workspace.git('status', '--porcelain')).toBe('');
});

test('a refused save is one warning, and no verdict', async () => {
  storage.faults.CreateCacheEntry = { status: 403, message: 'no' };
  const { code, warnings } = await run(pullRequestRepo(project()));
  expect([code, warnings]).toMatchObject([
    0,
    [{ message: expect.stringMatching(/^Could not save results .*: Unable to reserve cache\. /) }],
  ]);
});

test.each([
  ['cache: false', { inputs: { cache: false } }],
  ['a cache that may only be read', { env: { ACTIONS_CACHE_MODE: 'read' } }],
])('with %s nothing is saved', async (_, options) => {
  expect([await spent(pullRequestRepo(project()), undefined, options), storage.entries]).toEqual([
    [6, 0],
    [],
  ]);
});

/** Head hangs on its last scenario until `release`, and leaves a mark when it gets there. */
function hanging() {
  const folder = newFolder();
  const head = agent(
    `if (said === 'three' && !existsSync('${folder}/released')) {
      await new Promise((done) => setTimeout(done, 1000));
      writeFileSync('${folder}/reached', '');
      await new Promise((done) => setTimeout(done, 100_000));
    }
    return 'echo ' + said;`,
    "import { existsSync, writeFileSync } from 'node:fs';",
  );
  return {
    repo: pullRequestRepo(project(), { 'agent.mjs': head }),
    reached: () => until(() => existsSync(join(folder, 'reached'))),
    release: () => writeFiles(folder, { released: '' }),
  };
}

test('a cancelled job saves the trials that it paid for, and publishes nothing', async () => {
  const { repo, reached, release } = hanging();
  const { child, result, temp } = startAction(repo, { withStorage: true });
  await reached();
  child.kill('SIGINT');
  const { code, outputs } = await result;
  expect([code, outputs, github.comments, github.checks, readdirSync(temp)]).toEqual([
    130,
    {},
    [],
    [],
    [],
  ]);
  release();
  expect(await spent(repo)).toEqual([1, 5]);
});

test('a cache that hangs does not hold a cancelled job', async () => {
  const { repo, reached } = hanging();
  const { child, result, temp } = startAction(repo, { withStorage: true });
  await reached();
  storage.server.removeAllListeners('request');
  child.kill('SIGTERM');
  expect([(await result).code, readdirSync(temp)]).toEqual([143, []]);
}, 30_000);

test('Ctrl-C keeps them too', async () => {
  const { repo, reached, release } = hanging();
  const { child, finished } = startBundle('cli', ['ci', 'review'], { cwd: repo.path });
  await reached();
  child.kill('SIGINT');
  expect(await finished).toMatchObject({ code: 130, stdout: '' });
  release();
  expect((await reviewWithCli(repo)).review.usage).toMatchObject({
    trials_run: 1,
    trials_reused: 5,
  });
});
