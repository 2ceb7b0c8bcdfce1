import { child, isList, isRecord, jsonOrText } from '../schema/json.js';
import type { Turn } from '../schema/trial.js';

const CALL_TYPES: unknown[] = ['tool_use', 'tool-call', 'function_call'];
const ERROR_MARKS: unknown[] = ['error', 'error-text', 'error-json'];

/**
 * The tool calls in an agent's own transcript. A call that went unread would satisfy every ban, so
 * this takes the flat form, and those of OpenAI, Anthropic, LangChain and the AI SDK.
 */
export function reportedCalls(rows: unknown[], userTurn: string): Turn['reportedCalls'] {
  const messages = rows.map(unwrap);
  // Some agents return the whole history, in which this turn follows the user's last message.
  const start = messages.findLastIndex(
    (row) =>
      (child(row, 'role') === 'user' || child(row, 'type') === 'human') &&
      [
        child(row, 'content'),
        ...listAt(row, 'content').map((part) => child(part, 'text')),
      ].includes(userTurn),
  );
  const calls: Turn['reportedCalls'] = [];
  const byId = new Map<unknown, { response: unknown }>();

  for (const row of messages.slice(start + 1)) {
    const parts = [row, ...listAt(row, 'content')];
    const listed = listAt(row, 'tool_calls');
    // LangChain repeats the content blocks of a provider under tool_calls.
    const isRepeated = (block: unknown) =>
      listed.some((call) => idOf(call) !== undefined && idOf(call) === idOf(block));
    for (const call of [...parts.filter((part) => isCall(part) && !isRepeated(part)), ...listed]) {
      const fields = child(call, 'function') ?? call;
      const args = unpack(firstOf(fields, 'arguments', 'args', 'input')) ?? {};
      const recorded = { name: String(firstOf(fields, 'name', 'toolName')), args, response: null };
      calls.push(recorded);
      byId.set(idOf(call), recorded);
    }
    for (const part of parts.filter((each) => !isCall(each))) {
      const id = firstOf(part, 'tool_call_id', 'tool_use_id', 'toolCallId', 'call_id');
      const call = id === undefined ? undefined : byId.get(id);
      const output = unpack(firstOf(part, 'content', 'output')) ?? null;
      const isError =
        child(part, 'is_error') === true ||
        [child(part, 'status'), child(output, 'type')].some((mark) => ERROR_MARKS.includes(mark));
      if (call) call.response = isError ? { error: output ?? true } : output;
    }
  }
  return calls;
}

/** LangChain's JavaScript messages turn into JSON as a call of their constructor. */
function unwrap(row: unknown): unknown {
  const fields = child(row, 'kwargs');
  if (child(row, 'lc') === undefined || !isRecord(fields)) return row;
  return listAt(row, 'id').at(-1) === 'HumanMessage' ? { ...fields, role: 'user' } : fields;
}

function idOf(call: unknown): unknown {
  return firstOf(call, 'call_id', 'toolCallId', 'id');
}

function isCall(part: unknown): boolean {
  return CALL_TYPES.includes(child(part, 'type'));
}

function listAt(value: unknown, key: string): unknown[] {
  const found = child(value, key);
  return isList(found) ? found : [];
}

function firstOf(value: unknown, ...keys: string[]): unknown {
  return keys.map((key) => child(value, key)).find((found) => found !== undefined);
}

function unpack(value: unknown): unknown {
  return typeof value === 'string' ? jsonOrText(value) : value;
}
