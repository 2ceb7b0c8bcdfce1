// The forms in which SDKs write a conversation down.
import { child, isList, isRecord, jsonOrText } from '../schema/json.js';

/** A message, or something inside one. */
export interface Part {
  fields: unknown;
  /** The nearest list that holds it. */
  holder: unknown;
  /** Set if it is a tool call. */
  tool?: string;
}

const ENVELOPES = [
  ...['kwargs', 'data', 'message', 'rawItem', 'raw_item'],
  ...['content', 'parts', 'toolResult', 'additional_kwargs'],
];
const CALL_KEYS = [
  ...['tool_calls', 'toolCalls', 'toolInvocations', 'toolInvocation'],
  ...['function_call', 'functionCall', 'toolUse'],
];
const CALL_TYPE = /^(?!invalid_).*(tool_use|[_-]call|dynamic-tool)$/;
/** The OpenAI Agents SDK's type for any tool that OpenAI runs. */
const HOSTED = 'hosted_tool_call';
const USER_MARKS: unknown[] = ['user', 'human', 'HumanMessage', 'user-prompt'];
const ERROR_MARKS: unknown[] = ['error', 'error-text', 'error-json'];

/** It enters no arguments and no tool's output, where data could look like a call. */
export function partsOf(fields: unknown, holder?: unknown, isListedCall = false): Part[] {
  if (isList(fields)) return fields.flatMap((item) => partsOf(item, fields, isListedCall));
  // A request for approval repeats its call.
  if (!isRecord(fields) || fields.type === 'tool_approval_item') return [];
  const tool = toolOf(fields, isListedCall);
  if (tool !== undefined) return [{ fields, holder, tool }];
  const isResult = fields.role !== 'assistant' && Boolean(callIdOf(fields));
  // LangChain keeps a provider's raw calls there, also those that it could not parse, and so never ran.
  const hasParsed = [fields.tool_calls, fields.invalid_tool_calls].some(
    (list) => isList(list) && list.length > 0,
  );
  const envelopes = ENVELOPES.filter(
    (key) => !(key === 'content' && isResult) && !(key === 'additional_kwargs' && hasParsed),
  );
  return [
    { fields, holder },
    ...envelopes.flatMap((key) => partsOf(fields[key], holder)),
    ...CALL_KEYS.flatMap((key) => partsOf(fields[key], holder, true)),
  ];
}

export function isUserSaying(parts: Part[], text: string): boolean {
  const has = (test: (fields: unknown) => boolean) => parts.some(({ fields }) => test(fields));
  return (
    has((fields) => USER_MARKS.includes(authorOf(fields))) &&
    has((fields) => firstOf(fields, 'content', 'text') === text && !callIdOf(fields))
  );
}

/** The id by which a result names its call. */
export function callIdOf(fields: unknown): unknown {
  const spellings = ['call_id', 'callId', 'tool_call_id', 'toolCallId', 'tool_use_id', 'toolUseId'];
  return firstOf(fields, ...spellings);
}

export function argumentsOf(call: unknown): unknown {
  return unpack(firstOf(coreOf(call), 'arguments', 'args', 'input', 'action')) ?? {};
}

/** Of a result, or of a call that holds its own. */
export function responseOf(fields: unknown): unknown {
  const output = unpack(firstOf(fields, 'content', 'output', 'result')) ?? null;
  const error = firstOf(fields, 'error', 'errorText');
  const isError =
    Boolean(error) ||
    firstOf(fields, 'is_error', 'isError') === true ||
    [child(fields, 'status'), child(output, 'type')].some((mark) => ERROR_MARKS.includes(mark));
  return isError ? { error: error ?? output ?? true } : output;
}

function toolOf(fields: Record<string, unknown>, isListedCall: boolean): string | undefined {
  const written = firstOf(fields, 'type', 'part_kind');
  const type = typeof written === 'string' ? written : '';
  const isForPage = /^tool-(?!result$)/.test(type) && 'state' in fields;
  if (!isListedCall && !CALL_TYPE.test(type) && !isForPage) return undefined;
  const name = firstOf(coreOf(fields), 'name', 'toolName', 'tool_name');
  if (typeof name === 'string')
    return type === HOSTED && coreOf(fields) === fields ? name.replace(/_call$/, '') : name;
  if (type === '' || 'role' in fields || !(callIdOf(fields) ?? fields.id)) return undefined;
  // The type names it in the AI SDK's UI messages (tool-refund), and where OpenAI hosts it (web_search_call).
  return isForPage ? type.slice('tool-'.length) : type.replace(/_call$/, '');
}

/** What holds a call's name and arguments. */
function coreOf(call: unknown): unknown {
  const isMcp = child(call, 'type') === HOSTED && child(call, 'name') === 'mcp_call';
  return (isMcp ? child(call, 'providerData') : firstOf(call, 'function', 'custom')) ?? call;
}

/** LangChain's JavaScript messages turn into JSON as a call of their constructor. */
function authorOf(fields: unknown): unknown {
  const constructor = child(fields, 'id');
  return isList(constructor) ? constructor.at(-1) : firstOf(fields, 'role', 'type', 'part_kind');
}

function firstOf(value: unknown, ...keys: string[]): unknown {
  return keys.map((key) => child(value, key) ?? undefined).find((found) => found !== undefined);
}

function unpack(value: unknown): unknown {
  return typeof value === 'string' ? jsonOrText(value) : value;
}
