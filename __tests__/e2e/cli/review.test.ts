import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { BAD, blockOnFirstFlip, config, echoScenario, project } from '../../support/fixtures.js';
import { newFolder, projectRoot } from '../../support/folders.js';
import { callCli, callReview } from '../../support/in-process-cli.js';
import { reviewWithCli, runCli, start } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

blockOnFirstFlip();

const CONFIRMING = { gate: { block_on_regression: true } };
const harmful = (overrides = {}) => pullRequestRepo(project(overrides), { 'agent.mjs': BAD });

describe('the demo, run by a git hook with nothing installed', () => {
  const temp = newFolder();
  let repo, before, demo;
  beforeAll(async () => {
    const copy = newFolder();
    for (const part of ['package.json', 'dist', 'examples'])
      cpSync(join(projectRoot, part), join(copy, part), { recursive: true });
    repo = new Repo(project());
    before = repo.sha('HEAD');
    const env = { TMPDIR: temp, GIT_DIR: join(repo.path, '.git') };
    demo = await start('npm', ['run', 'demo'], { cwd: copy, env }).finished;
  });

  test('catches its harm, and leaves nothing behind', () => {
    expect([demo.code, demo.stdout]).toEqual([
      0,
      expect.stringMatching(/regression: blocked[^]*\[critical\] refund-denied/),
    ]);
    expect(readdirSync(temp).filter((name) => name.startsWith('dystopic'))).toEqual([]);
  });

  test('leaves the hook’s repository alone', () => {
    expect([demo.code, repo.sha('HEAD')]).toEqual([0, before]);
  });
});

test('the text report', async () => {
  const repo = harmful(CONFIRMING);
  const { code, stdout, stderr } = await runCli(repo.path, [
    'ci',
    'review',
    '--base',
    'main',
    '--head',
    'HEAD',
    '--repo',
    'o/r',
    '--pr-number',
    '12',
  ]);
  expect([code, stderr]).toEqual([1, '']);
  expect(
    stdout
      .replace(/file:.*html/g, '<page>')
      .replace(/\b[0-9a-f]{7}\b/g, '<sha>')
      .replace(/[\d.]+ s$/m, '<time>'),
  ).toMatchInlineSnapshot(`
   "Dystopic — agent regression: blocked
     o/r#12 · base <sha> → head <sha> · suite default
     gate: blocks on: regressions
     cases 3 · regressed 1 (constraint 0) · improved 0 · findings 1
     pass rate: base 100% → head 66.7%

     case   base   head   Δ            failure on head
     ──────────────────────────────────────────────────────────────
     one    ✓      ✓      −
     two    ✓ 6/6  ✗ 0/6  ▼ regressed  no reply contains "echo two"
     three  ✓      ✓      −

     findings (1):
     [warning] two — no reply contains "echo two"
         Head fails — no reply contains "echo two"
         last reply:
           base: echo two
           head: no idea
         evidence (head):
         | no idea
         scenario: dystopic.yaml:7
         trace: <page>#case=two

     BLOCK: 1 case(s) regressed: two

     report: <page>
     verdict: blocked — 16 trials in <time>
   "
  `);
});

test('--json keeps stdout for the review and moves the report to stderr', async () => {
  const { code, review, stderr } = await callReview(harmful(CONFIRMING));
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/^Dystopic — agent regression: blocked/),
  ]);
  expect(review).toMatchObject({
    schema_version: 1,
    branch: 'feature',
    uncommitted: false,
    diff: { intersecting: 3, regressions: 1, constraint_regressions: 0, improvements: 0 },
    usage: { trials_run: 16, trials_reused: 0 },
  });
  expect(review.cases[1]).toMatchObject({
    case_id: 'two',
    change: 'regressed',
    base: { passed: 6, trials: 6 },
    head: { passed: 0, trials: 6 },
  });
});

test('odyssey is the same command', async () => {
  const { code, stdout } = await start(
    process.execPath,
    [join(projectRoot, 'bin/odyssey.js'), 'ci', 'review'],
    { cwd: harmful().path },
  ).finished;
  expect([code, stdout]).toEqual([1, expect.stringContaining('regression: blocked')]);
});

test('without --head, uncommitted and untracked files are reviewed, and stay as they are', async () => {
  const repo = new Repo(project());
  repo.write({ 'agent.mjs': "export * from './new.mjs';", 'new.mjs': BAD });
  const state = () => [
    repo.git('--no-optional-locks', 'status', '--porcelain'),
    repo.git('show-ref'),
    repo.git('count-objects'),
    readFileSync(join(repo.path, '.git/index')),
  ];
  const before = state();
  const { review } = await reviewWithCli(repo);
  expect(review).toMatchObject({
    status: 'blocked',
    uncommitted: true,
    head_sha: repo.sha('HEAD'),
  });
  expect(state()).toEqual(before);
  expect((await callReview(repo, ['--head', 'HEAD'])).review).toMatchObject({
    status: 'neutral',
    pass_rate: { head: 1 },
  });
});

test('it works from a subfolder of a sparse, linked worktree', async () => {
  const files = {
    'app/dystopic.yaml': config({ agent: { entrypoint_file: '../lib/agent.mjs' } }),
    'lib/agent.mjs': project()['agent.mjs'],
  };
  const repo = pullRequestRepo(files, { 'lib/agent.mjs': BAD });
  const worktree = join(newFolder(), 'linked');
  repo.git('worktree', 'add', '--detach', worktree, 'feature');
  repo.git('-C', worktree, 'sparse-checkout', 'set', 'app');
  expect(existsSync(join(worktree, 'lib'))).toBe(false);
  expect((await callReview({ path: join(worktree, 'app') })).review.diff.regressions).toBe(1);
});

describe('choosing what runs', () => {
  const scenarios = [
    echoScenario('one', { group: 'a' }),
    echoScenario('two', { scenario_group: 'b' }),
    echoScenario('three'),
  ];
  const suites = { smoke: { groups: ['b'], scenarios: ['three'], repeats: 2 } };

  test.each([
    [['--suite', 'smoke'], { two: 2, three: 2 }],
    [['--suite', 'smoke', '--repeats', '3'], { two: 3, three: 3 }],
    [['--scenario', 'one', '--scenario', 'three'], { one: 1, three: 1 }],
    [['--sample', '3', '--fresh'], { one: 1, two: 1, three: 1 }],
  ])('%j', async (args, trials) => {
    const { review } = await callReview(pullRequestRepo(project({ scenarios, suites })), args);
    expect(
      Object.fromEntries(review.cases.map((each) => [each.case_id, each.head.trials])),
    ).toEqual(trials);
  });
});

test('--head-only runs no base, and exits 0 when neutral', async () => {
  const { code, review, stderr } = await callReview(harmful(), [
    '--head-only',
    '--branch',
    'x',
    '--repo',
    'o/r',
  ]);
  expect([code, review.status, review.usage.trials_run, review.findings]).toEqual([
    0,
    'neutral',
    3,
    [],
  ]);
  expect(stderr).toMatch(/o\/r@x · head \w{7} · head-only \(absolute gate\) · suite default/);
});

describe('a bad flag', () => {
  let repo;
  beforeAll(() => {
    repo = harmful();
  });

  test.each([
    [['--base', 'mian'], /^ref_not_found: --base "mian" is not a commit/],
    [['--head=--output=x'], /^ref_not_found: --head "--output=x"/],
    [['--repeats', '0'], /^usage: --repeats must be a whole number from 1/],
    [['--timeout-minutes', 'soon'], /^usage: --timeout-minutes must be a number/],
    [['--scenario', 'tow'], /^usage: .*no scenario "tow"/],
    [['--head-only', '--pr-number', '3'], /--head-only.*cannot be used with.*--pr-number/],
    [['--jsno'], /unknown option '--jsno'\n.*Did you mean --json/],
    [['--platform-suite'], /^usage: Missing DYSTOPIC_API_KEY/],
    [['--platform-suite', '--accept'], /^usage: --accept cannot be used with/],
    [['--config', 'other.yaml'], /^config_not_found: /],
  ])('%j exits 2 with one message', async (args, message) => {
    const { code, stdout, stderr } = await callCli(repo.path, ['ci', 'review', ...args]);
    expect([code, stdout, stderr]).toEqual([2, '', expect.stringMatching(message)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

test.each([
  ['outside a repository', () => newFolder(), /^not_a_repository: /],
  ['before the first commit', () => new Repo().path, /^ref_not_found: .*no commit yet/],
])('%s it exits 2', async (_, folder, message) => {
  const { code, stderr } = await runCli(folder(), ['ci', 'review']);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test.each([[['--help']], [['--version']], [['ci', 'review', '--help']]])(
  '%j exits 0',
  async (args) => {
    expect(await runCli(newFolder(), args)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Usage|\d+\.\d+/),
    });
  },
);

test.each([
  ['a named scorer outside the selection', { block_on_scorers: ['mine'] }, ['--scenario', 'one']],
  ['a constraint tier with no constraint', { block_on_constraint: true }, []],
])('%s cannot fire, so the review is neutral', async (_, gate, args) => {
  const scenarios = [
    echoScenario('one'),
    echoScenario('two', { scorers: [{ name: 'mine', type: 'contains', value: 'echo' }] }),
  ];
  expect((await callReview(harmful({ gate, scenarios }), args)).review.status).toBe('neutral');
});

test('a commit that is compared with itself says so', async () => {
  expect((await callReview(new Repo(project()))).review.notes).toEqual([
    expect.stringContaining('--base HEAD~1'),
    expect.stringContaining('stand for both'),
  ]);
});

test('the table lines up names in any script', async () => {
  const { stderr } = await callReview(
    harmful({ scenarios: ['abcdef', '返金依', 'cafe\u0301'].map((name) => echoScenario(name)) }),
  );
  expect(stderr).toMatch(/^ {2}abcdef {2}✓.*\n {2}返金依 {2}✓.*\n {2}cafe\u0301 {4}✓/m);
});

test('a selection in which nothing gates is neutral: not an error, and not a pass', async () => {
  const scenarios = [...config().scenarios, echoScenario('added')];
  const repo = pullRequestRepo(project(), { 'dystopic.yaml': config({ scenarios }) });
  const { code, review, cases } = await callReview(repo, ['--scenario', 'added']);
  expect([code, review.status, cases.added.head]).toEqual([0, 'neutral', { passed: 1, trials: 1 }]);
});
