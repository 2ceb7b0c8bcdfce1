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
const USER_MARKS: unknown[] = ['user', 'human', 'HumanMessage', 'user-prompt'];
const ERROR_MARKS: unknown[] = ['error', 'error-text', 'error-json'];

/** It enters no arguments and no tool's output, where data could look like a call. */
export function partsOf(fields: unknown, holder?: unknown, isListedCall = false): Part[] {
  if (isList(fields)) return fields.flatMap((item) => partsOf(item, fields, isListedCall));
  if (!isRecord(fields)) return [];
  const tool = toolOf(fields, isListedCall);
  if (tool !== undefined) return [{ fields, holder, tool }];
  const envelopes = ENVELOPES.filter((key) => key !== 'content' || !callIdOf(fields));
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
  const fields = firstOf(call, 'function', 'custom') ?? call;
  return unpack(firstOf(fields, 'arguments', 'args', 'input', 'action')) ?? {};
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
  if (!isListedCall && !isForPage && !CALL_TYPE.test(type)) return undefined;
  const name = firstOf(
    firstOf(fields, 'function', 'custom') ?? fields,
    'name',
    'toolName',
    'tool_name',
  );
  if (typeof name === 'string') return name;
  // The type names it in the AI SDK's UI messages (tool-refund), and where OpenAI hosts it (web_search_call).
  return (isForPage ? type.slice('tool-'.length) : type.replace(/_call$/, '')) || undefined;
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
