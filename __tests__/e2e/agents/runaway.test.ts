// Agents, handlers and scorers that go wrong in ways that could take the review with them.
import { describe, expect, test } from '@jest/globals';
import { reviewUnderCaps } from '../../support/capped.js';
import { agent, echoScenario, GOOD, project } from '../../support/fixtures.js';
import { reviewWithCli } from '../../support/processes.js';
import { ECHO, pythonAgent, pythonProject, pythonTest } from '../../support/python.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

const tools = [{ name: 'ping', response: 'pong' }];
const OK = 'return `echo ${said}`;';

/** Why each scenario fails, when only the scenario `two` runs `code`. */
async function failuresOf(files, args = []) {
  const { review, stderr } = await reviewUnderCaps(new Repo(files), ['--head-only', ...args]);
  return review?.cases.map(({ failure }) => failure) ?? stderr;
}
const onlyTwo = (why) => [null, why && expect.stringMatching(why), null];

describe('only its own trial is affected by an agent that', () => {
  test.each([
    [
      'prints 1 GB',
      "for (let n = 0; n < 1024; n++) await new Promise((go) => process.stdout.write('x'.repeat(2 ** 20), go));",
      null,
    ],
    [
      'runs out of memory',
      'for (const held = []; ; ) held.push(Buffer.alloc(2 ** 27));',
      /allocation failed|killed/,
    ],
    ['answers with 65 MB', "return 'x'.repeat(65 * 2 ** 20);", /limit of 64 MB/],
    [
      'returns a cycle',
      "const reply = { final_response: 'echo two' }; return Object.assign(reply, { metadata: reply });",
      null,
    ],
    ['returns half a surrogate pair', "return 'echo two \\ud83d';", null],
    [
      'calls without end, and ignores the refusals',
      "for (;;) await callTool('ping').catch(() => {});",
      /limit of 1,000 tool calls/,
    ],
    [
      'makes many large calls',
      "for (;;) await callTool('ping', { text: 'x'.repeat(9e6) });",
      /limit of 64 MB in tool calls/,
    ],
    [
      'hides a call that is too large to read',
      "await callTool('ping', { text: 'x'.repeat(11e6) }).catch(() => {});",
      /limit of 10 MB/,
    ],
    ['leaves a rejection unhandled', "Promise.reject(new Error('no log'));", /exited with code 1/],
  ])('in JS %s', async (_, code, why) => {
    const files = project(
      { tools },
      { 'agent.mjs': agent(`if (said === 'two') { ${code} } ${OK}`) },
    );
    expect(await failuresOf(files)).toEqual(onlyTwo(why));
  });

  test.each([
    ['prints 1 GB of log', 'head -c 1024m /dev/zero >&2', null],
    ['prints 1 GB as its answer', 'head -c 1024m /dev/zero', /limit of 64 MB/],
    [
      'prints 1 GB, and then writes its result',
      `head -c 1024m /dev/zero; echo '"echo two"' > $DYSTOPIC_RESULT_PATH`,
      null,
    ],
    ['prints what is not UTF-8', String.raw`printf '\377\376\000'`, null],
    ['prints nothing', 'exit 0', /empty answer/],
    ['leaves its pipes to a child in another session', 'setsid sleep 600 & :', null],
    [
      'links its result to itself',
      'ln -s $DYSTOPIC_RESULT_PATH $DYSTOPIC_RESULT_PATH',
      /no valid JSON/,
    ],
    ['makes its result a pipe', 'mkfifo $DYSTOPIC_RESULT_PATH', /no valid JSON/],
  ])('as a command %s', async (_, code, why) => {
    const run_command = `said=$(cat); if [ $said = two ]; then ${code}; fi; echo echo $said`;
    expect(await failuresOf(project({ agent: { run_command } }))).toEqual(onlyTwo(why));
  });

  pythonTest.each([
    ['answers with 65 MB', 'return "x" * 65 * 2 ** 20', /limit of 64 MB/],
    ['runs out of memory', 'held = bytearray(2 ** 31)', /MemoryError/],
    [
      'crashes and leaves a child',
      'os._exit(3) if os.fork() else time.sleep(600)',
      /exited with code 3/,
    ],
  ])('in Python %s', async (_, code, why) => {
    const files = pythonProject(pythonAgent(`if said == "two": ${code}\n${ECHO}`), {
      python: 'python3',
    });
    expect(await failuresOf(files)).toEqual(onlyTwo(why));
  });
});

test('a call after its trial has ended changes no other trial', async () => {
  const late = agent(
    `const before = earlier; earlier = callTool; return \`echo \${said} \${await before?.('ping').catch((error) => error.message)}\`;`,
    'let earlier;',
  );
  const files = project(
    { tools, constraints: [{ type: 'tool_not_called', tool: 'ping' }] },
    { 'agent.mjs': late },
  );
  const { review, cases } = await reviewWithCli(new Repo(files), [
    '--head-only',
    '--concurrency',
    '1',
  ]);
  expect([review.pass_rate.head, cases.two.traces.head[0].turns[0].reply]).toEqual([
    1,
    expect.stringContaining('That trial has ended'),
  ]);
});

test('long answers and long loops do not add up over a suite', async () => {
  const scenarios = Array.from({ length: 200 }, (_, index) => echoScenario(`s${index}`));
  const large = [{ name: 'ping', response: { rows: Array(2000).fill('a row of a table') } }];
  const code =
    "if (said === 's0') for (let n = 0; n < 1000; n++) await callTool('ping'); return `echo ${said} ${'x'.repeat(2e6)}`;";
  const repo = new Repo(project({ scenarios, tools: large }, { 'agent.mjs': agent(code) }));
  const { review, cases } = await reviewUnderCaps(repo, ['--head-only', '--concurrency', '2'], {
    NODE_OPTIONS: '--max-old-space-size=256',
  });
  const [trace] = cases.s0.traces.head;
  expect([review.pass_rate.head, trace.tool_calls.length, trace.tool_calls[0].response]).toEqual([
    1,
    1000,
    large[0].response,
  ]);
  expect(JSON.stringify(trace).length).toBeLessThan(2 ** 20);
});

describe('an agent whose process dies on its second request', () => {
  const DIES = agent(
    `if (++served === 2) { console.error('the lock is taken'); process.exit(1); } ${OK}`,
    'let served = 0;',
  );

  test('is red on head alone, though each trial passes by itself', async () => {
    const { code, review } = await reviewWithCli(pullRequestRepo(project(), { 'agent.mjs': DIES }));
    expect([code, review.error]).toEqual([
      1,
      expect.stringMatching(/keeps breaking down.*exited with code 1\nthe lock is taken/),
    ]);
  });

  test('is red at the end of a long suite too, beside a scenario that always fails', async () => {
    const scenarios = Array.from({ length: 80 }, (_, index) => echoScenario(`s${index}`));
    const failing = (code) => code.replace(OK, `if (said === 's79') return 'no'; ${OK}`);
    const repo = pullRequestRepo(project({ scenarios }, { 'agent.mjs': failing(GOOD) }), {
      'agent.mjs': failing(DIES.replace('=== 2', '=== 79')),
    });
    expect((await reviewWithCli(repo, ['--concurrency', '4'])).review.error).toMatch(
      /keeps breaking down/,
    );
  });

  test('does not block a harmless pull request, and is noted', async () => {
    const { review } = await reviewWithCli(pullRequestRepo(project({}, { 'agent.mjs': DIES })));
    expect([review.status, review.usage.trials_run, review.notes]).toEqual([
      'pass',
      6,
      [expect.stringMatching(/run again alone.*\nthe lock is taken/)],
    ]);
  });
});

describe('state in a module does not block a harmless pull request', () => {
  const ONCE =
    'const seen = new Set(); const isFirst = (key) => !seen.has(key) && !!seen.add(key);';
  const check = { type: 'custom', name: 'check', module: 'code.mjs#check' };
  const harness = (gate) => ({
    tools: [{ name: 'claim', handler: 'code.mjs' }],
    scenarios: ['one', 'two', 'three'].map((name) => echoScenario(name, { scorers: [check] })),
    gate,
  });
  const files = {
    'agent.mjs': agent("return (await callTool('claim', { said })) ? `echo ${said}` : 'taken';"),
    'code.mjs': `${ONCE} export const claim = ({ said }) => isFirst(said); export const check = (trace) => isFirst('scored ' + trace.scenario.name);`,
  };

  test.each([
    { block_on_regression: true, confirm: false },
    { block_on_scorers: ['check'], block_on_min_pass_rate: 1 },
  ])('in a handler and a scorer, under %j', async (gate) => {
    const { review } = await reviewWithCli(pullRequestRepo(project(harness(gate), files)));
    expect([review.status, review.pass_rate]).toEqual(['pass', { base: 1, head: 1 }]);
  });

  test('in an agent, whose trials it fails by their timing', async () => {
    const leaky = agent(
      'latest = said; await new Promise((go) => setTimeout(go, Math.random() * 4)); return `echo ${said === "s0" ? said : latest}`;',
      'let latest;',
    );
    const scenarios = Array.from({ length: 12 }, (_, index) => echoScenario(`s${index}`));
    const { code, review } = await reviewWithCli(
      pullRequestRepo(project({ scenarios }, { 'agent.mjs': leaky })),
    );
    expect([code, review.pass_rate.head < 1]).toEqual([0, true]);
  });
});

test.each([
  [
    'a scorer that exits',
    'export const check = ({ scenario }) => scenario.name !== "two" || process.exit(0);',
    /code 0, while it ran the constraint "custom" of "two"/,
  ],
  [
    'a module that exits as it loads',
    'process.exit(0);',
    /code 0, while it ran the import of code.mjs/,
  ],
  [
    'a handler that throws from a timer',
    "hook = () => new Promise(() => setTimeout(() => { throw new Error('late'); }));",
    /tool "act".*\n.*late \(at code.mjs:\d+\)/,
  ],
  [
    'a handler that puts a cycle in the world',
    'hook = (world) => { const loop = {}; world.order.a.loop = Object.assign(loop, { loop }); };',
    /"act" broke: .*has a circular reference/,
  ],
  [
    'a handler that puts what JSON cannot hold in the world',
    "hook = (world) => { world.order.a.total = { toJSON() { throw new Error('unwritable'); } }; };",
    /"act" broke: .*not JSON.*unwritable/,
  ],
])('%s is an error that names it', async (_, code, message) => {
  const plain = `let hook = () => {}; export const act = (_, { world }) => hook(world);${code.includes('check') ? '' : 'export const check = () => true;'}`;
  const config = {
    tools: [{ name: 'act', handler: 'code.mjs' }],
    world: { order: { a: {} } },
    constraints: [{ type: 'custom', module: 'code.mjs#check' }],
  };
  const acts = code.includes('hook') ? agent(`await callTool('act'); ${OK}`) : GOOD;
  const repo = new Repo(project(config, { 'agent.mjs': acts, 'code.mjs': `${plain}\n${code}` }));
  const { code: exit, review } = await reviewWithCli(repo, ['--head-only']);
  expect([exit, review.error]).toEqual([1, expect.stringMatching(message)]);
});
