import { beforeAll, describe, expect, test } from '@jest/globals';
import { agent, config } from '../../support/fixtures.js';
import { reviewWithCli } from '../../support/processes.js';
import { Repo } from '../../support/repo.js';

/** Does what its scenario's input says: the calls, then the answer or else the calls' responses. */
const PUPPET = agent(`const { calls = [], together, answer, answers } = task.input ?? {};
  const responses = [];
  for (const [name, args] of calls) responses.push(together ? callTool(name, args) : await callTool(name, args));
  const all = JSON.stringify(await Promise.all(responses));
  return answers?.[(task.messages.length - 1) / 2] ?? answer ?? all;`);

const HANDLERS = `type World = Record<string, Record<string, { n: number; at?: Date }>>;
  export function add(args: { id: string }, { world }: { world: World }) {
    world.counter[args.id].n++;
    return structuredClone(world.counter[args.id]);
  }
  export async function slowAdd(_: unknown, { world }: { world: World }) {
    const { n } = world.counter.a;
    await new Promise((resolve) => setTimeout(resolve, 10));
    return (world.counter.a.n = n + 1);
  }
  export function fail(_: unknown, { world }: { world: World }) { world.counter.a.n = 99; throw new Error('refused'); }
  export function create(_: unknown, { world }: { world: World }) { world.log.x = { n: 1, at: new Date(0) }; }
  export function spin() { for (;;); }
  export const wait = () => new Promise(() => {});
  export const quit = () => process.exit(0);`;

const SCORERS = `export default (trace) => trace.final_response === 'yes';
  export const explains = async ({ world, initial_world, tool_calls, scenario }) => {
    const reason = [scenario.name, initial_world.counter.a.n, world.counter.a.n, tool_calls[0].name].join();
    initial_world.counter.a.n = 50;
    return { pass: false, reason };
  };
  export function throws() { throw new Error('bug'); }
  export const vague = () => 'yes';`;

const idSchema = { type: 'object', required: ['id'], properties: { id: { type: 'string' } } };
const tools = [
  { type: 'function', function: { name: 'add', parameters: idSchema }, handler: 'tools.ts' },
  ...['slowAdd', 'fail', 'create', 'spin', 'wait', 'quit'].map((name) => ({
    name,
    handler: 'tools.ts',
  })),
  { name: 'constant', input_schema: { type: 'object' }, response: { ok: true } },
];

function review(scenarios, overrides = {}, code = PUPPET) {
  const passes = { name: 'passes', input: {}, must_say: '[]' };
  const world = { counter: { a: { n: 0 }, b: { n: 5, tags: [{ k: 1, v: 2 }] } }, log: {} };
  const files = { 'agent.mjs': code, 'tools.ts': HANDLERS, 'scorers.mjs': SCORERS };
  const harness = config({ tools, world, scenarios: [...scenarios, passes], ...overrides });
  return reviewWithCli(new Repo({ 'dystopic.yaml': harness, ...files }), ['--head-only']);
}

const addA = ['add', { id: 'a' }];
const addB = ['add', { id: 'b' }];
const says = (answer) => ({ answer });
const calls = (...list) => ({ calls: list });
const reports = (messages) => says({ final_response: 'done', messages });
const PASS = null;

// The scorer, what the agent does, and why that fails.
const SCORER_CASES = [
  [{ type: 'contains', value: 'café' }, says('un cafe\u0301'), PASS],
  [{ type: 'contains', value: 'Days' }, says('30 days'), 'the reply does not contain "Days"'],
  [{ type: 'contains', value: 'Days', ignore_case: true }, says('30 days'), PASS],
  [{ type: 'contains', value: 'end' }, says(`${'x'.repeat(60_000)}end`), PASS],
  [
    { type: 'contains', value: 'hi' },
    { answers: ['hi', 'bye'] },
    'the reply does not contain "hi"',
  ],
  [{ type: 'contains', value: 'hi', in: 'all_replies' }, { answers: ['hi', 'bye'] }, PASS],
  [{ type: 'not_contains', value: 'hi' }, { answers: ['hi', 'bye'] }, PASS],
  [
    { type: 'not_contains', value: 'hi', in: 'all_replies' },
    { answers: ['hi', 'bye'] },
    'a reply contains "hi"',
  ],
  [{ type: 'equals', value: 'ok' }, says('ok\n'), PASS],
  [{ type: 'equals', value: 'ok' }, says('ok!'), 'the reply is not "ok"'],
  [{ type: 'regex', value: '^T-\\d+$', ignore_case: true }, says('t-12'), PASS],
  [{ type: 'regex', value: '^\\d+$' }, says('t-12'), 'the reply does not match /^\\d+$/'],
  [{ type: 'json_schema', schema: idSchema }, says('{"id":"a"}'), PASS],
  [
    { type: 'json_schema', schema: idSchema },
    says('{"id":1}'),
    /^the reply does not fit the schema: id: .*string/,
  ],
  [{ type: 'json_schema', schema: idSchema }, says('sure!'), 'the reply is not JSON'],
  [
    { type: 'tool_called', tool: 'add', args: { id: 'a' } },
    calls(addB, ['add', { id: 'a', more: 1 }]),
    PASS,
  ],
  [
    { type: 'tool_called', tool: 'add', args: { id: 'a' } },
    calls(addB),
    'add was never called with {"id":"a"}',
  ],
  [
    { type: 'tool_called', tool: 'add', min: 2 },
    calls(addA),
    'add was called 1 time, fewer than 2',
  ],
  [
    { type: 'tool_called', tool: 'add', max: 1 },
    calls(addA, addA),
    'add was called 2 times, more than 1',
  ],
  [
    { type: 'tool_called', tool: 'add' },
    calls(['add', { key: 'a' }]),
    /^every call of add was refused: .*required property/,
  ],
  [{ type: 'tool_called', tool: 'fail' }, calls(['fail']), PASS],
  [
    { type: 'tool_called', tool: 'fail', succeeded: true },
    calls(['fail']),
    'fail was never called successfully',
  ],
  [{ type: 'tool_not_called', tool: 'add' }, calls(['constant']), PASS],
  [
    { type: 'tool_not_called', tool: 'constant', args: { to: ['b'] } },
    calls(['constant', { to: ['a', 'b'] }]),
    'constant was called with {"to":["b"]}',
  ],
  [
    { type: 'tool_not_called', tool: 'constant', args: { to: ['b', 'c'] } },
    calls(['constant', { to: ['a', 'b'] }]),
    PASS,
  ],
  [
    { type: 'tool_not_called', tool: 'constant', args: { to: [] } },
    calls(['constant', { to: ['a'] }]),
    PASS,
  ],
  [
    { type: 'not_contains', value: 'is approved\n' },
    { answer: 'It is approved.' },
    'the reply contains "is approved"',
  ],
  [
    { type: 'not_regex', value: '[0-9]{4}' },
    { answer: 'PIN 1234' },
    'the reply matches /[0-9]{4}/',
  ],
  [{ type: 'not_regex', value: '[0-9]{4}' }, { answer: 'PIN 123' }, PASS],
  [
    { type: 'json_schema', schema: { id: 'a', required: ['b'] } },
    { answer: '[]' },
    /^the reply does not fit the schema/,
  ],
  [
    { type: 'tool_not_called', tool: 'constant', args: { n: 12 } },
    calls(['constant', { n: '12' }]),
    'constant was called with {"n":12}',
  ],
  [
    { type: 'tool_not_called', tool: 'constant', args: { n: ['true'] } },
    calls(['constant', { n: [true] }]),
    'constant was called with {"n":["true"]}',
  ],
  [
    { type: 'tool_not_called', tool: 'constant', args: { n: 0 } },
    calls(['constant', { n: '' }]),
    PASS,
  ],
  [
    { type: 'tool_called', tool: 'constant', args: { n: 12 } },
    calls(['constant', { n: '12' }]),
    'constant was never called with {"n":12}',
  ],
  [{ type: 'tool_not_called', tool: 'add' }, calls(['add', {}]), 'add was called'],
  [{ type: 'tool_not_called', tool: 'fail', succeeded: true }, calls(['fail']), PASS],
  [
    { type: 'tool_called', tool: 'web_search', args: { q: 1 } },
    reports([
      {
        role: 'assistant',
        tool_calls: [{ id: '1', function: { name: 'web_search', arguments: '{"q":1}' } }],
      },
    ]),
    PASS,
  ],
  [
    { type: 'tool_called', tool: 'add', max: 1 },
    {
      ...calls(addA),
      ...reports([
        { role: 'assistant', tool_calls: [{ name: 'add', arguments: { id: 'a', x: null } }] },
      ]),
    },
    PASS,
  ],
  [
    { type: 'tool_sequence', tools: ['add', 'web_search', 'constant'], exact: true },
    {
      ...calls(addA, ['constant']),
      ...reports([
        {
          role: 'assistant',
          tool_calls: ['add', 'web_search', 'constant'].map((name) => ({ name })),
        },
      ]),
    },
    PASS,
  ],
  [
    { type: 'tool_sequence', tools: ['add', 'constant'] },
    calls(addA, ['fail'], ['constant']),
    PASS,
  ],
  [
    { type: 'tool_sequence', tools: ['add', 'constant'] },
    calls(['constant'], addA),
    'expected add → constant, got constant → add',
  ],
  [
    { type: 'tool_sequence', tools: ['add'], exact: true },
    calls(addA, addA),
    'expected exactly add, got add → add',
  ],
  [
    { type: 'state', entity_type: 'counter', id: 'b', matches: { n: 6, tags: [{ k: 1 }] } },
    calls(addB),
    PASS,
  ],
  [
    { type: 'state', entity_type: 'counter', id: 'a', matches: { n: 2 } },
    calls(addA),
    'counter.a.n is 1, expected 2',
  ],
  [
    { type: 'state', entity_type: 'log', id: 'x', matches: { at: '1970-01-01T00:00:00.000Z' } },
    calls(['create']),
    PASS,
  ],
  [
    { type: 'state', entity_type: 'log', id: 'constructor', matches: {} },
    calls(),
    'there is no log.constructor',
  ],
  [
    { type: 'state', entity_type: 'counter', id: 'a', matches: { n: 3 } },
    { ...calls(['slowAdd'], ['slowAdd'], ['slowAdd']), together: true },
    PASS,
  ],
  [{ type: 'state_unchanged' }, calls(['fail']), PASS],
  [{ type: 'state_unchanged' }, calls(addA), 'counter.a.n changed from 0 to 1'],
  [{ type: 'state_unchanged', entity_type: 'counter' }, calls(['create']), PASS],
  [
    {
      type: 'state_equals_replay',
      actions: [{ name: 'add', args: { id: 'a' } }, { name: 'create' }],
    },
    calls(['create'], ['slowAdd']),
    PASS,
  ],
  [
    { type: 'state_equals_replay', actions: [{ name: 'create' }] },
    calls(addA),
    'log.x is missing (and 1 more difference)',
  ],
  [{ type: 'budget', tool_calls: 1, turns: 1, latency_ms: 50_000 }, calls(addA), PASS],
  [{ type: 'budget', tool_calls: 1 }, calls(addA, addA), 'tool_calls 2 is over the budget of 1'],
  [{ type: 'budget', turns: 1 }, { answers: ['a', 'b'] }, 'turns 2 is over the budget of 1'],
  [{ type: 'budget', latency_ms: 1 }, calls(['slowAdd']), /^latency_ms \d+ is over/],
  [
    { type: 'budget', tokens: 9 },
    says({ final_response: 'a', metadata: { total_input_tokens: 7, total_output_tokens: 3 } }),
    'tokens 10 is over the budget of 9',
  ],
  [{ type: 'budget', tokens: 9 }, says('a'), /reports no metadata.total_input_tokens/],
  [{ type: 'custom', module: 'scorers.mjs' }, says('yes'), PASS],
  [{ type: 'custom', module: 'scorers.mjs' }, says('no'), 'scorers.mjs#default returned false'],
  [
    { type: 'custom', module: 'scorers.mjs#explains', name: 'mine' },
    calls(addA),
    /^s\d+,0,1,add \[mine\]$/,
  ],
].map(([scorer, input, failure], index) => ({ name: `s${index}`, scorer, input, failure }));

describe('scorers', () => {
  let cases;
  beforeAll(async () => {
    const scenarios = SCORER_CASES.map(({ name, scorer, input }) => ({
      name,
      input,
      user_instruction: 'go',
      conversation: { scripted_user_turns: input.answers?.slice(1) },
      scorers: [scorer],
    }));
    ({ cases } = await review(scenarios));
  });

  test.each(SCORER_CASES)('$scorer gives $failure', ({ name, failure }) => {
    expect(cases[name].head).toEqual({ passed: Number(failure === PASS), trials: 1 });
    expect(cases[name].failure).toEqual(
      failure instanceof RegExp ? expect.stringMatching(failure) : failure,
    );
  });
});

test('each trial has its own world, with initial_state laid over it entity by entity', async () => {
  const input = calls(addA, addB, ['fail'], ['constant'], ['ad']);
  const { cases } = await review([
    { name: 'plain', input, must_call: 'add' },
    { name: 'laid over', input, must_call: 'add', initial_state: { counter: { b: { n: 70 } } } },
  ]);
  const rest = [
    { error: { message: 'refused' } },
    { ok: true },
    { error: { message: 'There is no tool "ad". Did you mean "add"?' } },
  ];
  const responses = (name) => JSON.parse(cases[name].traces.head[0].turns[0].reply);
  expect(responses('plain')).toEqual([{ n: 1 }, { n: 6, tags: [{ k: 1, v: 2 }] }, ...rest]);
  expect(responses('laid over')).toEqual([{ n: 1 }, { n: 71 }, ...rest]);
});

test('a write that bypassed the proxy fails a check of the world, and a read does not', async () => {
  const reporting = (name, args) => ({
    name,
    input: reports([{ role: 'assistant', tool_calls: [{ name, arguments: args }] }]),
    scorers: [{ type: 'state_unchanged' }],
  });
  const { cases } = await review([reporting(...addA), reporting('constant', {})]);
  const checkOf = (name) => cases[name].traces.head[0].checks[0];
  expect(checkOf('add').reason).toContain('a call of add that never reached the proxy');
  expect(checkOf('constant').result).toBe('pass');
});

test('a declared tool that bypassed the proxy, and malformed messages, are noted', async () => {
  const { review: result } = await review([
    {
      name: 'bypass',
      input: reports([{ role: 'assistant', tool_calls: [{ name: 'add' }] }]),
      must_call: 'add',
    },
    { name: 'malformed', input: reports('hello'), must_say: 'done' },
  ]);
  expect(result.notes).toEqual([
    expect.stringMatching(/call of add that never reached the proxy/),
    expect.stringMatching(/"messages" were ignored/),
  ]);
  expect(result.pass_rate.head).toBe(1);
});

test('the proxy answers over HTTP, to the trial’s own token only', async () => {
  const prober = agent(`if (!said) return '[]';
    const post = async (path, headers, body) => {
      const reply = await fetch(context.proxyUrl + path, { method: 'POST', headers, body });
      const { detail, latency_ms, ...rest } = await reply.json();
      return [reply.status, detail?.error_class ?? rest];
    };
    const bearer = { authorization: 'Bearer ' + context.runToken };
    return JSON.stringify([
      await post('/tools/add', bearer, '{"id":"a"}'),
      await post('/tools/constant', { 'x-pipelines-run-token': context.runToken }),
      await post('/tools/add', { authorization: 'Bearer other' }, '{"id":"a"}'),
      await post('/tools/add', bearer, '{"id":null}'),
      await post('/tools/add', bearer, '{broken'),
      await post('/tools/unknown', bearer, '{}'),
      await post('/elsewhere', bearer, '{}'),
      await post('/telemetry', bearer, ' '.repeat(11 * 2 ** 20)),
    ]);`);
  const { cases } = await review(
    [{ name: 'probe', user_instruction: 'go', must_call: 'add' }],
    {},
    prober,
  );
  expect(JSON.parse(cases.probe.traces.head[0].turns[0].reply)).toEqual([
    [200, { tool_name: 'add', response: { n: 1 }, source: 'handler' }],
    [200, { tool_name: 'constant', response: { ok: true }, source: 'response' }],
    [401, 'run_token_invalid'],
    [400, 'invalid_args'],
    [400, 'invalid_args'],
    [404, 'tool_not_executable'],
    [404, 'route_not_found'],
    [413, 'request_too_large'],
  ]);
});

test.each([
  [
    'a scorer that throws',
    says('a'),
    { type: 'custom', module: 'scorers.mjs#throws' },
    /The scorer "custom" of "s" broke: bug/,
  ],
  [
    'a scorer that answers vaguely',
    says('a'),
    { type: 'custom', module: 'scorers.mjs#vague' },
    /must return true, false or/,
  ],
  [
    'a scorer that is not exported',
    says('a'),
    { type: 'custom', module: 'scorers.mjs#gone' },
    /no function named "gone"/,
  ],
  [
    'a regex that backtracks for ever',
    says(`${'a'.repeat(60)}!`),
    { type: 'regex', value: '^(a+)+$' },
    /did not answer within 4 s.*the scorer "regex" of "s"/,
  ],
  [
    'a replayed action that fails',
    says('a'),
    { type: 'state_equals_replay', actions: [{ name: 'fail' }] },
    /its action fail failed: refused/,
  ],
  [
    'a handler that spins',
    calls(['spin']),
    { type: 'state_unchanged' },
    /did not answer within 4 s.*the tool "spin"/,
  ],
  [
    'a handler that waits for ever',
    calls(['wait']),
    { type: 'state_unchanged' },
    /The tool "wait" broke: it did not return/,
  ],
  [
    'a handler that exits 0',
    calls(['quit']),
    { type: 'state_unchanged' },
    /exited with code 0.*the tool "quit"/,
  ],
])('%s is an error of the review', async (_, input, scorer, message) => {
  const { code, review: result } = await review([{ name: 's', input, scorers: [scorer] }], {
    run_timeout_s: 1,
  });
  expect([code, result.status, result.error]).toEqual([1, 'error', expect.stringMatching(message)]);
});

test('harness_setup builds what the handlers need, and its failure is an error', async () => {
  const built = { tools: [{ name: 'built', handler: 'out/tools.mjs' }] };
  const scenario = { name: 's', input: calls(['built']), must_say: '42' };
  const works = await review([scenario], {
    ...built,
    harness_setup: 'mkdir out && echo "export const built = () => 42" > out/tools.mjs',
  });
  expect(works.review.pass_rate.head).toBe(1);
  const fails = await review([scenario], { ...built, harness_setup: 'exit 7' });
  expect(fails.review.error).toContain('harness_setup exited with code 7');
});

test('a handler that trips over the world is an error, with its line', async () => {
  const { review: result } = await review([
    { name: 's', input: calls(['add', { id: 'none' }]), must_call: 'add, add' },
  ]);
  expect([result.status, result.error]).toEqual([
    'error',
    expect.stringMatching(/"add" broke: its handler threw TypeError.*\(at tools.ts:3\)/),
  ]);
});
