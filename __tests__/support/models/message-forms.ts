export const ARGS = { id: 7 };

const [name, id, args, text] = ['refund', 'a', ARGS, JSON.stringify(ARGS)];
const assistant = (fields) => ({ role: 'assistant', ...fields });
const chatCall = { id, type: 'function', function: { name, arguments: text } };
const body = (ok) => (ok ? { paid: true } : { error: 'no' });
const status = (ok) => (ok ? 'success' : 'error');
const autoGenCall = { id, name, arguments: text };
const autoGenResult = (ok) => ({ content: 'x', name, call_id: id, is_error: !ok });
const haystackCall = { tool_name: name, arguments: args, id: null, extra: null };
const llamaEvent = { tool_name: name, tool_kwargs: args, tool_id: id };
const sdkCall = { toolCallId: id, toolName: name };

/** One call of `refund` in each form. It succeeds if `ok`. */
export const FORMS = {
  'OpenAI chat, Mistral and CrewAI': (ok) => [
    assistant({ content: null, tool_calls: [chatCall] }),
    { role: 'tool', tool_call_id: id, name, content: ok ? 'x' : 'Error executing tool: no' },
  ],
  'OpenAI functions': (ok) => [
    assistant({ function_call: chatCall.function }),
    { role: 'function', name, content: JSON.stringify(body(ok)) },
  ],
  'OpenAI completion': (ok) => [
    { object: 'chat.completion', choices: [{ message: assistant({ tool_calls: [chatCall] }) }] },
    { role: 'tool', tool_call_id: id, content: [{ type: 'text', text: JSON.stringify(body(ok)) }] },
  ],
  'OpenAI Responses': (ok) => [
    { type: 'mcp_approval_request', id: 'r', name, arguments: text },
    { type: 'mcp_call', id, name, arguments: text, status: ok ? 'completed' : 'failed' },
  ],
  'OpenAI Agents': (ok) => [
    {
      type: 'tool_call_item',
      tool_origin: { type: 'function' },
      agent: { name: 'clerk', tools: [{ name, params_json_schema: {} }], tool_use_behavior: 'x' },
      raw_item: { type: 'function_call', call_id: id, name, arguments: text },
    },
    {
      type: 'tool_call_output_item',
      raw_item: {
        type: 'function_call_output',
        call_id: id,
        output: ok ? 'x' : 'An error occurred while running the tool.',
      },
      output: { name: 'data', input: 1 },
    },
  ],
  'Claude Agent SDK for TypeScript': (ok) => [
    {
      type: 'assistant',
      message: assistant({ content: [{ type: 'tool_use', id, name, input: args }] }),
    },
    {
      type: 'user',
      message: {
        role: 'user',
        content: [{ type: 'tool_result', tool_use_id: id, content: 'x', is_error: !ok }],
      },
    },
    {
      type: 'result',
      permission_denials: [{ tool_name: name, tool_use_id: id, tool_input: args }],
    },
  ],
  'Claude Agent SDK for Python': (ok) => [
    { content: [{ text: 'On it.' }, { id, name, input: args }], model: 'made-up', error: null },
    { content: [{ tool_use_id: id, content: 'x', is_error: ok ? null : true }] },
  ],
  Gemini: (ok) => [
    { role: 'model', parts: [{ functionCall: { name, args } }] },
    { role: 'user', parts: [{ functionResponse: { name, response: body(ok) } }] },
  ],
  'Google ADK': (ok) => [
    { author: 'clerk', content: { role: 'model', parts: [{ function_call: { id, name, args } }] } },
    { content: { parts: [{ function_response: { id, name, response: { status: status(ok) } } }] } },
  ],
  'Gemini Interactions': (ok) => [
    { type: 'function_call', id, name, arguments: args },
    { type: 'function_result', call_id: id, result: 'x', is_error: !ok },
  ],
  'Bedrock and Strands': (ok) => [
    assistant({ content: [{ toolUse: { toolUseId: id, name, input: args } }] }),
    {
      role: 'user',
      content: [{ toolResult: { toolUseId: id, status: status(ok), content: [{ text: 'x' }] } }],
    },
  ],
  LangChain: (ok) => [
    {
      type: 'AIMessageChunk',
      tool_calls: [{ type: 'tool_call', id, name, args }],
      tool_call_chunks: [{ type: 'tool_call_chunk', id, name, args: text }],
    },
    { type: 'tool', tool_call_id: id, content: 'x', status: status(ok) },
  ],
  'LangChain steps': (ok) => [[{ tool: name, tool_input: args, type: 'AgentAction' }, body(ok)]],
  'AI SDK 4': (ok) => [
    assistant({ content: [{ type: 'tool-call', ...sdkCall, args }] }),
    { role: 'tool', content: [{ type: 'tool-result', ...sdkCall, result: 'x', isError: !ok }] },
  ],
  'AI SDK 5 to 7': (ok) => [
    assistant({ content: [{ type: 'tool-call', ...sdkCall, input: args }] }),
    {
      role: 'tool',
      content: [
        { type: 'tool-result', ...sdkCall, output: { type: ok ? 'text' : 'execution-denied' } },
      ],
    },
  ],
  'AI SDK steps': (ok) => [
    {
      callId: 'run',
      stepNumber: 0,
      finishReason: 'tool-calls',
      content: [
        { type: 'tool-call', ...sdkCall, input: args },
        {
          ...sdkCall,
          input: args,
          ...(ok ? { type: 'tool-result' } : { type: 'tool-error', error: {} }),
        },
      ],
      response: {
        messages: [assistant({ content: [{ type: 'tool-call', ...sdkCall, input: args }] })],
      },
    },
  ],
  'AI SDK UI': (ok) => [
    assistant({
      parts: [
        { type: 'step-start' },
        {
          type: 'tool-refund',
          toolCallId: id,
          input: args,
          state: ok ? 'output-available' : 'output-denied',
        },
      ],
    }),
  ],
  'Mastra and AI SDK 4 UI': (ok) => {
    const toolInvocation = { state: 'result', ...sdkCall, args, result: 'x', isError: !ok };
    const parts = [{ type: 'tool-invocation', toolInvocation }];
    return [assistant({ content: { format: 2, parts, toolInvocations: [toolInvocation] } })];
  },
  'Mastra chunks': (ok) => [
    { type: 'tool-call', payload: { ...sdkCall, args } },
    { type: 'tool-result', payload: { ...sdkCall, args, result: 'x', isError: !ok } },
  ],
  'pydantic-ai': (ok) => [
    {
      kind: 'response',
      parts: [{ part_kind: 'tool-call', tool_name: name, args: text, tool_call_id: id }],
    },
    {
      kind: 'request',
      parts: [
        {
          part_kind: ok ? 'tool-return' : 'retry-prompt',
          tool_name: name,
          tool_call_id: id,
          content: 'x',
        },
      ],
    },
  ],
  LlamaIndex: (ok) => [
    assistant({
      blocks: [{ block_type: 'tool_call', tool_call_id: id, tool_name: name, tool_kwargs: text }],
      additional_kwargs: { tool_calls: [chatCall] },
    }),
    {
      role: 'tool',
      additional_kwargs: { tool_call_id: id },
      blocks: [{ block_type: 'text', text: JSON.stringify(body(ok)) }],
    },
  ],
  'LlamaIndex events': (ok) => [
    llamaEvent,
    { ...llamaEvent, tool_output: { blocks: [], tool_name: name, is_error: !ok } },
  ],
  'LlamaIndex for TypeScript': (ok) => [
    assistant({ content: '', options: { toolCall: [{ id, name, input: args }] } }),
    { role: 'user', content: 'x', options: { toolResult: { id, result: 'x', isError: !ok } } },
  ],
  AutoGen: (ok) => [
    { type: 'ToolCallRequestEvent', source: 'clerk', content: [autoGenCall] },
    { type: 'ToolCallExecutionEvent', source: 'clerk', content: [autoGenResult(ok)] },
    { type: 'ToolCallSummaryMessage', tool_calls: [autoGenCall], results: [autoGenResult(ok)] },
  ],
  'Semantic Kernel': (ok) => {
    const named = { id, name: 'shop-refund', function_name: name, plugin_name: 'shop' };
    const result = ok ? 'x' : 'An error occurred while invoking the function shop-refund: no';
    return [
      assistant({ items: [{ content_type: 'function_call', ...named, arguments: text }] }),
      { role: 'tool', items: [{ content_type: 'function_result', ...named, result }] },
    ];
  },
  'Microsoft Agent Framework': (ok) => [
    assistant({ contents: [{ type: 'function_call', call_id: id, name, arguments: text }] }),
    {
      role: 'tool',
      contents: [
        { type: 'function_result', call_id: id, result: 'x', exception: ok ? null : 'no' },
      ],
    },
  ],
  'ReAct text': (ok) => [
    assistant({
      content: `Thought: pay\nAction: refund\nAction Input: ${text}\nObservation: ${ok ? 'x' : 'Error: no'}`,
    }),
  ],
  'tool_call tags': (ok) => [
    assistant({
      content: `<tool_call>\n${JSON.stringify({ name, arguments: args })}\n</tool_call>`,
    }),
    { role: 'tool', content: JSON.stringify(body(ok)) },
  ],
  'smolagents steps': (ok) => [
    { task: 'now' },
    {
      step_number: 1,
      model_input_messages: [{ role: 'tool-call', content: 'An earlier step.' }],
      tool_calls: [chatCall],
      error: ok ? null : { type: 'AgentToolExecutionError', message: 'no' },
      model_output_message: assistant({ tool_calls: [chatCall] }),
      observations: ok ? 'x' : null,
    },
  ],
  'smolagents messages': (ok) => [
    {
      role: 'tool-call',
      content:
        "Calling tools:\n[{'id': 'a', 'function': {'name': 'refund', 'arguments': {'id': 7}}}]",
    },
    { role: 'tool-response', content: ok ? 'Observation:\nx' : 'Call id: a\nError:\nno' },
  ],
  Haystack: (ok) => [
    assistant({ content: [{ tool_call: haystackCall }] }),
    {
      role: 'tool',
      content: [{ tool_call_result: { result: 'x', origin: haystackCall, error: !ok } }],
    },
  ],
  'Haystack objects': (ok) => [
    { _role: 'assistant', _content: [haystackCall] },
    { _role: 'tool', _content: [{ result: 'x', origin: haystackCall, error: !ok }] },
  ],
  'Cohere 1': (ok) => [
    { role: 'CHATBOT', message: '', tool_calls: [{ name, parameters: args }] },
    { role: 'TOOL', tool_results: [{ call: { name, parameters: args }, outputs: [body(ok)] }] },
  ],
  'Cohere 2': (ok) => [
    assistant({ toolPlan: 'Pay.', toolCalls: [chatCall] }),
    { role: 'tool', toolCallId: id, content: [{ type: 'document', document: { data: body(ok) } }] },
  ],
  'Mistral conversations': (ok) => [
    { type: 'function.call', tool_call_id: id, name, arguments: text },
    { type: 'function.result', tool_call_id: id, result: JSON.stringify(body(ok)) },
  ],
  Ollama: (ok) => [
    assistant({ tool_calls: [{ function: { name, arguments: args } }] }),
    { role: 'tool', tool_name: name, content: JSON.stringify(body(ok)) },
  ],
  'a log of results': (ok) => [{ role: 'tool', name, args, content: body(ok) }],
  MCP: (ok) => [
    { jsonrpc: '2.0', id: 0, result: { tools: [{ name, inputSchema: {} }] } },
    { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } },
    { jsonrpc: '2.0', id: 1, result: { content: [{ type: 'text', text: 'x' }], isError: !ok } },
  ],
};
