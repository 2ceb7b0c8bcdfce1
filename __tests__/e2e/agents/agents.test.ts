import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { agent, BAD, config, echoScenario, GOOD, project } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { reviewWithCli } from '../../support/processes.js';
import { pythonTest } from '../../support/python.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

const headOnly = (files, env = {}) => reviewWithCli(new Repo(files), ['--head-only'], env);
const replyOf = (each, turn = 0) => each.traces.head[0].turns[turn].reply;
const changes = (review) => review.cases.map(({ change }) => change);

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

  test('CommonJS loads', async () => {
    const code =
      'const api = { run: (task) => ({ final_response: `echo ${task.user_instruction}` }) }; module.exports = api;';
    const { review } = await headOnly({
      'dystopic.yaml': config({ agent: { entrypoint_file: 'agent.cjs' } }),
      'agent.cjs': code,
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

  test.each([
    ['exits 0', 'process.exit(0);', /^exited with code 0 before it answered/],
    ['spins', 'for (;;);', /^did not answer within run_timeout_s \(2 s\)/],
    ['waits for ever', 'await new Promise(() => {});', /^did not answer within run_timeout_s/],
    [
      'throws later',
      "setTimeout(() => { throw new Error('late'); }); await new Promise(() => {});",
      /^exited with code 1/,
    ],
    [
      'throws',
      "throw new TypeError('no such thing');",
      /^threw TypeError: no such thing \(at agent.mjs:5\)$/,
    ],
    ['throws a string', "throw 'oops';", /^threw oops$/],
    ['returns nothing', 'return;', /^returned nothing; it must answer/],
    [
      'returns another shape',
      "return { text: 'echo two' };",
      /^returned an object with no text in final_response/,
    ],
    [
      'calls tools without end',
      "for (;;) await callTool('missing');",
      /^went over the limit of 1,000 tool calls/,
    ],
  ])('when one trial %s, only that one fails', async (_, misbehave, message) => {
    const head = agent(
      `if (said === 'two') { ${misbehave} } await new Promise((resolve) => setTimeout(resolve, 100)); return \`echo \${said}\`;`,
    );
    const { review, cases } = await reviewWithCli(
      pullRequestRepo(project({ run_timeout_s: 2 }), { 'agent.mjs': head }),
    );
    expect(changes(review)).toEqual(['unchanged', 'regressed', 'unchanged']);
    expect(cases.two.traces.head[0].agent_error).toMatch(message);
  });

  test('a tool call that the agent does not wait for is graded', async () => {
    const harness = {
      tools: [
        { name: 'ping', response: 1 },
        { name: 'refund', response: 1 },
      ],
      constraints: [{ type: 'tool_not_called', tool: 'refund' }],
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
      gate: { block_on_constraint: true },
    };
    const files = project(harness, {
      'tools.mjs': 'export const close = (_, { world }) => (world.order.a.open = false);',
    });
    const { review } = await reviewWithCli(
      pullRequestRepo(files, { 'agent.mjs': agent("await callTool('close');") }),
    );
    expect(review.status).toBe('blocked');
  });

  test('junk on the channel cannot end the review', async () => {
    const head = agent(
      'writeSync(3, \'not json\\n{"id":99}\\n\'); return `echo ${said}`;',
      "import { writeSync } from 'node:fs';",
    );
    expect((await headOnly(project({}, { 'agent.mjs': head }))).review.pass_rate.head).toBe(1);
  });

  test.each([
    [
      'a syntax error',
      '\nexport function run( {;',
      /cannot be loaded: .*\nagent.mjs:2\n[^]*SyntaxError: Unexpected token ';'$/,
    ],
    ['another export', 'export function main() {}', /no function named "run" \(it exports main\)/],
    [
      'an exit while loading',
      'console.error("bad config"); process.exit(0);',
      /exited with code 0\nbad config/,
    ],
  ])('%s on head is an error', async (_, code, message) => {
    const { code: exit, review } = await reviewWithCli(
      pullRequestRepo(project(), { 'agent.mjs': code }),
    );
    expect([exit, review.status, review.error]).toEqual([
      1,
      'error',
      expect.stringMatching(message),
    ]);
  });
});

describe('run_command', () => {
  const command = (run_command, overrides = {}, files = {}) => ({
    'dystopic.yaml': config({ agent: { run_command }, ...overrides }),
    ...files,
  });

  test('the message is on stdin, as text, and stdout is the answer', async () => {
    const text = 'héllo $(touch x) `id` "q"';
    const scenarios = [
      { name: 'one', user_instruction: text, scorers: [{ type: 'equals', value: text }] },
    ];
    expect(
      (await headOnly(command('cat; echo noise >&2', { scenarios }))).review.pass_rate.head,
    ).toBe(1);
  });

  test('it gets the task files and the proxy, and its result file wins over stdout', async () => {
    const script = `import { readFileSync, writeFileSync } from 'node:fs';
      const { env } = process;
      const reply = await fetch(env.DYSTOPIC_ODYSSEY_PROXY_URL + '/tools/word', { method: 'POST', body: '{}', headers: { authorization: 'Bearer ' + env.DYSTOPIC_RUN_TOKEN } });
      const task = JSON.parse(readFileSync(env.DYSTOPIC_TASK_INPUT_FILE));
      const same = task.user_instruction === readFileSync(env.DYSTOPIC_TASK_FILE, 'utf8');
      writeFileSync(env.DYSTOPIC_RESULT_PATH, JSON.stringify({ final_response: same && (await reply.json()).response + ' ' + task.user_instruction, metadata: { total_input_tokens: 5 } }));
      console.log('ignored');`;
    const files = command(
      'node /home/user/agent/src/agent.mjs',
      { tools: [{ name: 'word', response: 'echo' }] },
      { 'src/agent.mjs': script },
    );
    expect((await headOnly(files)).review).toMatchObject({
      pass_rate: { head: 1 },
      usage: { tokens: 15 },
    });
  });

  test.each([
    ['exits 1 after answering', 'echo echo two; echo why >&2; exit 1', /^exited with code 1/],
    ['exits 0 early', 'exit 0', /^gave an empty answer/],
    ['hangs', 'sleep 60', /^did not answer within/],
    [
      'writes a broken result',
      'echo "{" > "$DYSTOPIC_RESULT_PATH"',
      /^wrote no valid JSON to DYSTOPIC_RESULT_PATH/,
    ],
  ])('one that %s fails', async (_, misbehave, message) => {
    const script = `said=$(cat); if [ "$said" = two ]; then ${misbehave}; else echo "echo $said"; fi`;
    const { review, cases } = await headOnly(
      command('sh agent.sh', { run_timeout_s: 1 }, { 'agent.sh': script }),
    );
    expect(review.cases.map(({ head }) => head.passed)).toEqual([1, 0, 1]);
    expect(cases.two.traces.head[0].agent_error).toMatch(message);
  });

  test('an answer printed as JSON is read as one', async () => {
    const { cases } = await headOnly(command(`printf '{"final_response": "echo %s"}' "$(cat)"`));
    expect(replyOf(cases.one)).toBe('echo one');
  });

  test('a file name that is not the script is not looked for', async () => {
    const { review } = await headOnly(
      command('sh agent.sh --log out.js', {}, { 'agent.sh': 'echo "echo $(cat)"' }),
    );
    expect(review.pass_rate.head).toBe(1);
  });

  pythonTest('each side installs Python packages into its own environment', async () => {
    const recipe = {
      setup: `cp answer.py "$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/installed.py"`,
      run_command: 'python -m installed',
    };
    const files = {
      'dystopic.yaml': config({ agent: recipe }),
      'answer.py': 'print("echo", input())',
    };
    const { review } = await reviewWithCli(
      pullRequestRepo(files, { 'answer.py': 'print("no idea")' }),
    );
    expect(review.pass_rate).toEqual({ base: 1, head: 0 });
  });

  pythonTest('so does a Python project whose commands hide behind scripts', async () => {
    const files = {
      'dystopic.yaml': config({ agent: { setup: 'sh install.sh', run_command: 'sh run.sh' } }),
      'requirements.txt': '',
      'install.sh': '',
      'run.sh': `python3 -c 'import sys; print("echo", input(), sys.prefix)'`,
    };
    const { traces } = (await reviewWithCli(pullRequestRepo(files))).cases.one;
    expect(traces.base[0].turns[0].reply).not.toBe(traces.head[0].turns[0].reply);
  });

  test('a child that keeps the pipes open does not hold up the answer', async () => {
    expect((await headOnly(command('sleep 600 & echo "echo $(cat)"'))).review.pass_rate.head).toBe(
      1,
    );
  });

  test('exit 75 is deferred, and retried', async () => {
    const { review } = await headOnly(
      command('if mkdir once; then exit 75; fi; echo "echo $(cat)"'),
    );
    expect(review).toMatchObject({ pass_rate: { head: 1 }, usage: { trials_run: 3 } });
  });

  test('a missing script is found before anything runs', async () => {
    const { code, stderr } = await headOnly(
      command('python3 agent.py', {}, { 'src/agent.py': '' }),
    );
    expect([code, stderr]).toEqual([
      2,
      'run_command_missing_file: dystopic.yaml:2: agent.py is not in the repository. Did you mean "src/agent.py"?\n',
    ]);
  });
});

describe('conversations', () => {
  const tellsTask = agent('return JSON.stringify(task);');
  const talk = async (conversation) => {
    const scenarios = [
      { name: 'talk', user_instruction: 'a', input: { clock: 9 }, conversation, must_say: 'clock' },
    ];
    const { cases } = await headOnly(project({ scenarios }, { 'agent.mjs': tellsTask }));
    return cases.talk.traces.head[0].turns;
  };

  test('each turn carries the history, ending with the current user turn', async () => {
    const turns = await talk({
      turn_mode: 'model_as_user',
      simulator_mode: 'scripted',
      scripted_user_turns: ['b'],
    });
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

  test.each([
    [{ max_turns: 2 }, 'ab'],
    [{ termination_keyword: '"c"' }, 'abc'],
    [{ termination_keyword: 'BYE' }, 'abcd'],
  ])('%j plays %s', async (limit, played) => {
    const turns = await talk({ scripted_user_turns: ['b', 'c', 'd', 'BYE'], ...limit });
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
    pullRequestRepo(project({}, { 'agent.mjs': blip + GOOD }), { 'agent.mjs': BAD }),
  );
  expect(review.status).toBe('blocked');
});

test.each([
  ['a new file', {}],
  ['a committed file', { 'data/seen.txt': '' }],
])(
  'an agent that remembers in %s does not excuse a regression by failing on base',
  async (_, files) => {
    const remembering = (answer) =>
      agent(
        `mkdirSync('data', { recursive: true }); appendFileSync('data/seen.txt', said + '\\n'); readFileSync('built');
      return readFileSync('data/seen.txt', 'utf8').split(said).length > 2 ? 'You already asked.' : ${answer};`,
        "import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';",
      );
    const repo = pullRequestRepo(
      project(
        { agent: { entrypoint_file: 'agent.mjs', setup: 'touch built' } },
        { ...files, 'agent.mjs': remembering('`echo ${said}`') },
      ),
      { 'agent.mjs': remembering("said === 'two' ? 'no' : `echo ${said}`") },
    );
    expect((await reviewWithCli(repo)).review.blocking_reasons).toEqual([
      '1 case(s) regressed: two',
    ]);
  },
);
