// Recognises a tool call, or its result, in each SDK's format.
import { decodeArguments } from './call-arguments.js';
import { hasResult, responseOf } from './call-results.js';
import { Fields, KEYS } from './fields.js';

export interface Call {
  is: 'call';
  name: string;
  args: unknown;
  ids: unknown[];
  /** Set if the call holds its own result. */
  response?: unknown;
}

export interface Result {
  is: 'result';
  name?: string;
  ids: unknown[];
  response: unknown;
  /** Set if the result repeats the name and arguments of its call. */
  call?: Call;
}

const CALL_KIND = /(tool_use(_block)?|_call(_content)?|^dynamic_tool|^tool_execution)$/;
const RESULT_KIND =
  /(tool|function)_(result|return|response|error|output)(_block|_content)?$|_call_(output|result)$|^retry_prompt$/;
/** Types that mark a call without naming the tool. */
const GENERIC_KIND = /^((server|mcp|custom|hosted|builtin|dynamic)_)*(tool|function|mcp)?$/;
/** The OpenAI Agents SDK's type for any tool that OpenAI runs. */
const HOSTED = 'hosted_tool_call';

export function isCallKind(kind: string): boolean {
  return CALL_KIND.test(kind);
}

/** `isListed` means that the value is where calls are listed, such as under `tool_calls`. */
export function asCall(fields: Fields, isListed: boolean): Call | undefined {
  const core = coreOf(fields);
  const name = nameOf(fields, core, isListed);
  if (name === undefined) return undefined;
  const call = describeCall(name, fields, core);
  return hasResult(fields) ? { ...call, response: responseOf(fields) } : call;
}

export function describeCall(name: string, fields: Fields, core = coreOf(fields)): Call {
  const args = decodeArguments(core.get(...KEYS.args, 'action', 'operation'));
  return { is: 'call', name, args, ids: fields.ids };
}

export function isResult(fields: Fields): boolean {
  if (RESULT_KIND.test(fields.kind)) return fields.has(...KEYS.callId, 'id', ...KEYS.name);
  // A model's reply can have a call id too, as a step of the AI SDK does.
  if (fields.role === 'assistant' || fields.has('toolcalls', 'finishreason')) return false;
  if (fields.has('jsonrpc')) return fields.has('result', 'error');
  return (
    (fields.has(...KEYS.callId) && hasResult(fields)) ||
    // An MCP tool's answer, or Haystack's.
    (fields.has('iserror') && fields.has('content')) ||
    (fields.has('origin') && fields.has('result') && fields.has('error'))
  );
}

export function asResult(fields: Fields): Result {
  // Haystack and Cohere repeat the call, and LlamaIndex keeps the call's id in additional_kwargs.
  const call = fields.inside('origin', 'call', 'additionalkwargs');
  const name = fields.text(...KEYS.name) ?? call.text(...KEYS.name);
  const described = [fields, call].find((each) => each.has(...KEYS.args));
  return {
    is: 'result',
    name,
    ids: [...call.ids, ...fields.ids],
    response: responseOf(fields),
    call: name !== undefined && described ? describeCall(name, described) : undefined,
  };
}

function nameOf(fields: Fields, core: Fields, isListed: boolean): string | undefined {
  const { kind, role } = fields;
  if (!isListed && RESULT_KIND.test(kind)) return undefined;
  const written = core.text(...KEYS.name, 'tooltype');
  // In the AI SDK's UI messages, the type names the tool: tool-refund.
  const uiToolName = fields.has('state') && /^tool-(.+)/.exec(fields.text('type') ?? '')?.[1];
  if (uiToolName) return written ?? uiToolName;
  if (isListed || isCallKind(kind)) {
    if (written !== undefined)
      return kind === HOSTED && core === fields ? written.replace(/_call$/, '') : written;
    // For a tool that the provider hosts, the type also names it: web_search_call.
    const hosted = kind.replace(/(_tool)?_(call|use)$/, '');
    const isHosted = isCallKind(kind) && !GENERIC_KIND.test(hosted) && fields.ids.length > 0;
    return isHosted && role === '' ? hosted : undefined;
  }
  // A Python dataclass has no type field, so it is recognised by its other fields.
  const isUntyped = role === '' && /^(function|tool|agent_action.*)?$/.test(kind);
  const isCall = core.has(...KEYS.args) || fields.text('method') === 'tools/call';
  return isUntyped && isCall && !isDefinition(core) ? written : undefined;
}

/** Whether this is a tool's definition, as offered to a model, and not a call. */
export function isDefinition(fields: Fields): boolean {
  const schema = fields.inside('parameters');
  return schema.has('properties') || schema.kind === 'object';
}

/** The object that holds a call's name and arguments. */
function coreOf(call: Fields): Fields {
  if (call.text('method') === 'tools/call') return call.inside('params');
  if (call.kind === HOSTED && call.text('name') === 'mcp_call') return call.inside('providerdata');
  const core = call.inside('function', 'custom');
  return core.has('name') ? core : call;
}
