import { child, isList, jsonOrText } from '../schema/json.js';
import type { Turn } from '../schema/trial.js';

const CALL_TYPES: unknown[] = ['tool_use', 'tool-call', 'function_call'];

/**
 * The tool calls in an agent's own transcript. A call that went unread would satisfy every ban, so
 * this takes the flat form, and those of OpenAI, Anthropic, LangChain and the AI SDK.
 */
export function reportedCalls(messages: unknown[], userTurn: string): Turn['reportedCalls'] {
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
    for (const call of [...parts.filter(isCall), ...listAt(row, 'tool_calls')]) {
      const fields = child(call, 'function') ?? call;
      const args = unpack(firstOf(fields, 'arguments', 'args', 'input')) ?? {};
      const recorded = { name: String(firstOf(fields, 'name', 'toolName')), args, response: null };
      calls.push(recorded);
      byId.set(firstOf(call, 'call_id', 'toolCallId', 'id'), recorded);
    }
    for (const part of parts.filter((each) => !isCall(each))) {
      const id = firstOf(part, 'tool_call_id', 'tool_use_id', 'toolCallId', 'call_id');
      const call = id === undefined ? undefined : byId.get(id);
      const output = unpack(firstOf(part, 'content', 'output')) ?? null;
      if (call)
        call.response =
          child(part, 'is_error') === true || child(part, 'status') === 'error'
            ? { error: output ?? true }
            : output;
    }
  }
  return calls;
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
