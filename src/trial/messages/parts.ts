// Tells a tool call, and its result, in the form of each SDK.
import { decodeArguments } from './call-arguments.js';
import { hasResult, responseOf } from './call-results.js';
import { Fields, KEYS } from './fields.js';

export interface Call {
  is: 'call';
  name: string;
  args: unknown;
  ids: unknown[];
  /** Set if it holds its own result. */
  response?: unknown;
}

export interface Result {
  is: 'result';
  name?: string;
  ids: unknown[];
  response: unknown;
  /** Set if it repeats the name and arguments of its call. */
  call?: Call;
}

const CALL_KIND = /(tool_use(_block)?|_call(_content)?|^dynamic_tool|^tool_execution)$/;
const RESULT_KIND =
  /(tool|function)_(result|return|response|error|output)(_block|_content)?$|_call_(output|result)$|^retry_prompt$/;
/** These say that there is a call, but not of which tool. */
const GENERIC_KIND = /^((server|mcp|custom|hosted|builtin|dynamic)_)*(tool|function|mcp)?$/;
/** The OpenAI Agents SDK's type for any tool that OpenAI runs. */
const HOSTED = 'hosted_tool_call';

export function isCallKind(kind: string): boolean {
  return CALL_KIND.test(kind);
}

/** `isListed` says that its place, such as under `tool_calls`, is that of a call. */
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
  // A model's reply may have an id of that name too, as a step of the AI SDK does.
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
  // Haystack and Cohere repeat the call, and LlamaIndex keeps its id aside.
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
  // The type names it in the AI SDK's UI messages: tool-refund.
  const forPage = fields.has('state') && /^tool-(.+)/.exec(fields.text('type') ?? '')?.[1];
  if (forPage) return written ?? forPage;
  if (isListed || isCallKind(kind)) {
    if (written !== undefined)
      return kind === HOSTED && core === fields ? written.replace(/_call$/, '') : written;
    // So it does where the provider hosts the tool: web_search_call.
    const hosted = kind.replace(/(_tool)?_(call|use)$/, '');
    const isHosted = isCallKind(kind) && !GENERIC_KIND.test(hosted) && fields.ids.length > 0;
    return isHosted && role === '' ? hosted : undefined;
  }
  // A Python dataclass has no type, so its fields have to tell.
  const isUntyped = role === '' && /^(function|tool|agent_action.*)?$/.test(kind);
  const isCall = core.has(...KEYS.args) || fields.text('method') === 'tools/call';
  return isUntyped && isCall && !isDefinition(core) ? written : undefined;
}

/** A tool as it is offered to a model. */
export function isDefinition(fields: Fields): boolean {
  const schema = fields.inside('parameters');
  return schema.has('properties') || schema.kind === 'object';
}

/** What holds a call's name and arguments. */
function coreOf(call: Fields): Fields {
  if (call.text('method') === 'tools/call') return call.inside('params');
  if (call.kind === HOSTED && call.text('name') === 'mcp_call') return call.inside('providerdata');
  const core = call.inside('function', 'custom');
  return core.has('name') ? core : call;
}
