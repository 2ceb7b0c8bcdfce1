import { beforeAll, describe, expect, test } from '@jest/globals';
import { addA, addB, calls, reports, review, says } from '../../support/checks/puppet.js';

describe('with handlers that work', () => {
  const input = calls(addA, addB, ['fail'], ['constant'], ['ad']);
  const reporting = (name, args) => ({
    name,
    input: reports([{ role: 'assistant', tool_calls: [{ name, arguments: args }] }]),
    scorers: [{ type: 'state_unchanged' }],
  });
  const bearer = ['authorization', 'Bearer TOKEN'];
  const posts = [
    ['/tools/add', ...bearer, '{"id":"a"}'],
    ['/tools/constant', 'x-pipelines-run-token', 'TOKEN'],
    ['/tools/add', 'authorization', 'Bearer other', '{"id":"a"}'],
    ['/tools/add', ...bearer, '{"id":null}'],
    ['/tools/add', ...bearer, '{broken'],
    ['/tools/unknown', ...bearer, '{}'],
    ['/elsewhere', ...bearer, '{}'],
    ['/telemetry', ...bearer, ' ', 11 * 2 ** 20],
  ];
  let cases;
  beforeAll(async () => {
    ({ cases } = await review([
      { name: 'plain', input, must_call: 'add' },
      { name: 'laid over', input, must_call: 'add', initial_state: { counter: { b: { n: 70 } } } },
      reporting(...addA),
      reporting('constant', {}),
      { name: 'probe', input: { posts }, must_call: 'add' },
    ]));
  });

  test('each trial has its own world, with initial_state laid over it entity by entity', () => {
    const rest = [
      { error: { message: 'refused' } },
      { ok: true },
      { error: { message: 'There is no tool "ad". Did you mean "add"?' } },
    ];
    const responses = (name) => JSON.parse(cases[name].traces.head[0].turns[0].reply);
    expect(responses('plain')).toEqual([{ n: 1 }, { n: 6, tags: [{ k: 1, v: 2 }] }, ...rest]);
    expect(responses('laid over')).toEqual([{ n: 1 }, { n: 71 }, ...rest]);
  });

  test('a write that bypassed the proxy fails a check of the world, and a read does not', () => {
    const checkOf = (name) => cases[name].traces.head[0].checks[0];
    expect(checkOf('add').reason).toContain('a call of add that never reached the proxy');
    expect(checkOf('constant').result).toBe('pass');
  });

  test('the proxy answers over HTTP, to the trial’s own token only', () => {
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

async function expectError(input, scorer, message, overrides) {
  const { code, review: result } = await review(
    [{ name: 's', input, scorers: [scorer] }],
    overrides,
  );
  expect([code, result.status, result.error]).toEqual([1, 'error', expect.stringMatching(message)]);
}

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
    'a replayed action that fails',
    says('a'),
    { type: 'state_equals_replay', actions: [{ name: 'fail' }] },
    /its action fail failed: refused/,
  ],
  [
    'a handler that exits 0',
    calls(['quit']),
    { type: 'state_unchanged' },
    /exited with code 0.*the tool "quit"/,
  ],
])('%s is an error of the review', (_, input, scorer, message) =>
  expectError(input, scorer, message),
);

describe('past its time limit', () => {
  test.concurrent.each([
    [
      'a regex that backtracks for ever',
      says(`${'a'.repeat(60)}!`),
      { type: 'regex', value: '^(a+)+$' },
      /did not answer within 4 s.*the scorer "regex" of "s"/,
    ],
    [
      'a handler that never yields',
      calls(['block']),
      { type: 'state_unchanged' },
      /did not answer within 4 s.*the tool "block"/,
    ],
    [
      'a handler that waits for ever',
      calls(['wait']),
      { type: 'state_unchanged' },
      /The tool "wait" broke: it did not return/,
    ],
  ])('%s is an error of the review', (_, input, scorer, message) =>
    expectError(input, scorer, message, { run_timeout_s: 1 }),
  );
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
