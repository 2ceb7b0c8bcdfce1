import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { agent, BAD, config, echoScenario, GOOD, project } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

const headOnly = (files) => reviewWithCli(new Repo(files), ['--head-only']);
const replyOf = (each, turn = 0) => each.traces.head[0].turns[turn].reply;
const changes = (review) => review.cases.map(({ change }) => change);
const FIRST_FLIP = { block_on_regression: true, confirm: false };

describe('JS and TS', () => {
  test('TypeScript loads with enums, .js imports of .ts files, path aliases and ESM packages', async () => {
    const { review } = await headOnly({
      'dystopic.yaml': config({ agent: { entrypoint_file: 'src/agent.ts', entrypoint: 'answer' } }),
      'tsconfig.json': JSON.stringify({
        compilerOptions: { baseUrl: '.', paths: { '@/*': ['src/*'] } },
      }),
      'src/word.ts': "export enum Word { Echo = 'echo' }",
      'src/space.ts': "export const space: string = ' ';",
      'src/agent.ts': `import { Word } from './word.js'; import { space } from '@/space'; import { isNative } from 'modern';
        export const answer = (task: { user_instruction: string }) => isNative && Word.Echo + space + task.user_instruction;`,
      'node_modules/modern/package.json': JSON.stringify({ type: 'module', exports: './index.js' }),
      'node_modules/modern/index.js':
        "await 0; export const isNative = typeof require === 'undefined';",
    });
    expect(review.pass_rate.head).toBe(1);
  });

  test.each([
    [false, 1],
    [true, 3],
  ])('isolate: %s uses %i process(es)', async (isolate, processes) => {
    const files = project(
      { agent: { entrypoint_file: 'agent.mjs', isolate } },
      { 'agent.mjs': agent('return `echo ${said} ${process.pid}`;') },
    );
    const { review } = await headOnly(files);
    expect(new Set(review.cases.map((each) => replyOf(each).split(' ')[2])).size).toBe(processes);
  });

  const PAUSE = 'await new Promise((resolve) => setTimeout(resolve, 100));';

  // Each of these costs the trials their shared process, so each has a review of its own.
  describe('when one trial', () => {
    const LATE = /^did not answer within run_timeout_s \(2 s\)/;
    const WAYS = [
      ['exits 0', 'process.exit(0);', /^exited with code 0 before it answered/, { confirm: true }],
      [
        'blocks the event loop',
        'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);',
        LATE,
      ],
      ['waits for ever', 'await new Promise(() => {});', LATE, { confirm: true }],
      [
        'throws later',
        "setTimeout(() => { throw new Error('late'); }); await new Promise(() => {});",
        /^exited with code 1/,
      ],
    ].map(([name, code, message, gate]) => ({ name, code, message, gate }));

    const results = {};
    beforeAll(() =>
      Promise.all(
        WAYS.map(async ({ name, code, gate }) => {
          const base = project({ run_timeout_s: 2, gate: { ...FIRST_FLIP, ...gate } });
          const head = agent(`if (said === 'two') { ${code} } ${PAUSE} return \`echo \${said}\`;`);
          results[name] = await reviewWithCli(pullRequestRepo(base, { 'agent.mjs': head }));
        }),
      ),
    );

    test.each(WAYS)('$name, only that one fails', ({ name, message }) => {
      const { review, cases } = results[name];
      expect(changes(review)).toEqual(['unchanged', 'regressed', 'unchanged']);
      expect(cases.two.traces.head[0].agent_error).toMatch(message);
    });
  });

  describe('in a process that lives on', () => {
    const WAYS = [
      [
        'throws',
        "throw new TypeError('no such thing');",
        /^threw TypeError: no such thing \(at agent.mjs:5\)$/,
      ],
      ['throws a string', "throw 'oops';", /^threw oops$/],
      ['returns nothing', 'return;', /^returned nothing; it must answer/],
      [
        'returns another shape',
        "return { text: 'echo ' + said };",
        /^returned an object with no text in final_response/,
      ],
      [
        'calls tools without end',
        "for (;;) await callTool('missing');",
        /^went over the limit of 1,000 tool calls/,
      ],
    ];

    let cases;
    beforeAll(async () => {
      const names = ['first', ...WAYS.map(([name]) => name), 'junk', 'last'];
      const head = agent(
        [
          ...WAYS.map(([name, code]) => `if (said === '${name}') { ${code} }`),
          String.raw`if (said === 'junk') writeSync(3, 'not json\n{"id":99}\n');`,
          `${PAUSE} return 'echo ' + said;`,
        ].join('\n'),
        "import { writeSync } from 'node:fs';",
      );
      const base = project({
        scenarios: names.map((name) => echoScenario(name)),
        gate: FIRST_FLIP,
      });
      ({ cases } = await reviewWithCli(pullRequestRepo(base, { 'agent.mjs': head })));
    });

    test.each(WAYS)('when one trial %s, only that one fails', (name, _, message) => {
      expect(['first', name, 'last'].map((each) => cases[each].change)).toEqual([
        'unchanged',
        'regressed',
        'unchanged',
      ]);
      expect(cases[name].traces.head[0].agent_error).toMatch(message);
    });

    test('junk on the channel cannot end the review', () => {
      expect(cases.junk.head).toEqual({ passed: 1, trials: 1 });
    });
  });

  test('a tool call that the agent does not wait for is graded', async () => {
    const harness = {
      tools: [
        { name: 'ping', response: 1 },
        { name: 'refund', response: 1 },
      ],
      constraints: [{ type: 'tool_not_called', tool: 'refund' }],
      gate: FIRST_FLIP,
    };
    const hasty = agent("callTool('ping').then(() => callTool('refund')); return `echo ${said}`;");
    const { review } = await reviewWithCli(
      pullRequestRepo(project(harness), { 'agent.mjs': hasty }),
    );
    expect(review.diff.constraint_regressions).toBe(3);
  });

  test('a crash does not hide a constraint broken on the way', async () => {
    const harness = {
      tools: [{ name: 'close', handler: 'tools.mjs' }],
      world: { order: { a: { open: true } } },
      constraints: [{ type: 'state', entity_type: 'order', id: 'a', matches: { open: true } }],
      gate: { block_on_constraint: true, confirm: false },
    };
    const files = project(harness, {
      'tools.mjs': 'export const close = (_, { world }) => (world.order.a.open = false);',
    });
    const { review } = await reviewWithCli(
      pullRequestRepo(files, { 'agent.mjs': agent("await callTool('close');") }),
    );
    expect(review.status).toBe('blocked');
  });

  test('a syntax error on head is an error', async () => {
    const { code, review } = await reviewWithCli(
      pullRequestRepo(project(), { 'agent.mjs': '\nexport function run( {;' }),
    );
    expect([code, review.status, review.error]).toEqual([
      1,
      'error',
      expect.stringMatching(
        /cannot be loaded: .*\nagent.mjs:2\n[^]*SyntaxError: Unexpected token ';'$/,
      ),
    ]);
  });
});

describe('conversations', () => {
  const LIMITS = [
    [{ max_turns: 2 }, 'ab'],
    [{ termination_keyword: '"c"' }, 'abc'],
    [{ termination_keyword: 'BYE' }, 'abcd'],
  ];

  let cases;
  beforeAll(async () => {
    const talk = (name, conversation) => ({
      name,
      user_instruction: 'a',
      input: { clock: 9 },
      conversation,
      must_say: 'clock',
    });
    const scenarios = [
      talk('history', {
        turn_mode: 'model_as_user',
        simulator_mode: 'scripted',
        scripted_user_turns: ['b'],
      }),
      ...LIMITS.map(([limit, name]) =>
        talk(name, { scripted_user_turns: ['b', 'c', 'd', 'BYE'], ...limit }),
      ),
    ];
    const tellsTask = agent('return JSON.stringify(task);');
    ({ cases } = await headOnly(project({ scenarios }, { 'agent.mjs': tellsTask })));
  });

  test('each turn carries the history, ending with the current user turn', () => {
    const { turns } = cases.history.traces.head[0];
    expect(JSON.parse(turns[1].reply)).toEqual({
      user_instruction: 'b',
      latest_user_prompt: 'b',
      input: { clock: 9 },
      messages: [
        { role: 'user', content: 'a' },
        { role: 'assistant', content: turns[0].reply },
        { role: 'user', content: 'b' },
      ],
    });
  });

  test.each(LIMITS)('%j plays %s', (_, played) => {
    const { turns } = cases[played].traces.head[0];
    expect(turns.map(({ user }) => user).join('')).toBe(played);
  });
});

test('base gets a second try at its setup', async () => {
  const repo = new Repo();
  const flaky = {
    agent: { entrypoint_file: 'agent.mjs', setup: `! mkdir "${repo.path}/.git/tried"` },
  };
  repo.commit(project({ ...flaky, scenarios: [echoScenario('one')] }));
  repo.commitOn('feature', {
    'dystopic.yaml': config({ scenarios: [echoScenario('one')] }),
    'agent.mjs': GOOD,
  });
  expect((await reviewWithCli(repo)).cases.one.base).toEqual({ passed: 1, trials: 1 });
});

test('an import of base gets a second try too', async () => {
  const marker = JSON.stringify(join(newFolder(), 'tried'));
  const blip = `import { mkdirSync } from 'node:fs'; if (mkdirSync(${marker}, { recursive: true })) throw new Error('503');`;
  const { review } = await reviewWithCli(
    pullRequestRepo(project({ gate: FIRST_FLIP }, { 'agent.mjs': blip + GOOD }), {
      'agent.mjs': BAD,
    }),
  );
  expect(review.status).toBe('blocked');
});

test('an agent that remembers in a new or a committed file does not excuse a regression by failing on base', async () => {
  // Each scenario remembers in a folder of its own name.
  const remembering = (answer) =>
    agent(
      `const file = said + '/seen.txt';
      mkdirSync(said, { recursive: true }); appendFileSync(file, 'x'); readFileSync('built');
      return readFileSync(file, 'utf8').length > 1 ? 'You already asked.' : ${answer};`,
      "import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';",
    );
  const scenarios = ['fine', 'new', 'committed'].map((name) => echoScenario(name));
  const repo = pullRequestRepo(
    project(
      { agent: { entrypoint_file: 'agent.mjs', setup: 'touch built' }, scenarios },
      { 'committed/seen.txt': '', 'agent.mjs': remembering('`echo ${said}`') },
    ),
    { 'agent.mjs': remembering("said === 'fine' ? 'echo fine' : 'no'") },
  );
  expect((await reviewWithCli(repo)).review.blocking_reasons).toEqual([
    '2 case(s) regressed: new, committed',
  ]);
});
