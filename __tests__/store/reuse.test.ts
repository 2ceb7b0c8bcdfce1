// Which stored results a review reuses, and what they must never excuse.
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { ResultStore } from '../../src/store/result-store.js';
import { BAD, config, echoScenario, GOOD, project } from '../support/fixtures.js';
import { newFolder } from '../support/folders.js';
import { pullRequestRepo, Repo } from '../support/repo.js';
import { echoes, failsTwo, requestOf, reviewRequest } from '../support/stand-in-reviews.js';

const [one, two, three] = config().scenarios;

/** A pull request, and its base alone. Each test's stand-ins say how the sides behave. */
let pull, main;
beforeAll(async () => {
  const repo = pullRequestRepo(project());
  pull = await requestOf(repo);
  main = await requestOf(repo, { head: 'main', headOnly: true });
});

let store;
beforeEach(() => {
  store = newFolder();
});

const review = async (request, options = {}) =>
  (await reviewRequest(request, { store, ...options })).review;
const statusOf = async (request, options = {}) => (await review(request, options)).status;
const onBoth = (standIn) => ({ base: standIn, head: standIn });

/** Trials run, and trials reused. */
async function spent(request, options = {}) {
  const { usage } = await review(request, options);
  return [usage.trials_run, usage.trials_reused];
}

const leaks = (said, heard) => (said === 'two' && heard.includes('one') ? 'no' : echoes(said));

function crashesOnTwo(said) {
  if (said === 'two') throw new Error('403');
  return echoes(said);
}

test('a push that leaves paths alone needs no trial, and a new scenario costs only itself', async () => {
  const paths = ['src/**'];
  const repo = pullRequestRepo(project({ paths }, { 'src/a.txt': '1' }), { 'src/a.txt': '2' });
  await spent(await requestOf(repo));
  repo.commit({ 'README.md': 'Docs.' });
  expect(await spent(await requestOf(repo))).toEqual([0, 6]);
  repo.commit({
    'dystopic.yaml': config({ paths, scenarios: [echoScenario('four'), one, two, three] }),
  });
  expect(await spent(await requestOf(repo))).toEqual([1, 6]);
  repo.commit({ 'src/a.txt': '3' });
  expect(await spent(await requestOf(repo))).toEqual([4, 3]);
});

test('equal sides are run once, and pass', async () => {
  const repo = pullRequestRepo(project({ paths: ['agent.mjs'] }));
  expect(await review(await requestOf(repo))).toMatchObject({
    status: 'pass',
    usage: { trials_run: 3 },
  });
});

test('what the entrypoint imports counts, though paths leaves it out', async () => {
  const files = project(
    { paths: ['agent.mjs'] },
    { 'agent.mjs': "export { run } from './lib/run.mjs';", 'lib/run.mjs': GOOD },
  );
  const request = await requestOf(pullRequestRepo(files, { 'lib/run.mjs': BAD }));
  expect(await statusOf(request, { head: failsTwo })).toBe('blocked');
});

describe('a change to', () => {
  const harness = {
    agent: { entrypoint_file: 'agent.mjs', pass_env: ['MODEL', 'MY_KEY'] },
    paths: ['agent.mjs'],
    tools: [{ name: 'word', description: 'A word.', handler: 'tools.mjs' }],
    scenarios: [one, { ...two, scorers: [{ type: 'custom', module: 'scorer.mjs' }] }],
  };
  const edit = (changes) => ({ 'dystopic.yaml': config({ ...harness, ...changes }) });

  let repo, before;
  beforeAll(async () => {
    repo = new Repo(
      project(harness, {
        'tools.mjs': "export * from './word.mjs';",
        'word.mjs': 'export const word = () => 1;',
        'scorer.mjs':
          "import { readFileSync } from 'node:fs'; export default () => readFileSync('limit.json').length > 0;",
        'limit.json': '50',
      }),
    );
    before = await requestOf(repo, { head: 'main', headOnly: true });
  });

  test.each([
    ['the recipe', edit({ agent: { ...harness.agent, env: { A: 'b' } } }), {}, 2],
    ['a variable that is passed on', {}, { MODEL: 'large' }, 2],
    [
      'a tool’s description',
      edit({ tools: [{ ...harness.tools[0], description: 'Other.' }] }),
      {},
      2,
    ],
    ['the world', edit({ world: { box: { a: {} } } }), {}, 2],
    ['a time-out', edit({ run_timeout_s: 9 }), {}, 2],
    ['a file that a handler imports', { 'word.mjs': 'export const word = () => 2;' }, {}, 2],
    ['a file that one scenario’s scorer reads', { 'limit.json': '60' }, {}, 1],
    ['one scenario', edit({ scenarios: [{ ...one, input: 1 }, harness.scenarios[1]] }), {}, 1],
    ['the gate', edit({ gate: {} }), {}, 0],
    ['a secret', {}, { MY_KEY: 'rotated' }, 0],
  ])('%s runs what it touches', async (what, files, env, trials) => {
    await spent(before);
    const head = what.replace(/\W/g, '-');
    repo.commitOn(head, files);
    expect(await spent(await requestOf(repo, { head, headOnly: true }), { env })).toEqual([
      trials,
      2 - trials,
    ]);
  });
});

test('a failure of base is run again in every review', async () => {
  const again = () => spent(pull, onBoth(failsTwo));
  expect([await again(), await again(), await again()]).toEqual([
    [6, 0],
    [1, 5],
    [1, 5],
  ]);
});

test('one unlucky trial of base does not excuse a later regression', async () => {
  await review(main, { head: failsTwo });
  expect(await statusOf(pull, { head: failsTwo })).toBe('blocked');
});

test.each([
  ['a plain regression', failsTwo],
  ['one that shows only after another scenario', leaks],
])('re-running does not wear down %s', async (_, head) => {
  for (let run = 0; run < 3; run++) expect(await statusOf(pull, { head })).toBe('blocked');
});

test('a pass among fewer scenarios does not hide a leak from the whole suite', async () => {
  const repo = pullRequestRepo(project({ suites: { smoke: { scenarios: ['two'] } } }));
  const statuses = [];
  for (const selection of [{ scenarios: ['two'] }, { suite: 'smoke' }, {}])
    statuses.push(await statusOf(await requestOf(repo, selection), { head: leaks }));
  expect(statuses).toEqual(['pass', 'pass', 'blocked']);
});

test('failures under a wrong key are forgotten once the key is right', async () => {
  const onlyOne = (said) => (said === 'one' ? echoes(said) : 'Sorry.');
  for (let run = 0; run < 2; run++)
    await review(pull, { ...onBoth(onlyOne), env: { OPENAI_API_KEY: 'sk-wrong' } });
  expect(await statusOf(pull, { head: onlyOne, env: { OPENAI_API_KEY: 'sk-right' } })).toBe(
    'blocked',
  );
});

test('a crash is never stored', async () => {
  const request = await requestOf(
    pullRequestRepo(project({ scenarios: [one, { ...two, xfail: true }, three] })),
  );
  const again = () => spent(request, onBoth(crashesOnTwo));
  expect([await again(), await again(), await again()]).toEqual([
    [6, 0],
    [2, 4],
    [2, 4],
  ]);
});

test('a fresh crash supersedes a stored pass', async () => {
  await review(pull);
  for (const fresh of [true, false])
    expect(await statusOf(pull, { head: crashesOnTwo, fresh })).toBe('blocked');
});

test('a flip that was cleared is not paid for again', async () => {
  let tries = 0;
  const head = (said) => (said === 'two' && tries++ === 0 ? 'no' : echoes(said));
  expect((await reviewRequest(pull, { store, head })).cases.two.change).toBe('flaky');
  const { review, cases } = await reviewRequest(pull, { store, head });
  expect([review.status, cases.two.change, review.usage.trials_run]).toEqual(['pass', 'flaky', 0]);
});

test('a review that ends in an error stores nothing', async () => {
  const crashes = () => {
    throw new Error('Incorrect API key');
  };
  expect([await statusOf(pull, onBoth(crashes)), readdirSync(store)]).toEqual(['error', []]);
});

test('an incomplete review keeps what it finished', async () => {
  expect([await spent(pull, { maxTrials: 4 }), await spent(pull)]).toEqual([
    [4, 0],
    [2, 4],
  ]);
});

const DAY_MS = 24 * 60 * 60 * 1000;
const aged = (days) => (path) =>
  new ResultStore(join(path, '../../..')).update(basename(dirname(path)), (entries) => {
    for (const entry of entries.values()) entry.storedAt = Date.now() - days * DAY_MS;
  });
const edited = (change) => (path) => writeFileSync(path, change(readFileSync(path, 'utf8')));

test.each([
  ['six days old', aged(6), 6],
  ['over seven days old', aged(7.1), 0],
  ['cut short', edited((text) => text.slice(0, 200)), 0],
  ['changed, though still JSON', edited((text) => text.replace('"pass"', '"fail"')), 0],
  ['another side’s', (path, _, all) => (path === all[0] ? renameSync(path, all[1]) : undefined), 0],
])('results that are %s', async (_, change, reused) => {
  await review(pull);
  readdirSync(store, { recursive: true })
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(store, name))
    .forEach(change);
  expect(await spent(pull)).toEqual([6 - reused, reused]);
});

test('a failure of base is not run again once head is stored as passing', async () => {
  await review(main, { head: failsTwo });
  const again = () => spent(pull, { base: failsTwo });
  expect([await again(), await again()]).toEqual([
    [4, 2],
    [0, 6],
  ]);
});

describe('a failure of base in an outage', () => {
  test('does not offset a failure elsewhere', async () => {
    await review(main, { head: failsTwo });
    const head = (said) => (said === 'three' ? 'no' : echoes(said));
    expect(await review(pull, { head })).toMatchObject({
      status: 'blocked',
      pass_rate: { base: 1 },
      diff: { improvements: 0 },
    });
  });

  test('is not believed from reviews that were cut short', async () => {
    for (let run = 0; run < 2; run++)
      await review(pull, { ...onBoth(failsTwo), fresh: true, maxTrials: 4 });
    expect(await statusOf(pull, { head: failsTwo })).toBe('blocked');
  });
});
