import { beforeAll, describe, expect, test } from '@jest/globals';
import { addA, addB, calls, idSchema, reports, review, says } from '../../support/checks/puppet.js';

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
