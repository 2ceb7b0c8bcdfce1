import { describe, expect, test } from '@jest/globals';
import { mergeCalls } from '../../src/host/scorers/merge-calls.js';
import { readReply } from '../../src/trial/reply.js';
import { requireReadCalls } from '../../src/trial/messages/unread-calls.js';
import { ARGS, FORMS } from '../support/models/message-forms.js';

const read = (messages, turns = ['now'], rest = {}) =>
  readReply({ final_response: 'done', messages, ...rest }, turns);
const merged = (messages, proxied = []) => mergeCalls(proxied, [read(messages)]);
const calling = (args, name = 'refund', id = 'a') => ({
  role: 'assistant',
  tool_calls: [{ id, name, arguments: args }],
});
const answer = (content, id = 'a') => ({ role: 'tool', tool_call_id: id, content });

describe.each(Object.entries(FORMS))('%s', (_, form) => {
  test.each([true, false])('is one call, with succeeded: %s', (succeeded) => {
    const messages = form(succeeded);
    expect(merged(messages)).toMatchObject([{ name: 'refund', args: ARGS, succeeded }]);
    expect(read(messages).unread).toBeUndefined();
  });
});

test.each([
  ['"{\\"id\\": 7}"', { id: 7 }],
  ['', {}],
  ['null', {}],
  [
    `{'id': 7, 'who': "O'Made", 'note': 'a\\n\\'b\\' \\xe9 None', 'all': True, 'to': None, 'of': (1,), 3: -1.5}`,
    { id: 7, who: "O'Made", note: "a\n'b' é None", all: true, to: null, of: [1], 3: -1.5 },
  ],
  [
    {
      fields: {
        id: { numberValue: 0, kind: 'numberValue' },
        to: { nullValue: 'NULL_VALUE' },
        of: {
          list_value: { values: [{ struct_value: { fields: { all: { bool_value: false } } } }] },
        },
      },
    },
    { id: 0, to: null, of: [{ all: false }] },
  ],
  [{ fields: [{ key: 'id', value: { stringValue: '7' } }] }, { id: '7' }],
  [[{ name: 'id', type: 'string', value: '7' }], { id: '7' }],
  [{ fields: { name: 'Ada' } }, { fields: { name: 'Ada' } }],
  [{ query: '{"id": 7}' }, { query: '{"id": 7}' }],
  ['{"id": 7', '{"id": 7'],
])('the arguments %j are %j', (written, args) => {
  expect(read([calling(written)]).reportedCalls).toEqual([
    { name: 'refund', args, response: null },
  ]);
});

test.each([
  ['{"error": null, "id": 7}', true],
  [{ status: 'failed', id: 'payment' }, true],
  ['Errors: none', true],
  [[{ type: 'text', text: '{"error": "no"}' }], false],
  ["{'error': 'no'}", false],
  [{ status: 'error', error_message: 'no' }, false],
  [{ result: { content: [], isError: true } }, false],
  [{ type: 'web_search_tool_result_error', error_code: 'unavailable' }, false],
])('the output %j has succeeded: %s', (output, succeeded) => {
  expect(merged([calling({}), answer(output)])).toMatchObject([{ succeeded }]);
});

test('results without ids go to the calls of their name in order, and those with ids by id', () => {
  const call = (name, id) => ({ functionCall: { name, id } });
  const result = (name, response, id) => ({ functionResponse: { name, response, id } });
  const outcomes = (...rows) =>
    merged(rows.map((parts) => ({ parts }))).map((each) => each.succeeded);
  const [ok, no] = [{ output: 1 }, { error: 'no' }];
  expect(
    outcomes(
      [call('a'), call('b'), call('a')],
      [result('b', ok), result('a', no), result('a', ok)],
    ),
  ).toEqual([false, true, true]);
  expect(
    outcomes([call('a', '1'), call('a', '2')], [result('a', no, '2'), result('a', ok, '1')]),
  ).toEqual([true, false]);
});

test('calls that reuse an id are all counted', () => {
  expect(merged([calling({}), answer('Error: no'), calling({}), answer('ok')])).toMatchObject([
    { succeeded: false },
    { succeeded: true },
  ]);
});

test('messages may be JSON text', () => {
  for (const messages of [JSON.stringify([calling({})]), [JSON.stringify(calling({}))]])
    expect(read(messages)).toMatchObject({
      reportedCalls: [{ name: 'refund' }],
      unread: undefined,
    });
});

describe('no call is lost or doubled', () => {
  const names = ({ reportedCalls }) => reportedCalls.map(({ name }) => name);
  const user = (content) => ({ role: 'user', content });
  const seen = (args, response = 'ok') => ({
    turn: 0,
    name: 'refund',
    args,
    response,
    via: 'handler',
  });
  const vias = (messages, ...proxied) => merged(messages, proxied).map(({ via }) => via);

  test("ahead of the user's first words", () => {
    expect(names(read([calling({}), user('now')]))).toEqual(['refund']);
  });

  test("where the user's words are in a template", () => {
    const messages = [
      user('Q: before'),
      calling({}, 'old'),
      user('Q: now'),
      calling({}, 'new', 'b'),
    ];
    expect(names(read(messages, ['before', 'now']))).toEqual(['new']);
  });

  test('in a list beside the messages', () => {
    const beside = { toolCalls: [{ name: 'refund' }, { name: 'cancel' }] };
    expect(names(read([calling({ id: 1 })], ['now'], beside))).toEqual(['refund', 'cancel']);
  });

  test('that the proxy saw for another order', () => {
    expect(vias([calling({ id: 2 })], seen({ id: 1 }))).toEqual(['messages', 'handler']);
  });

  test('that the agent tidied, or knows by a longer name', () => {
    expect(vias([calling({ id: '#w1', note: null })], seen({ id: 'W1' }))).toEqual(['handler']);
    expect(vias([calling({ on: 'today' }), answer('ok')], seen({ on: '1/1' }))).toEqual([
      'handler',
    ]);
    expect(vias([calling({}, 'mcp__shop__refund')], seen({}))).toEqual(['handler']);
  });
});

test.each([
  ['hello', 'messages is not a list'],
  [{ history: [] }, 'messages is not a list'],
  [['<Message object at 0x1>'], 'messages[0] is not a message'],
  [[{}], 'messages[0] is not a message'],
  [[{ role: 'assistant', tool_calls: ['refund'] }], 'messages[0].tool_calls[0] looks like'],
  [[{ role: 'assistant', tool_calls: [{ fn: 'refund' }] }], 'messages[0].tool_calls[0] looks like'],
  [[{ type: 'function_call', id: 'a', target: 'refund' }], 'messages[0] looks like'],
  [[{ kind: 'invoke', target: 'refund' }], 'messages[0] looks like'],
  [[{ role: 'assistant', tool: 'refund' }], 'messages[0] looks like'],
  [
    [{ role: 'assistant', steps: [{ action: 'refund', params: {} }] }],
    'messages[0].steps[0] looks',
  ],
  [
    [{ role: 'assistant', meta: { tools_used: ['refund'] } }],
    'messages[0].meta.tools_used[0] looks',
  ],
  [
    [{ content: [{ type: 'new_block', name: 'refund', input: {} }] }],
    'messages[0].content[0] looks',
  ],
  [[{ content: ["ToolUseBlock(id='a', name='refund')"] }], 'messages[0].content[0]'],
  [[{ role: 'assistant', content: '<invoke name="refund">' }], 'messages[0].content'],
  [[{ role: 'assistant', content: '{"name": "refund", "arguments": {}}' }], 'messages[0].content'],
  [
    [{ name: 'run', input: {}, children: [{ name: 'refund', input: {} }] }],
    'messages[0].children[0]',
  ],
  [[answer('ok')], "messages[0] is a tool's result, but its call is missing"],
  [[calling('refund(7)', 'python_interpreter')], 'runs code'],
])('%j is not read', (messages, part) => {
  expect(read(messages).unread).toContain(part);
});

test.each([
  [{ role: 'assistant', name: 'clerk', content: 'Action: none. I call nobody.', tool_calls: null }],
  [{ role: 'assistant', content: [{ type: 'thinking', thinking: 'Hm' }], function_call: {} }],
  [{ role: 'assistant', content: '{"name": "Ada", "total": 7}', finish_reason: 'tool_calls' }],
  [{ role: 'system', content: 'Write <tool_call>, or\nAction: a tool\nAction Input: its input' }],
  [{ speaker: 'bot', utterance: 'Hello', num_tool_calls: 0 }],
  [['user', 'Hello']],
  [null],
  [{ type: 'system', subtype: 'init', tools: ['refund'], mcp_servers: [{ name: 'shop' }] }],
  [
    {
      type: 'result',
      is_error: false,
      result: 'done',
      usage: { server_tool_use: { requests: 0 } },
    },
  ],
  [{ type: 'mcp_list_tools', id: 'a', tools: [{ name: 'refund', input_schema: {} }] }],
  [{ tools: [{ type: 'function', function: { name: 'refund', parameters: { type: 'object' } } }] }],
  [
    {
      parts: [{ part_kind: 'retry-prompt', tool_name: null, tool_call_id: 'a', content: 'Again' }],
    },
  ],
  [{ parts: [{ text: 'Hello', function_call: null, tool_call: null, function_response: null }] }],
])('%j is an ordinary message', (message) => {
  expect(read([message])).toMatchObject({ reportedCalls: [], unread: undefined });
});

describe('a check', () => {
  const grading = (scorer, result, messages) => () =>
    requireReadCalls([read(messages)], [scorer], {
      checks: [{ result }],
      tool_calls: merged(messages),
    });

  test.each([
    [{ type: 'tool_not_called' }, 'pass'],
    [{ type: 'tool_called' }, 'fail'],
    [{ type: 'tool_called', max: 1 }, 'pass'],
    [{ type: 'tool_sequence', exact: true }, 'pass'],
    [{ type: 'budget', tool_calls: 1 }, 'pass'],
    [{ type: 'llm_judge' }, 'not_run'],
  ])('%j that gives %s is an error, if messages are unread', (scorer, result) => {
    expect(grading(scorer, result, 'hello')).toThrow(/needs all.*is not a list.*Return a list/);
  });

  test.each([
    [{ type: 'tool_not_called' }, 'fail'],
    [{ type: 'tool_called' }, 'pass'],
    [{ type: 'budget', turns: 1 }, 'pass'],
    [{ type: 'contains' }, 'pass'],
  ])('%j that gives %s stands', (scorer, result) => {
    expect(grading(scorer, result, 'hello')).not.toThrow();
  });

  test('on arguments that cannot be read is an error, unless the call failed', () => {
    const ban = { type: 'tool_not_called', tool: 'refund', args: { id: 7 } };
    expect(grading(ban, 'pass', [calling('id=7')])).toThrow(/arguments of refund/);
    expect(grading(ban, 'pass', [calling('id=7'), answer('Error: no')])).not.toThrow();
  });
});
