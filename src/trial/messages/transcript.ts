// Extracts tool calls and results from an agent's messages, in any SDK's format.
import { isList, isRecord, type Path } from '../../schema/json/json.js';
import { decode } from './call-arguments.js';
import { responseOf } from './call-results.js';
import { callsInText } from './calls-in-text.js';
import {
  holdsNoCall,
  type Lookalike,
  lookalike,
  lookalikesIn,
  looksLikeCall,
} from './lookalikes.js';
import { Fields, KEYS, plainKey } from './fields.js';
import { asCall, asResult, type Call, isCallKind, isResult, type Result } from './parts.js';

export type Part =
  | (Call & { path: Path; isRepeat: boolean })
  /** `isCertain` is false if this may be something other than a tool's result. */
  | (Result & { path: Path; isCertain: boolean })
  | Lookalike
  | { is: 'user'; text: string }
  | { is: 'unreadable'; path: Path }
  /** The id of a call that could not be parsed, and so never ran. An error may still answer it. */
  | { is: 'invalid'; ids: unknown[] };

interface WalkContext {
  path: Path;
  /** What the parent key says that this value is. */
  slot?: 'call' | 'result';
  author?: 'user' | 'system' | 'tool' | 'model';
  /** AutoGen's summary lists calls that earlier messages hold. */
  isRepeat?: boolean;
  /** The agent's final answer. Calls that are written out in it are treated as plain text. */
  reply: string;
}

const ENVELOPES = new Set([
  ...['kwargs', 'data', 'message', 'rawitem', 'payload', 'options', 'additionalkwargs'],
  ...['content', 'contents', 'parts', 'blocks', 'items', 'text', 'task'],
  ...['choices', 'candidates', 'output', 'modeloutputmessage', 'action'],
  'automaticfunctioncallinghistory',
]);
const OWN_KEYS = new Set([...KEYS.args, ...KEYS.output, 'results']);
const CALL_KEY = /^(tool(call|invocation|use)|functioncall)s?$/;
const RESULT_KEY = /^(tool(call)?result|(function|tool)response|codeexecutionresult)s?$/;
const AUTHORS = [
  ['user', /^(user|human)(_message|_prompt)?$/],
  ['system', /^(system|developer)(_message|_prompt)?$/],
  ['tool', /^(tool|function|ipython)(_message|_response)?$/],
  ['model', /^(assistant|ai|model|chatbot)(_message)?$/],
] as const;

/** What one item of `messages` holds. */
export function partsOfMessage(written: unknown, path: Path, reply: string): Part[] {
  const message = typeof written === 'string' ? decode(written) : written;
  if (message === null || message === undefined) return [];
  // An object with private fields leaves nothing in JSON.
  const isReadable = isRecord(message) ? Object.keys(message).length > 0 : isList(message);
  if (!isReadable) return [{ is: 'unreadable', path }];
  if (!isList(message)) return partsOf(message, { path, reply });

  // LangChain takes (role, text) for a message, and lists (action, observation) as a step.
  const [first, second] = message;
  if (message.length === 2 && authorOf(new Fields({ role: first })))
    return partsOf({ role: first, content: second }, { path, reply });
  if (message.length === 2 && isRecord(first) && new Fields(first).has('toolinput'))
    return partsOf({ ...first, observation: second }, { path, reply });
  return message.flatMap((item, index) => partsOfMessage(item, [...path, index], reply));
}

/** Does not descend into arguments or tool output, where plain data could look like a call. */
export function partsOf(value: unknown, context: WalkContext): Part[] {
  const { path, slot, isRepeat = false } = context;
  if (isList(value))
    return value.flatMap((item, index) => partsOf(item, { ...context, path: [...path, index] }));
  if (typeof value === 'string') return partsOfText(value, context);
  if (!isRecord(value)) return [];
  const fields = new Fields(value);
  if (holdsNoCall(fields)) return [{ is: 'invalid', ids: fields.ids }];

  const call = slot === 'result' ? undefined : asCall(fields, slot === 'call');
  // LlamaIndex's events, which have a tool_id, each repeat the call.
  if (call)
    return [
      { ...call, path, isRepeat: isRepeat || fields.has('toolid') },
      ...nestedIn(value, path),
    ];
  const author = authorOf(fields) ?? context.author;
  const result = (): Part => {
    // pydantic-ai also asks for a retry of a reply, and JSON-RPC answers other requests.
    const isOther = fields.has('jsonrpc') || fields.kind === 'retry_prompt';
    return { ...asResult(fields), path, isCertain: !isOther };
  };
  if (isResult(fields) || (slot === 'result' && !fields.has('payload'))) return [result()];

  const inside = partsInside(value, fields, { ...context, author });
  if (authorOf(fields) === 'tool' || /_output_item$/.test(fields.kind)) {
    const results = inside.filter((part) => part.is === 'result');
    if (results.length > 0) return results;
    if (author === 'tool' && fields.has(...KEYS.output)) return [result()];
  }
  const isExplained = inside.some((part) => part.is !== 'user');
  const isSuspect = slot === 'call' ? Object.keys(value).length > 0 : looksLikeCall(fields);
  return isSuspect && !isExplained ? [lookalike(fields, path)] : inside;
}

/** A call of a sub-agent, or a span of a trace, may list more calls beside its own fields. */
function nestedIn(call: Record<string, unknown>, path: Path): Lookalike[] {
  return Object.entries(call).flatMap(([key, item]) =>
    isList(item) && !OWN_KEYS.has(plainKey(key)) ? lookalikesIn(item, [...path, key]) : [],
  );
}

function partsInside(value: Record<string, unknown>, fields: Fields, outer: WalkContext): Part[] {
  const isRepeat = outer.isRepeat ?? (fields.kind === 'tool_call_summary_message' || undefined);
  // LangChain keeps the provider's raw calls in additional_kwargs, including unparsed ones that
  // never ran.
  const hasParsed = [fields.get('toolcalls'), fields.get('invalidtoolcalls')].some(
    (list) => isList(list) && list.length > 0,
  );
  const parts = Object.entries(value).flatMap(([written, item]): Part[] => {
    const key = plainKey(written);
    const context = { ...outer, path: [...outer.path, written], slot: undefined, isRepeat };
    if (item === null || (key === 'additionalkwargs' && hasParsed)) return [];
    if (key === 'invalidtoolcalls' && isList(item))
      return item.map((call) => ({ is: 'invalid', ids: new Fields(call).ids }));
    if (key === 'executablecode')
      return partsOf({ name: 'code_execution', args: item }, { ...context, slot: 'call' });
    if (CALL_KEY.test(key)) return partsOf(item, { ...context, slot: 'call' });
    if (RESULT_KEY.test(key) || (key === 'results' && isRepeat))
      return partsOf(item, { ...context, slot: 'result' });
    // Mastra puts a part's type next to its payload, not inside it.
    if (key === 'payload' && (outer.slot ?? isCallKind(fields.kind)))
      return partsOf(item, { ...context, slot: outer.slot ?? 'call' });
    if (key === 'task') return partsOf(item, { ...context, author: 'user' });
    return ENVELOPES.has(key) ? partsOf(item, context) : lookalikesIn(item, context.path);
  });
  // A smolagents step holds the outcome of its calls in `error` and `observations`.
  if (!fields.has('stepnumber') || !fields.has('error', 'observations')) return parts;
  const outcome = { error: fields.get('error'), output: fields.get('observations') };
  const response = responseOf(new Fields(outcome));
  return parts.map((part) => (part.is === 'call' ? { ...part, response } : part));
}

function partsOfText(text: string, context: WalkContext): Part[] {
  const { path, slot, author, reply } = context;
  if (text.trim() === '') return [];
  if (slot !== undefined) {
    const value = decode(text);
    return typeof value === 'string' ? [{ is: 'lookalike', path }] : partsOf(value, context);
  }
  if (author === 'user') {
    const [, output] = /^Observation:(.*)/s.exec(text) ?? [];
    if (output === undefined) return [{ is: 'user', text }];
    const result = asResult(new Fields({ output: output.trim() }));
    return [
      { is: 'user', text },
      { ...result, path, isCertain: false },
    ];
  }
  if (author === 'system' || author === 'tool' || text.trim() === reply.trim()) return [];
  const calls = callsInText(text);
  return calls.length > 0
    ? partsOf(calls, { ...context, slot: 'call' })
    : lookalikesIn(decode(text), path);
}

function authorOf(fields: Fields): WalkContext['author'] {
  // AutoGen's messages have a source.
  const words = [fields.role, fields.kind, fields.text('source') ?? ''];
  return AUTHORS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}
