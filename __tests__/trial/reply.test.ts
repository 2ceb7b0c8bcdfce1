import { expect, test } from '@jest/globals';
import { readReply } from '../../src/trial/reply.js';

const callsOf = (messages) =>
  readReply({ final_response: 'done', messages }, ['now']).reportedCalls;
const args = { id: 7 };
const assistant = (fields) => ({ role: 'assistant', ...fields });

test.each([
  [
    'flat',
    [
      assistant({ tool_calls: [{ id: 'a', name: 'refund', arguments: args }] }),
      { role: 'tool', tool_call_id: 'a', content: '{"ok":1}' },
    ],
  ],
  [
    'OpenAI chat',
    [
      assistant({ tool_calls: [{ id: 'a', function: { name: 'refund', arguments: '{"id":7}' } }] }),
      { role: 'tool', tool_call_id: 'a', content: '{"ok":1}' },
    ],
  ],
  [
    'OpenAI responses',
    [
      { type: 'function_call', id: 'x', call_id: 'a', name: 'refund', arguments: '{"id":7}' },
      { type: 'function_call_output', call_id: 'a', output: '{"ok":1}' },
    ],
  ],
  [
    'Anthropic',
    [
      assistant({ content: [{ type: 'tool_use', id: 'a', name: 'refund', input: args }] }),
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: '{"ok":1}' }] },
    ],
  ],
  [
    'LangChain',
    [
      { type: 'ai', tool_calls: [{ id: 'a', name: 'refund', args }] },
      { type: 'tool', tool_call_id: 'a', content: '{"ok":1}' },
    ],
  ],
  [
    'LangChain for JavaScript',
    [
      {
        lc: 1,
        type: 'constructor',
        id: ['messages', 'AIMessage'],
        kwargs: { tool_calls: [{ id: 'a', name: 'refund', args }] },
      },
      {
        lc: 1,
        type: 'constructor',
        id: ['messages', 'ToolMessage'],
        kwargs: { tool_call_id: 'a', content: '{"ok":1}' },
      },
    ],
  ],
  [
    'LangChain with Anthropic',
    [
      {
        type: 'ai',
        content: [{ type: 'tool_use', id: 'a', name: 'refund', input: {} }],
        tool_calls: [{ id: 'a', name: 'refund', args }],
      },
      { type: 'tool', tool_call_id: 'a', content: '{"ok":1}' },
    ],
  ],
  [
    'AI SDK',
    [
      assistant({
        content: [{ type: 'tool-call', toolCallId: 'a', toolName: 'refund', input: args }],
      }),
      { role: 'tool', content: [{ type: 'tool-result', toolCallId: 'a', output: { ok: 1 } }] },
    ],
  ],
  [
    'AI SDK UI',
    [
      assistant({
        parts: [
          {
            type: 'tool-refund',
            toolCallId: 'a',
            state: 'output-available',
            input: args,
            output: { ok: 1 },
          },
        ],
      }),
    ],
  ],
  [
    'AI SDK dynamic UI',
    [
      assistant({
        parts: [
          {
            type: 'dynamic-tool',
            toolName: 'refund',
            toolCallId: 'a',
            state: 'output-available',
            input: args,
            output: { ok: 1 },
          },
        ],
      }),
    ],
  ],
  [
    'OpenAI MCP',
    [
      {
        type: 'mcp_call',
        id: 'a',
        name: 'refund',
        arguments: '{"id":7}',
        output: '{"ok":1}',
        error: null,
      },
    ],
  ],
  [
    'OpenAI custom tool',
    [
      { type: 'custom_tool_call', call_id: 'a', name: 'refund', input: '{"id":7}' },
      { type: 'custom_tool_call_output', call_id: 'a', output: '{"ok":1}' },
    ],
  ],
  [
    'OpenAI Agents run item',
    [
      {
        type: 'tool_call_item',
        rawItem: { type: 'function_call', callId: 'a', name: 'refund', arguments: '{"id":7}' },
      },
      {
        type: 'tool_call_output_item',
        rawItem: { type: 'function_call_result', callId: 'a', name: 'refund', output: '{"ok":1}' },
      },
    ],
  ],
  [
    'Anthropic MCP',
    [
      assistant({
        content: [
          { type: 'mcp_tool_use', id: 'a', name: 'refund', input: args },
          { type: 'mcp_tool_result', tool_use_id: 'a', content: '{"ok":1}' },
        ],
      }),
    ],
  ],
  [
    'LangChain dictionary',
    [
      {
        type: 'ai',
        data: {
          additional_kwargs: { function_call: { name: 'refund', arguments: '{"id":7}' } },
          tool_calls: [{ type: 'tool_call', id: 'a', name: 'refund', args }],
        },
      },
      { type: 'tool', data: { tool_call_id: 'a', content: '{"ok":1}' } },
    ],
  ],
])('a call in the %s form is read, also beside a bad row', (_, messages) => {
  expect(callsOf([...messages, null])).toEqual([{ name: 'refund', args, response: { ok: 1 } }]);
});

test.each([
  ['refund', assistant({ function_call: { name: 'refund', arguments: '{}' }, tool_call_id: null })],
  ['web_search', { type: 'web_search_call', id: 'a', status: 'completed' }],
  ['web_fetch', assistant({ content: [{ type: 'server_tool_use', id: 'a', name: 'web_fetch' }] })],
  ['refund', { type: 'assistant', message: { content: [{ type: 'tool_use', name: 'refund' }] } }],
  ['refund', { role: 'model', parts: [{ functionCall: { name: 'refund' } }] }],
  ['refund', assistant({ content: [{ toolUse: { toolUseId: 'a', name: 'refund' } }] })],
  ['web_search', { type: 'hosted_tool_call', name: 'web_search_call' }],
  ['refund', { type: 'hosted_tool_call', name: 'mcp_call', providerData: { name: 'refund' } }],
  ['refund', assistant({ id: 'm', type: 'tool_call', tool_calls: [{ name: 'refund' }] })],
  ['refund', assistant({ call_id: 'phone', content: [{ type: 'tool_use', name: 'refund' }] })],
  ['refund', { parts: [{ part_kind: 'tool-call', tool_name: 'refund' }] }],
])('%s is called in %j', (name, message) => {
  expect(callsOf([message])).toMatchObject([{ name }]);
});

test.each([
  {
    tool_calls: [],
    invalid_tool_calls: [{ id: 'a' }],
    additional_kwargs: { tool_calls: [{ id: 'a', function: { name: 'refund' } }] },
  },
  { type: 'tool_approval_item', rawItem: { type: 'function_call', name: 'refund' } },
  { role: 'tool', name: 'history', content: [{ type: 'phone_call' }] },
])('nothing is called in %j', (message) => {
  expect(callsOf([message])).toEqual([]);
});

test('a retry hides no call, and a user who repeats a turn adds none', () => {
  const said = { role: 'user', content: 'now' };
  const reply = {
    final_response: 'done',
    messages: [said, assistant({ tool_calls: [{ name: 'refund' }] }), said],
  };
  expect(
    [['now'], ['now', 'now']].map((turns) => readReply(reply, turns).reportedCalls.length),
  ).toEqual([1, 0]);
});

test('calls beside messages that show none are read', () => {
  const reply = { final_response: 'done', messages: [assistant({})], tool_calls: [{ name: 'a' }] };
  expect(readReply(reply, ['now']).reportedCalls).toMatchObject([{ name: 'a' }]);
});

test('equal calls in one message are two', () => {
  const call = { functionCall: { name: 'refund', args } };
  const listed = {
    additional_kwargs: { function_call: { name: 'refund', args } },
    tool_calls: ['a', 'b'].map((id) => ({ id, name: 'refund', args })),
  };
  expect([{ parts: [call, call] }, listed].map((row) => callsOf([row]).length)).toEqual([2, 2]);
});

test.each([['now'], [[{ type: 'phone_call' }, { type: 'text', text: 'now' }]]])(
  'the output %j of a tool is no call, and no turn of the user',
  (content) => {
    const messages = [
      assistant({ content: [{ type: 'tool_use', id: 'a', name: 'echo' }] }),
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content }] },
    ];
    expect(callsOf(messages)).toMatchObject([{ name: 'echo' }]);
  },
);

test('of a whole history, only this turn’s calls count', () => {
  const turn = (said, name) => [
    { role: 'user', content: said },
    assistant({ tool_calls: [{ name }] }),
  ];
  expect(callsOf([...turn('before', 'old'), ...turn('now', 'new')])).toMatchObject([
    { name: 'new' },
  ]);
});

test('reported calls are held to the limit too', () => {
  const messages = [assistant({ tool_calls: Array(1001).fill({ name: 'a' }) })];
  expect(readReply({ final_response: 'done', messages }, ['now'])).toEqual({
    problem: 'went over the limit of 1,000 tool calls',
  });
});

test.each([
  { status: 'error', content: 'no' },
  { output: { type: 'error-text', value: 'no' } },
  { errorText: 'no' },
])('the result %j is an error', (result) => {
  const [call] = callsOf([
    assistant({ tool_calls: [{ id: 'a', name: 'refund' }] }),
    { tool_call_id: 'a', ...result },
  ]);
  expect(call.response).toHaveProperty('error');
});
