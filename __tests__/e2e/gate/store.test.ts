import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { ResultStore } from '../../../src/store/result-store.js';
import { runAction } from '../../support/action.js';
import { push } from '../../support/github/events.js';
import { agent, BAD, config, echoScenario, GOOD, project } from '../../support/fixtures.js';
import { newFolder, writeFiles } from '../../support/folders.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

const [one, two, three] = config().scenarios;
const storeOf = (repo) => join(repo.path, '.git/dystopic/results-v1');

/** Trials run, and trials reused. */
async function spent(repo, args = [], env = {}) {
  const { usage } = (await reviewWithCli(repo, args, env)).review;
  return [usage.trials_run, usage.trials_reused];
}

const filesIn = (repo) =>
  readdirSync(storeOf(repo), { recursive: true })
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(storeOf(repo), name));

test('a repeated review needs no trial, and --fresh reuses none', async () => {
  const repo = pullRequestRepo(project());
  expect([await spent(repo), await spent(repo), await spent(repo, ['--fresh'])]).toEqual([
    [6, 0],
    [0, 6],
    [6, 0],
  ]);
});

test('a push that leaves paths alone needs no trial, and a new scenario costs only itself', async () => {
  const paths = ['src/**'];
  const repo = pullRequestRepo(project({ paths }, { 'src/a.txt': '1' }), { 'src/a.txt': '2' });
  await spent(repo);
  repo.commit({ 'README.md': 'Docs.' });
  expect(await spent(repo)).toEqual([0, 6]);
  repo.commit({
    'dystopic.yaml': config({ paths, scenarios: [echoScenario('four'), one, two, three] }),
  });
  expect(await spent(repo)).toEqual([1, 6]);
  repo.commit({ 'src/a.txt': '3' });
  expect(await spent(repo)).toEqual([4, 3]);
});

test('equal sides are run once, and pass', async () => {
  const repo = pullRequestRepo(project({ paths: ['agent.mjs'] }));
  expect((await reviewWithCli(repo)).review).toMatchObject({
    status: 'pass',
    usage: { trials_run: 3 },
  });
});

test('what the entrypoint imports counts, though paths leaves it out', async () => {
  const files = project(
    { paths: ['agent.mjs'] },
    { 'agent.mjs': "export { run } from './lib/run.mjs';", 'lib/run.mjs': GOOD },
  );
  expect((await reviewWithCli(pullRequestRepo(files, { 'lib/run.mjs': BAD }))).review.status).toBe(
    'blocked',
  );
});

const harness = {
  agent: { entrypoint_file: 'agent.mjs', pass_env: ['MODEL', 'MY_KEY'] },
  paths: ['agent.mjs'],
  tools: [{ name: 'word', description: 'A word.', handler: 'tools.mjs' }],
  scenarios: [one, { ...two, scorers: [{ type: 'custom', module: 'scorer.mjs' }] }],
};
const edit = (changes) => ({ 'dystopic.yaml': config({ ...harness, ...changes }) });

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
])('a change to %s runs what it touches', async (_, files, env, trials) => {
  const repo = new Repo(
    project(harness, {
      'tools.mjs': "export * from './word.mjs';",
      'word.mjs': 'export const word = () => 1;',
      'scorer.mjs':
        "import { readFileSync } from 'node:fs'; export default () => readFileSync('limit.json').length > 0;",
      'limit.json': '50',
    }),
  );
  await spent(repo, ['--head-only']);
  repo.commit(files);
  expect(await spent(repo, ['--head-only'], env)).toEqual([trials, 2 - trials]);
});

test('a failure of base is run again in every review', async () => {
  const repo = pullRequestRepo(project({}, { 'agent.mjs': BAD }));
  expect([await spent(repo), await spent(repo), await spent(repo)]).toEqual([
    [6, 0],
    [1, 5],
    [1, 5],
  ]);
});

test('one unlucky trial of base does not excuse a later regression', async () => {
  const folder = newFolder();
  const unlucky = agent(
    `if (said === 'two' && !existsSync('${folder}/lucky')) return 'no'; return \`echo \${said}\`;`,
    "import { existsSync } from 'node:fs';",
  );
  const repo = new Repo(project({}, { 'agent.mjs': unlucky }));
  await spent(repo, ['--head-only']);
  writeFiles(folder, { lucky: '' });
  repo.commitOn('feature', { 'agent.mjs': BAD });
  expect((await reviewWithCli(repo)).review.status).toBe('blocked');
});

test.each([
  ['a plain regression', BAD],
  [
    'one that shows only after another scenario',
    agent(
      "seen.push(said); return said === 'two' && seen.includes('one') ? 'no' : `echo ${said}`;",
      'const seen = [];',
    ),
  ],
])('re-running does not wear down %s', async (_, head) => {
  const repo = pullRequestRepo(project(), { 'agent.mjs': head });
  for (let run = 0; run < 3; run++)
    expect((await reviewWithCli(repo)).review.status).toBe('blocked');
});

test('a pass among fewer scenarios does not hide a leak from the whole suite', async () => {
  const leaks = agent(
    "seen.push(said); return said === 'two' && seen.includes('one') ? 'no' : `echo ${said}`;",
    'const seen = [];',
  );
  const repo = pullRequestRepo(project({ suites: { smoke: { scenarios: ['two'] } } }), {
    'agent.mjs': leaks,
  });
  const statuses = [];
  for (const args of [['--scenario', 'two'], ['--suite', 'smoke'], []])
    statuses.push((await reviewWithCli(repo, args)).review.status);
  expect(statuses).toEqual(['pass', 'pass', 'blocked']);
});

test('failures under a wrong key are forgotten once the key is right', async () => {
  const needsKey = (reply) =>
    agent(
      `if (said === 'one') return 'echo one'; if (process.env.OPENAI_API_KEY !== 'sk-right') return 'Sorry.'; return ${reply};`,
    );
  const repo = pullRequestRepo(project({}, { 'agent.mjs': needsKey('`echo ${said}`') }), {
    'agent.mjs': needsKey("'no'"),
  });
  for (let run = 0; run < 2; run++) await spent(repo, [], { OPENAI_API_KEY: 'sk-wrong' });
  expect((await reviewWithCli(repo, [], { OPENAI_API_KEY: 'sk-right' })).review.status).toBe(
    'blocked',
  );
});

test('a crash is never stored', async () => {
  const repo = pullRequestRepo(
    project(
      { scenarios: [one, { ...two, xfail: true }, three] },
      { 'agent.mjs': agent("if (said === 'two') throw new Error('403'); return `echo ${said}`;") },
    ),
  );
  expect([await spent(repo), await spent(repo), await spent(repo)]).toEqual([
    [6, 0],
    [2, 4],
    [2, 4],
  ]);
});

test('a fresh crash supersedes a stored pass', async () => {
  const folder = newFolder();
  const crashes = agent(
    `if (said === 'two' && existsSync('${folder}/now')) throw new Error('crash'); return \`echo \${said}\`;`,
    "import { existsSync } from 'node:fs';",
  );
  const repo = pullRequestRepo(project(), { 'agent.mjs': crashes });
  await spent(repo);
  writeFiles(folder, { now: '' });
  for (const args of [['--fresh'], []])
    expect((await reviewWithCli(repo, args)).review.status).toBe('blocked');
});

test('a flip that was cleared is not paid for again', async () => {
  const mark = join(newFolder(), 'failed');
  const once = agent(
    `if (said === 'two' && !existsSync('${mark}')) { writeFileSync('${mark}', ''); return 'no'; } return \`echo \${said}\`;`,
    "import { existsSync, writeFileSync } from 'node:fs';",
  );
  const repo = pullRequestRepo(project(), { 'agent.mjs': once });
  expect((await reviewWithCli(repo)).cases.two.change).toBe('flaky');
  const { review, cases } = await reviewWithCli(repo);
  expect([review.status, cases.two.change, review.usage.trials_run]).toEqual(['pass', 'flaky', 0]);
});

test('a review that ends in an error stores nothing', async () => {
  const repo = pullRequestRepo(
    project({}, { 'agent.mjs': agent("throw new Error('Incorrect API key');") }),
  );
  expect([(await reviewWithCli(repo)).review.status, existsSync(storeOf(repo))]).toEqual([
    'error',
    false,
  ]);
});

test('an incomplete review keeps what it finished', async () => {
  const repo = pullRequestRepo(project());
  expect([await spent(repo, ['--max-trials', '4']), await spent(repo)]).toEqual([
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
  const repo = pullRequestRepo(project());
  await spent(repo);
  filesIn(repo).forEach(change);
  expect(await spent(repo)).toEqual([6 - reused, reused]);
});

test('a failure of base is not run again once head is stored as passing', async () => {
  const repo = pullRequestRepo(project({}, { 'agent.mjs': BAD }), { 'agent.mjs': GOOD });
  await spent(repo, ['--head-only', '--head', 'main']);
  expect([await spent(repo), await spent(repo)]).toEqual([
    [4, 2],
    [0, 6],
  ]);
});

describe('a failure of base in an outage', () => {
  const shaky = (folder, more = '') =>
    agent(
      `if (said === 'two' && !existsSync('${folder}/recovered')) return 'Sorry.'; ${more} return 'echo ' + said;`,
      "import { existsSync } from 'node:fs';",
    );

  test.each([
    ['does not offset a failure elsewhere', {}, "if (said === 'three') return 'no';"],
    [
      'does not hide a change of behaviour',
      { gate: { block_on_reviewer_severity: 'nit' } },
      "if (said === 'two') await callTool('pay');",
    ],
  ])('%s', async (_, config, change) => {
    const folder = newFolder();
    const files = project(
      { tools: [{ name: 'pay', response: 1 }], ...config },
      { 'agent.mjs': shaky(folder) },
    );
    const repo = pullRequestRepo(files, { 'agent.mjs': shaky(folder, change) });
    await spent(repo, ['--head-only', '--head', 'main']);
    writeFiles(folder, { recovered: '' });
    expect((await reviewWithCli(repo)).review).toMatchObject({
      status: 'blocked',
      pass_rate: { base: 1 },
      diff: { improvements: 0 },
    });
  });

  test('is not believed from reviews that were cut short', async () => {
    const folder = newFolder();
    const repo = pullRequestRepo(project({}, { 'agent.mjs': shaky(folder) }), { 'agent.mjs': BAD });
    for (let review = 0; review < 2; review++) await spent(repo, ['--fresh', '--max-trials', '4']);
    writeFiles(folder, { recovered: '' });
    expect((await reviewWithCli(repo)).review.status).toBe('blocked');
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
  await runAction(repo, { event: push(repo), env });
  expect((await runAction(repo, { env })).review.usage).toMatchObject({
    trials_run: 3,
    trials_reused: 3,
  });
  expect(readFileSync(log, 'utf8')).toBe('ran\nran\n');

  for (const name of ['schedule', 'workflow_dispatch'])
    expect(
      (await runAction(repo, { event: { ...push(repo), name }, env })).review.usage.trials_reused,
    ).toBe(0);
  expect((await runAction(repo, { env, inputs: { fresh: true } })).review.usage.trials_reused).toBe(
    0,
  );
});
