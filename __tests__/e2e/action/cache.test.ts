// Each run is on a new machine, so all that it reuses comes through the Actions cache.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { github, runAction, startAction, storage } from '../../support/action.js';
import { pullRequest, push } from '../../support/github/events.js';
import { onOwnGitHub } from '../../support/github/opened.js';
import { FakeStorage } from '../../support/github/storage.js';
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
function usageOf({ review, warnings }) {
  expect(warnings).toEqual([]);
  return [review.usage.trials_run, review.usage.trials_reused];
}

const spent = async (...args) => usageOf(await run(...args));

describe('after two pushes to main', () => {
  const log = join(newFolder(), 'setups');
  const saved = new FakeStorage();
  const pushes = [];
  let repo, setupsByPushes;

  beforeAll(async () => {
    repo = pullRequestRepo(
      project({ agent: { entrypoint_file: 'agent.mjs', setup: `echo once >> ${log}` } }),
    );
    repo.commitOn('harmful', { 'agent.mjs': BAD });
    const env = (await saved.start()).envFor('refs/heads/main');
    const runPush = () =>
      onOwnGitHub((api) => run(repo, push(repo), { api, env, withStorage: false }));
    pushes.push(await runPush());
    repo.commitOn('main', { 'agent.mjs': `${GOOD}// Later.` });
    pushes.push(await runPush());
    saved.stop();
    setupsByPushes = readFileSync(log, 'utf8');
  });

  beforeEach(() => {
    storage.entries = saved.entries.map((entry) => ({ ...entry }));
    storage.blobs = [...storage.entries];
  });

  test('a pull request gets its base, though the branch has moved on, and base is not set up', async () => {
    expect([pushes.map(usageOf), setupsByPushes]).toEqual([
      [
        [3, 0],
        [3, 0],
      ],
      'once\n'.repeat(2),
    ]);
    writeFileSync(log, '');
    expect(await spent(repo)).toEqual([3, 3]);
    expect(readFileSync(log, 'utf8')).toBe('once\n');
  });

  test('a regression on a cached base is confirmed in fresh trials', async () => {
    const { code, cases } = await run(repo, pullRequest(repo, { head: 'harmful' }));
    expect([code, cases.two.base.trials > 3]).toEqual([1, true]);
  });

  test('an entry that is damaged is a miss', async () => {
    const [entry] = storage.entries;
    entry.content = entry.content.subarray(0, 40);
    const { review, workspace } = await run(repo);
    expect(review).toMatchObject({ status: 'pass', usage: { trials_run: 6 } });
    expect(workspace.git('status', '--porcelain')).toBe('');
  });
});

test('with nothing in paths changed, no trial runs and nothing is saved', async () => {
  const repo = pullRequestRepo(project({ paths: 'agent.mjs' }));
  await run(repo, push(repo));
  expect([await spent(repo), storage.entries.length]).toEqual([[0, 3], 1]);
});

test('a pull request’s results serve its re-run', async () => {
  const repo = pullRequestRepo(project());
  expect([await spent(repo), await spent(repo)]).toEqual([
    [6, 0],
    [0, 6],
  ]);
  expect(storage.entries).toHaveLength(2);
});

test('a refused save is one warning, and no verdict', async () => {
  storage.faults.CreateCacheEntry = { status: 403, message: 'no' };
  const { code, warnings } = await run(pullRequestRepo(project()));
  expect([code, warnings]).toMatchObject([
    0,
    [{ message: expect.stringMatching(/^Could not save results .*: Unable to reserve cache\. /) }],
  ]);
});

test('with cache: false nothing is saved', async () => {
  const options = { inputs: { cache: false } };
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
