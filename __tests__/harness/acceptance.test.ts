// Which harness gates a pull request, and which changes to it await acceptance. The same through
// the bundles is in e2e/gate/harness-changes.test.ts and trust.test.ts.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { unblockHints } from '../../src/action/unblock-hints.js';
import { isRed } from '../../src/schema/review.js';
import { agent, BAD, config, echoScenario, GOOD, project } from '../support/fixtures.js';
import { pullRequestRepo, Repo } from '../support/repo.js';
import { failsTwo, refusalOf, reviewWithStandIns } from '../support/stand-in-reviews.js';

const [one, two, three] = config().scenarios;
const changesOf = ({ harness_changes: harness }) => harness.changes.map(({ what }) => what);
const accepted = { accept: 'writer' };

test.each([
  ['the world', { world: { words: { two: {} } } }, {}],
  ['the constraints', { constraints: [{ type: 'not_contains', value: 'two' }] }, {}],
  ['a handler', {}, { 'tools.mjs': 'export const word = () => 2;' }],
])(
  'a change to %s alone is tried on every scenario, and blocks nothing',
  async (_, edit, files) => {
    const tools = [{ name: 'word', handler: 'tools.mjs' }];
    const { review } = await reviewWithStandIns(
      pullRequestRepo(project({ tools }, { 'tools.mjs': 'export const word = () => 1;' }), {
        'dystopic.yaml': config({ tools, ...edit }),
        ...files,
      }),
    );
    expect([review.status, review.cases.map(({ preview }) => preview.trials)]).toEqual([
      'pass',
      [1, 1, 1],
    ]);
  },
);

describe('a change that could weaken the gate blocks until it is accepted', () => {
  const rule = { name: 'polite', type: 'not_contains', value: 'rude' };
  const harness = {
    paths: ['*.mjs', 'prompts/**'],
    constraints: [rule, { type: 'custom', module: 'scorer.mjs' }],
    suites: { smoke: { scenarios: ['one', 'two'] } },
  };
  const base = project(harness, {
    'prompts/a.md': 'Be kind.',
    'scorer.mjs':
      "import { limit } from './lib/limit.mjs'; export default (t) => t.final_response.length < limit;",
    'lib/limit.mjs': 'export const limit = 50;',
  });
  const edit = (changes) => ({ 'dystopic.yaml': config({ ...harness, ...changes }) });

  let repo;
  let branches = 0;
  beforeAll(() => {
    repo = new Repo(base);
  });

  test.each([
    [
      'edits scenarios (two: scorers)',
      edit({ scenarios: [one, { ...two, must_say: 'echo' }, three] }),
    ],
    ['removes scenarios (three)', edit({ scenarios: [one, two] })],
    ['edits scenarios (three: xfail)', edit({ scenarios: [one, two, { ...three, xfail: true }] })],
    [
      'changes or removes constraints (polite)',
      edit({ constraints: harness.constraints.slice(1) }),
    ],
    [
      'changes the code of scorers (scorer.mjs)',
      { 'scorer.mjs': `${base['scorer.mjs']} // easier` },
    ],
    [
      'changes the code of scorers (lib/limit.mjs)',
      { 'lib/limit.mjs': 'export const limit = 5000;' },
    ],
    ['narrows paths (to *.mjs)', edit({ paths: ['*.mjs'] })],
    [
      'narrows paths (to *.mjs)',
      { ...edit({ paths: ['*.mjs'] }), 'prompts/a.md': null, 'texts/a.md': 'Be kind.' },
    ],
    ['shrinks suites (smoke)', edit({ suites: { smoke: { scenarios: ['one'] } } })],
    ['loosens the gate (block_on_regression)', edit({ gate: {} })],
    ['deletes dystopic.yaml', { 'dystopic.yaml': null }],
    ['deletes dystopic.yaml', { 'dystopic.yaml': null, 'agent.mjs': null }],
  ])('head %s', async (what, files) => {
    const head = `feature-${branches++}`;
    repo.commitOn(head, files);
    const { review: before } = await reviewWithStandIns(repo, {}, { head });
    expect([isRed(before), before.blocking_reasons]).toEqual([
      true,
      [`1 harness change(s) await acceptance: head ${what}`],
    ]);
    expect(
      unblockHints({ approvers: 'writers' }, false, before).map(({ command }) => command),
    ).toEqual([`/dystopic accept ${before.harness_changes.digest}`]);

    const { review } = await reviewWithStandIns(repo, {}, { head, ...accepted });
    expect([isRed(review), review.harness_changes]).toMatchObject([
      false,
      { accepted_by: 'writer', digest: before.harness_changes.digest },
    ]);
  });

  test.each([
    ['removes the scenario', config({ scenarios: [one, three] }), ['two']],
    [
      'edits its scorer',
      config({ scenarios: [one, { ...two, must_say: 'no idea' }, three] }),
      ['two'],
    ],
    ['deletes the config', null, ['one', 'two', 'three']],
  ])(
    'the report shows the regression that a pull request hides when it %s',
    async (_, edited, changed) => {
      const { review } = await reviewWithStandIns(
        pullRequestRepo(project(), { 'agent.mjs': BAD, 'dystopic.yaml': edited }),
        { head: failsTwo },
      );
      expect(review).toMatchObject({
        blocking_reasons: ['1 case(s) regressed: two', expect.stringContaining('await acceptance')],
        diff: { suite_changed: changed },
      });
    },
  );

  test('so does the script that builds a scorer, but not an agent of the same name', async () => {
    const built = {
      agent: { entrypoint_file: 'src/index.mjs' },
      harness_setup: 'sh build.sh',
      constraints: [{ type: 'custom', module: 'out/index.mjs' }],
    };
    const files = project(built, {
      'src/index.mjs': GOOD,
      'build.sh': 'mkdir out; echo "export default () => true" > out/index.mjs',
    });
    const changesFrom = async (head) =>
      (await reviewWithStandIns(pullRequestRepo(files, head))).review.blocking_reasons;
    expect(await changesFrom({ 'src/index.mjs': `${GOOD} // tidied` })).toEqual([]);
    expect(await changesFrom({ 'build.sh': `${files['build.sh']} # easier` })).toEqual([
      expect.stringContaining('scorers (build.sh)'),
    ]);
  });

  test('an advisory gate has nothing to weaken', async () => {
    const edited = config({ gate: {}, scenarios: [one] });
    const { review } = await reviewWithStandIns(
      pullRequestRepo(project({ gate: {} }), { 'dystopic.yaml': edited }),
    );
    expect([isRed(review), changesOf(review)]).toEqual([false, ['removes scenarios (two, three)']]);
  });
});

describe('once accepted', () => {
  test('a removed constraint does not shift the blame onto one that base breaks too', async () => {
    const constraints = [
      { type: 'not_contains', value: 'rude' },
      { type: 'not_contains', value: 'two' },
    ];
    const gate = { block_on_constraint: true };
    const { review } = await reviewWithStandIns(
      pullRequestRepo(project({ constraints, gate }), {
        'dystopic.yaml': config({ constraints: constraints.slice(1), gate }),
      }),
      {},
      accepted,
    );
    expect([review.status, review.findings]).toEqual(['pass', []]);
  });

  test('a constraint that head keeps is no change of behaviour', async () => {
    const gate = { block_on_reviewer_severity: 'nit' };
    const stricter = config({ gate, constraints: [{ type: 'not_contains', value: 'rude' }] });
    const { review } = await reviewWithStandIns(
      pullRequestRepo(project({ gate }), { 'dystopic.yaml': stricter }),
      {},
      accepted,
    );
    expect([review.status, review.findings]).toEqual(['pass', []]);
  });

  test('a suite that is left with nothing to check is an error', async () => {
    const scenarios = [{ ...one, xfail: true }];
    const repo = pullRequestRepo(project(), { 'dystopic.yaml': config({ scenarios }) });
    expect(await refusalOf(repo, accepted)).toMatch(/^suite_empty/);
  });
});

describe('an old branch is judged by today’s harness', () => {
  test.each([
    ['the gate', project({ gate: {} })],
    ['the scenario', project({ scenarios: [one, three] })],
  ])('when it was cut before %s existed', async (_, files) => {
    const repo = pullRequestRepo(files, { 'agent.mjs': BAD });
    repo.commitOn('main', { 'dystopic.yaml': config() });
    const { review } = await reviewWithStandIns(repo, { head: failsTwo });
    expect([isRed(review), review.blocking_reasons]).toEqual([true, ['1 case(s) regressed: two']]);
  });

  test('when the base branch has since moved what paths watches', async () => {
    const reads = (folder) =>
      agent(
        `return load('${folder}/word') + ' ' + said;`,
        "import { readFileSync as load } from 'node:fs';",
      );
    const repo = pullRequestRepo(
      project({ paths: ['old'] }, { 'agent.mjs': reads('old'), 'old/word': 'echo' }),
      { 'old/word': 'no' },
    );
    repo.commitOn('main', {
      ...project({ paths: ['new'] }),
      'agent.mjs': reads('new'),
      'old/word': null,
      'new/word': 'echo',
    });
    expect((await reviewWithStandIns(repo, { head: () => 'no' })).review.diff.regressions).toBe(3);
  });

  test.each([
    ['changes the code of scorers (scorer.mjs)', { 'scorer.mjs': 'export default () => 1 < 2;' }],
    ['edits cases.yaml', { 'cases.yaml': [one] }],
  ])('and is held up when it %s, which the harness took in later', async (what, head) => {
    const repo = new Repo({
      'agent.mjs': GOOD,
      'scorer.mjs': 'export default () => true;',
      'cases.yaml': [one, two],
    });
    repo.commitOn('feature', head);
    repo.commitOn('main', {
      'dystopic.yaml': config({
        scenarios: 'cases.yaml',
        constraints: [{ type: 'custom', module: 'scorer.mjs' }],
      }),
    });
    const { review } = await reviewWithStandIns(repo);
    expect([isRed(review), changesOf(review)]).toEqual([true, [what]]);
  });
});

test('the floor leaves out a scenario that the base branch added after the merge-base', async () => {
  const gate = { block_on_min_pass_rate: 1 };
  const repo = pullRequestRepo(project({ gate }));
  repo.commitOn('main', {
    'dystopic.yaml': config({
      gate,
      scenarios: [one, echoScenario('later', { must_say: 'a new skill' })],
    }),
  });
  const { review, cases } = await reviewWithStandIns(repo);
  expect([review.status, cases.later.head.passed]).toEqual(['pass', 0]);
});

test('a branch is not blamed for a broken config that the base branch has since mended', async () => {
  const repo = new Repo(project({ gaet: {} }));
  repo.commitOn('feature', { 'agent.mjs': BAD });
  repo.commitOn('main', project());
  expect((await reviewWithStandIns(repo, { head: failsTwo })).review.status).toBe('blocked');
});

test('changed files outside paths are noted', async () => {
  const repo = pullRequestRepo(project({ paths: ['src/**'] }, { 'src/a.txt': '1' }), {
    'src/a.txt': '2',
    'agent.mjs': `${GOOD}\n`,
    'prompt.md': 'new',
  });
  expect((await reviewWithStandIns(repo)).review.notes).toEqual([
    '1 changed file outside "paths": prompt.md. Those count only if the agent reads them.',
  ]);
});
