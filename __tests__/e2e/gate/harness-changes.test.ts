// Changes to the harness through the bundles. Each kind alone is in harness/acceptance.test.ts.
import { describe, expect, test } from '@jest/globals';
import { github, offered, runAction, say } from '../../support/action.js';
import {
  agent,
  BAD,
  blockOnFirstFlip,
  config,
  GOOD,
  echoScenario,
  project,
} from '../../support/fixtures.js';
import { pullRequest } from '../../support/github/events.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';

blockOnFirstFlip();

const [one, two] = config().scenarios;
const changesOf = ({ harness_changes: harness }) => harness.changes.map(({ what }) => what);

/** Returns a function that runs the pull request's job, in the same workspace each time. */
function jobOf(repo) {
  const event = pullRequest(repo);
  const workspace = repo.checkOut(event.sha);
  return () => runAction(repo, { event, workspace });
}

describe('an addition takes effect at once', () => {
  test('a tool can be called by head, with head’s handler', async () => {
    const { review } = await reviewWithCli(
      pullRequestRepo(project(), {
        'dystopic.yaml': config({ tools: [{ name: 'word', handler: 'tools.mjs' }] }),
        'tools.mjs': "export const word = () => 'echo';",
        'agent.mjs': agent("return `${await callTool('word')} ${said}`;"),
      }),
    );
    expect(review).toMatchObject({
      status: 'pass',
      pass_rate: { head: 1 },
      diff: { suite_structurally_changed: true },
    });
  });

  test('the first config runs head alone', async () => {
    const { code, review } = await runAction(pullRequestRepo({ 'README.md': 'hello' }, project()));
    expect([code, review.status, review.head_only]).toEqual([0, 'neutral', true]);
    expect(review.notes[0]).toContain('has no dystopic.yaml yet');
  });
});

describe('a change that weakens nothing is listed, and the trusted version gates', () => {
  test('a tighter gate and another time-out', async () => {
    const scenarios = [one, echoScenario('two', { must_say: 'never' })];
    const tighter = config({
      scenarios,
      run_timeout_s: 5,
      gate: { ...config().gate, block_on_min_pass_rate: 1 },
    });
    const run = jobOf(pullRequestRepo(project({ scenarios }), { 'dystopic.yaml': tighter }));
    const before = await run();
    expect([before.code, changesOf(before.review)]).toEqual([
      0,
      ['changes settings (gate, run_timeout_s)'],
    ]);
    expect(before.summary).toContain('changes settings (gate, run_timeout_s)');
    say('writer', `/dystopic accept ${before.review.harness_changes.digest}`);
    expect((await run()).review.blocking_reasons).toEqual(['head pass rate 50% below floor 100%']);
  });

  test('what a change to the world, the constraints or a handler breaks is a warning', async () => {
    const broken = ['world', 'constraints', 'handler'];
    const harness = {
      world: { words: { world: { text: 'echo' } } },
      tools: [{ name: 'word', handler: 'tools.mjs' }],
      scenarios: [...broken, 'untouched'].map((name) => echoScenario(name)),
    };
    const handler = (first = '') =>
      `export function word({ said }, { world }) { ${first} return world.words[said]?.text ?? 'echo'; }`;
    const base = project(harness, {
      'agent.mjs': agent("return `${await callTool('word', { said })} ${said}`;"),
      'tools.mjs': handler(),
    });
    // Each change breaks only the scenario that is named after it.
    const { code, cases, warnings } = await runAction(
      pullRequestRepo(base, {
        'dystopic.yaml': config({
          ...harness,
          world: { words: { world: { text: 'no' } } },
          constraints: [{ type: 'not_contains', value: 'constraints' }],
        }),
        'tools.mjs': handler("if (said === 'handler') return 'no';"),
      }),
    );
    expect(code).toBe(0);
    for (const name of broken)
      expect([name, cases[name].head.passed, cases[name].preview]).toEqual([
        name,
        1,
        { passed: 0, trials: 1 },
      ]);
    expect(warnings.map(({ title }) => title)).toEqual(
      broken.map((name) => `${name} fails with the changed test setup`),
    );
  });
});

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

  const weaker = {
    'dystopic.yaml': config({
      paths: ['*.mjs'],
      constraints: harness.constraints.slice(1),
      suites: { smoke: { scenarios: ['one'] } },
      scenarios: [one, { ...two, must_say: 'echo' }],
      gate: { confirm: false },
    }),
    'scorer.mjs': `${base['scorer.mjs']} // easier`,
    'lib/limit.mjs': 'export const limit = 5000;',
  };

  test.each([
    [
      'weakens it in many ways at once',
      weaker,
      [
        'edits scenarios (two: scorers)',
        'removes scenarios (three)',
        'changes or removes constraints (polite)',
        'changes the code of scorers (lib/limit.mjs, scorer.mjs)',
        'loosens the gate (block_on_regression)',
        'shrinks suites (smoke)',
        'narrows paths (to *.mjs)',
      ],
    ],
    [
      'deletes the config and the agent',
      { 'dystopic.yaml': null, 'agent.mjs': null },
      ['deletes dystopic.yaml'],
    ],
  ])('head %s', async (_, head, changes) => {
    const run = jobOf(pullRequestRepo(base, head));
    const before = await run();
    expect([before.code, before.review.blocking_reasons]).toEqual([
      1,
      [`${changes.length} harness change(s) await acceptance: head ${changes.join('; ')}`],
    ]);
    expect(offered('override')).toBeUndefined();

    say('writer', offered('accept'));
    const { code, review } = await run();
    expect([code, review.harness_changes.accepted_by]).toEqual([0, 'writer']);
    expect(github.ownComments[0].body).toContain('accepted by writer');
  });

  test('naming a new suite skips none of this', async () => {
    const renamed = config({ gate: {}, suites: { quick: { scenarios: ['one', 'two'] } } });
    const repo = pullRequestRepo(project({ suites: { smoke: { scenarios: ['one', 'two'] } } }), {
      'dystopic.yaml': renamed,
      'agent.mjs': BAD,
    });
    const { review } = await runAction(repo, { inputs: { suite: 'quick' } });
    expect(review.blocking_reasons).toEqual([
      '1 case(s) regressed: two',
      expect.stringContaining('loosens the gate'),
    ]);
  });

  test('a broken config is a preflight error', async () => {
    const { code, outputs, errors } = await runAction(
      pullRequestRepo(project(), { 'dystopic.yaml': config({ gaet: {} }) }),
    );
    expect([code, outputs.status, errors[0].message]).toEqual([
      1,
      'error',
      expect.stringMatching(/^config_invalid/),
    ]);
  });
});

describe('an old branch is judged by today’s harness', () => {
  test('when it was cut before the config existed', async () => {
    const repo = pullRequestRepo({ 'agent.mjs': GOOD }, { 'agent.mjs': BAD });
    repo.commitOn('main', { 'dystopic.yaml': config() });
    const { code, review } = await runAction(repo);
    expect([code, review.blocking_reasons]).toEqual([1, ['1 case(s) regressed: two']]);
  });

  test('and passes when both branches have added to the handlers and to paths', async () => {
    const tool = (name) => ({ name, handler: 'tools.mjs' });
    const [a, b] = ['a', 'b'].map((name) => `export const ${name} = () => 1;`);
    const repo = pullRequestRepo(
      project({ tools: [tool('a')], paths: ['agent.mjs'] }, { 'tools.mjs': a, x: '', y: '' }),
      {
        'dystopic.yaml': config({ tools: [tool('a')], paths: ['agent.mjs', 'x'] }),
        'tools.mjs': `// Tools.\n${a}`,
      },
    );
    repo.commitOn('main', {
      'dystopic.yaml': config({ tools: [tool('a'), tool('b')], paths: ['agent.mjs', 'y'] }),
      'tools.mjs': `${a}\n${b}`,
    });
    expect((await reviewWithCli(repo, ['--head', 'feature'])).review.status).toBe('pass');
  });
});
