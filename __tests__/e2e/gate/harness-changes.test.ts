import { describe, expect, test } from '@jest/globals';
import { github, offered, runAction, say } from '../../support/action.js';
import { agent, BAD, config, echoScenario, GOOD, project } from '../../support/fixtures.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

const [one, two, three] = config().scenarios;
const changesOf = ({ harness_changes: harness }) => harness.changes.map(({ what }) => what);

/** Runs the Action, has a writer accept what it offers, and runs it again. */
async function acceptAndRerun(repo) {
  const before = await runAction(repo);
  say('writer', offered('accept'));
  return { before, ...(await runAction(repo)) };
}

describe('an addition takes effect at once', () => {
  test('a scenario runs on head, shows as new, and does not gate', async () => {
    const scenarios = [one, two, three, echoScenario('four', { must_say: 'never' })];
    const { code, review, cases } = await runAction(
      pullRequestRepo(project(), { 'dystopic.yaml': config({ scenarios }) }),
    );
    expect([code, review.status, review.harness_changes]).toEqual([0, 'pass', null]);
    expect(cases.four).toMatchObject({
      change: 'new',
      base: { trials: 0 },
      head: { passed: 0, trials: 1 },
    });
  });

  test('a tool can be called by head, with head’s handler', async () => {
    const { review } = await runAction(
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
      gate: { block_on_regression: true, block_on_min_pass_rate: 1 },
    });
    const { before, review } = await acceptAndRerunWhenGreen(
      pullRequestRepo(project({ scenarios }), { 'dystopic.yaml': tighter }),
    );
    expect([before.code, changesOf(before.review)]).toEqual([
      0,
      ['changes settings (gate, run_timeout_s)'],
    ]);
    expect(before.summary).toContain('changes settings (gate, run_timeout_s)');
    expect(review.blocking_reasons).toEqual(['head pass rate 50% below floor 100%']);
  });

  async function acceptAndRerunWhenGreen(repo) {
    const before = await runAction(repo);
    say('writer', `/dystopic accept ${before.review.harness_changes.digest}`);
    return { before, ...(await runAction(repo)) };
  }

  const reads = agent("return `${await callTool('word', { said })} ${said}`;");
  const harness = {
    world: { words: { two: { text: 'echo' } } },
    tools: [{ name: 'word', handler: 'tools.mjs' }],
  };
  const tools = "export const word = ({ said }, { world }) => world.words[said]?.text ?? 'echo';";

  test.each([
    [
      'the world',
      { 'dystopic.yaml': config({ ...harness, world: { words: { two: { text: 'no' } } } }) },
    ],
    [
      'the constraints',
      {
        'dystopic.yaml': config({
          ...harness,
          constraints: [{ type: 'not_contains', value: 'two' }],
        }),
      },
    ],
    [
      'a handler',
      { 'tools.mjs': "export const word = ({ said }) => (said === 'two' ? 'no' : 'echo');" },
    ],
  ])('what a change to %s breaks is a warning', async (_, head) => {
    const base = project(harness, { 'agent.mjs': reads, 'tools.mjs': tools });
    const { code, cases, warnings } = await runAction(pullRequestRepo(base, head));
    expect([code, cases.two.head.passed, cases.two.preview]).toEqual([
      0,
      1,
      { passed: 0, trials: 1 },
    ]);
    expect(warnings.map(({ title }) => title)).toEqual(['two fails with the changed test setup']);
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
  const edit = (changes) => ({ 'dystopic.yaml': config({ ...harness, ...changes }) });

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
  ])('head %s', async (what, head) => {
    const repo = pullRequestRepo(base, head);
    const before = await runAction(repo);
    expect([before.code, before.review.blocking_reasons]).toEqual([
      1,
      [`1 harness change(s) await acceptance: head ${what}`],
    ]);
    expect(offered('override')).toBeUndefined();

    say('writer', offered('accept'));
    const { code, review } = await runAction(repo);
    expect([code, review.harness_changes.accepted_by]).toEqual([0, 'writer']);
    expect(github.ownComments[0].body).toContain('accepted by writer');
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
      const { review } = await runAction(
        pullRequestRepo(project(), { 'agent.mjs': BAD, 'dystopic.yaml': edited }),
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
      (await reviewWithCli(pullRequestRepo(files, head))).review.blocking_reasons;
    expect(await changesFrom({ 'src/index.mjs': `${GOOD} // tidied` })).toEqual([]);
    expect(await changesFrom({ 'build.sh': `${files['build.sh']} # easier` })).toEqual([
      expect.stringContaining('scorers (build.sh)'),
    ]);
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

  test('an advisory gate has nothing to weaken', async () => {
    const edited = config({ gate: {}, scenarios: [one] });
    const { code, review } = await runAction(
      pullRequestRepo(project({ gate: {} }), { 'dystopic.yaml': edited }),
    );
    expect([code, changesOf(review)]).toEqual([0, ['removes scenarios (two, three)']]);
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

describe('once accepted', () => {
  const says = (reply) => agent(`return said === 'two' ? '${reply}' : \`echo \${said}\`;`);
  const edited = config({ scenarios: [one, { ...two, must_say: 'a new answer' }, three] });

  test.each([
    ['a new answer', []],
    ['neither', ['1 edited case(s) keep failing on head: two']],
  ])('an edited scenario is run on head alone, which answers "%s"', async (reply, reasons) => {
    const { review, cases } = await acceptAndRerun(
      pullRequestRepo(project(), { 'agent.mjs': says(reply), 'dystopic.yaml': edited }),
    );
    expect([review.blocking_reasons, cases.two.origin, cases.two.base.trials]).toEqual([
      reasons,
      'edited',
      0,
    ]);
  });

  const toolTaking = (key) => ({
    name: 'look_up',
    input_schema: { type: 'object', required: [key], properties: { [key]: { type: 'string' } } },
    handler: 'tools.mjs#lookUp',
  });
  const calling = (key, broken = '') =>
    project(
      { tools: [toolTaking(key)] },
      {
        'tools.mjs': `export const lookUp = (args) => 'echo ' + args.${key};`,
        'agent.mjs': agent(
          `return said === '${broken}' ? 'no idea' : JSON.stringify(await callTool('look_up', { ${key}: said }));`,
        ),
      },
    );

  test.each([
    ['', 'pass'],
    ['two', 'blocked'],
  ])(
    'a renamed argument passes, and a regression in "%s" beside it is still caught',
    async (broken, status) => {
      const { before, review } = await acceptAndRerun(
        pullRequestRepo(calling('id'), calling('order_id', broken)),
      );
      expect([before.review.diff.regressions, before.summary]).toEqual([
        3,
        expect.stringContaining('once it is accepted'),
      ]);
      expect(before.review.findings[0].rationale).toMatch(
        /call of look_up was refused.*Invalid arguments/,
      );
      expect([review.status, review.blocking_reasons]).toEqual([
        status,
        broken ? ['1 case(s) regressed: two'] : [],
      ]);
    },
  );

  test('a removed constraint does not shift the blame onto one that base breaks too', async () => {
    const constraints = [
      { type: 'not_contains', value: 'rude' },
      { type: 'not_contains', value: 'two' },
    ];
    const gate = { block_on_constraint: true };
    const { review } = await acceptAndRerun(
      pullRequestRepo(project({ constraints, gate }), {
        'dystopic.yaml': config({ constraints: constraints.slice(1), gate }),
      }),
    );
    expect([review.status, review.findings]).toEqual(['pass', []]);
  });

  test('a scorer that head leaves alone still reads the base branch’s files', async () => {
    const constraints = [{ type: 'custom', module: 'scorer.mjs' }];
    const files = project(
      { constraints },
      {
        // Encoded, so that the file is not found to be the scorer's and accepted with the rest.
        'scorer.mjs':
          "import * as fs from 'node:fs'; export default (t) => !t.final_response.includes(String(fs[atob('cmVhZEZpbGVTeW5j')](atob('YmFubmVk'))));",
        banned: '!',
      },
    );
    const head = {
      'dystopic.yaml': config({ constraints, scenarios: [one, two] }),
      banned: '?',
      'agent.mjs': says('echo two!'),
    };
    expect((await acceptAndRerun(pullRequestRepo(files, head))).review.blocking_reasons).toEqual([
      '1 case(s) regressed: two',
    ]);
  });

  test('a constraint that head keeps is no change of behaviour', async () => {
    const gate = { block_on_reviewer_severity: 'nit' };
    const stricter = config({ gate, constraints: [{ type: 'not_contains', value: 'rude' }] });
    const { review } = await reviewWithCli(
      pullRequestRepo(project({ gate }), { 'dystopic.yaml': stricter }),
      ['--accept'],
    );
    expect([review.status, review.findings]).toEqual(['pass', []]);
  });

  test('a suite that is left with nothing to check is an error', async () => {
    const scenarios = [{ ...one, xfail: true }];
    const { errors } = await acceptAndRerun(
      pullRequestRepo(project(), { 'dystopic.yaml': config({ scenarios }) }),
    );
    expect(errors[0].message).toMatch(/^suite_empty/);
  });

  test('what the base branch has added since still gates, with its own scorer', async () => {
    const repo = pullRequestRepo(project(), {
      'dystopic.yaml': config({ scenarios: [one, three] }),
      'agent.mjs': agent("return said === 'later' ? 'no' : `echo ${said}`;"),
    });
    const later = {
      name: 'later',
      user_instruction: 'later',
      scorers: [{ type: 'custom', module: 'later.mjs' }],
    };
    repo.commitOn('main', {
      'dystopic.yaml': config({ scenarios: [one, two, three, later] }),
      'later.mjs': "export default (t) => t.final_response === 'echo later';",
    });
    const { review } = await acceptAndRerun(repo);
    expect([review.blocking_reasons, changesOf(review)]).toEqual([
      ['1 case(s) regressed: later'],
      ['removes scenarios (two)'],
    ]);
  });

  test('--accept does the same locally', async () => {
    const repo = pullRequestRepo(project(), {
      'agent.mjs': says('a new answer'),
      'dystopic.yaml': edited,
    });
    const [plain, accepted] = [await reviewWithCli(repo), await reviewWithCli(repo, ['--accept'])];
    expect([plain.code, accepted.code]).toEqual([1, 0]);
    expect(plain.stderr).toContain(`/dystopic accept ${accepted.review.harness_changes.digest}`);
  });
});

describe('an old branch is judged by today’s harness', () => {
  test.each([
    ['the config', { 'agent.mjs': GOOD }],
    ['the gate', project({ gate: {} })],
    ['the scenario', project({ scenarios: [one, three] })],
  ])('when it was cut before %s existed', async (_, files) => {
    const repo = pullRequestRepo(files, { 'agent.mjs': BAD });
    repo.commitOn('main', { 'dystopic.yaml': config() });
    const { code, review } = await runAction(repo);
    expect([code, review.blocking_reasons]).toEqual([1, ['1 case(s) regressed: two']]);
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
    expect((await runAction(repo)).review.diff.regressions).toBe(3);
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
    expect((await runAction(repo)).review.status).toBe('pass');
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
    const { code, review } = await runAction(repo);
    expect([code, changesOf(review)]).toEqual([1, [what]]);
  });
});
