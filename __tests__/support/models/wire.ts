// The wire formats of OpenAI's two APIs and of Anthropic's, to and from one plain form.
// A request is { system, messages: [{ role, text }], schema }, and a reply { text } or { call }.

const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('');

function split(rows) {
  const isSystem = ({ role }) => role === 'system' || role === 'developer';
  const system = rows.filter(isSystem).map(({ text }) => text);
  return { system: system.join('\n'), messages: rows.filter((row) => !isSystem(row)) };
}

const openAiError = (status) => ({
  error: {
    message: status === 429 ? 'Rate limit reached for requests' : `Scripted ${status}`,
    type: status === 429 ? 'requests' : 'invalid_request_error',
    param: null,
    code: status === 429 ? 'rate_limit_exceeded' : null,
  },
});

let ids = 0;

export const WIRES = {
  '/v1/chat/completions': {
    read: (body) => ({
      ...split(body.messages.map(({ role, content }) => ({ role, text: textOf(content) }))),
      schema: body.response_format?.json_schema?.schema,
    }),
    write: ({ text, call, cutOff }, { model }) => ({
      id: `chatcmpl-${++ids}`,
      object: 'chat.completion',
      created: 1,
      model,
      choices: [
        {
          index: 0,
          finish_reason: call ? 'tool_calls' : cutOff ? 'length' : 'stop',
          message: {
            role: 'assistant',
            content: text ?? null,
            tool_calls: call && [
              {
                id: `call_${ids}`,
                type: 'function',
                function: { name: call.name, arguments: JSON.stringify(call.args) },
              },
            ],
          },
        },
      ],
      usage: { prompt_tokens: 90, completion_tokens: 10, total_tokens: 100 },
    }),
    error: openAiError,
  },

  '/v1/responses': {
    read: ({ instructions = '', input }) =>
      split([
        { role: 'system', text: instructions },
        ...input.map(({ type, role = 'assistant', content, output }) =>
          type === 'function_call_output'
            ? { role: 'tool', text: textOf(output) }
            : { role, text: textOf(content) },
        ),
      ]),
    write: ({ text, call }, { model }) => ({
      id: `resp_${++ids}`,
      object: 'response',
      created_at: 1,
      status: 'completed',
      model,
      output: [
        call
          ? {
              type: 'function_call',
              id: `fc_${ids}`,
              call_id: `call_${ids}`,
              name: call.name,
              arguments: JSON.stringify(call.args),
              status: 'completed',
            }
          : {
              type: 'message',
              id: `msg_${ids}`,
              role: 'assistant',
              status: 'completed',
              content: [{ type: 'output_text', text, annotations: [] }],
            },
      ],
      usage: {
        input_tokens: 90,
        input_tokens_details: { cached_tokens: 0 },
        output_tokens: 10,
        output_tokens_details: { reasoning_tokens: 0 },
        total_tokens: 100,
      },
    }),
    error: openAiError,
  },

  '/v1/messages': {
    read: (body) => ({
      system: textOf(body.system),
      messages: body.messages.map(({ role, content }) =>
        content[0].type === 'tool_result'
          ? { role: 'tool', text: textOf(content[0].content) }
          : { role, text: textOf(content) },
      ),
      schema: body.output_config?.format?.schema ?? forcedTool(body)?.input_schema,
    }),
    write({ text, call, cutOff }, body) {
      // A model without native structured output is made to answer through a tool.
      const use = call ?? (forcedTool(body) && { name: forcedTool(body).name, args: parsed(text) });
      return {
        id: `msg_${++ids}`,
        type: 'message',
        role: 'assistant',
        model: body.model,
        content: [
          use
            ? { type: 'tool_use', id: `toolu_${ids}`, name: use.name, input: use.args }
            : { type: 'text', text },
        ],
        stop_reason: cutOff ? 'max_tokens' : use ? 'tool_use' : 'end_turn',
        stop_sequence: null,
        usage: { input_tokens: 90, output_tokens: 10 },
      };
    },
    error: (status) => ({
      type: 'error',
      error: {
        type: { 429: 'rate_limit_error', 529: 'overloaded_error' }[status] ?? 'api_error',
        message: `Scripted ${status}`,
      },
    }),
  },
};

function forcedTool({ tool_choice: choice, tools }) {
  return choice && choice.type !== 'auto' ? tools[0] : undefined;
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

/** A response that streams these events. */
export function eventStream(...events) {
  const named = ({ type }) => (type ? `event: ${type}\n` : '');
  return {
    headers: { 'content-type': 'text/event-stream' },
    body: events.map((event) => `${named(event)}data: ${JSON.stringify(event)}\n\n`).join(''),
  };
}

/** A stream of Chat Completions that says `text`, and then ends with `error` if there is one. */
export function chatStream(text, error) {
  const chunk = (choice) => ({
    id: 'c',
    created: 1,
    model: 'm',
    choices: [{ index: 0, ...choice }],
  });
  return eventStream(
    chunk({ delta: { role: 'assistant', content: text } }),
    error ? { error } : chunk({ delta: {}, finish_reason: 'stop' }),
  );
}

/** The same for Anthropic's messages. */
export function messageStream(text, error) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: 'm', type: 'message', role: 'assistant', model: 'm', content: [], usage };
  const ending = [
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
  return eventStream(
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } },
    ...(error ? [{ type: 'error', error }] : ending),
  );
}
