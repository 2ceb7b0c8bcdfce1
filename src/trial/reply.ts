import { child, isList, isRecord, nestsDeeperThan, same } from '../schema/json/json.js';
import { LIMITS, OVER_CALL_LIMIT } from '../schema/limits.js';
import type { Turn } from '../schema/trial.js';
import { decode } from './messages/call-arguments.js';
import { type Reported, reportedCalls } from './messages/reported-calls.js';
import { partsOf, partsOfMessage } from './messages/transcript.js';

const HOW_TO_CONVERT =
  'Return a list of { role, content, tool_calls: [{ id, name, arguments }] }, with each result as { role: "tool", tool_call_id, content }. If every tool goes through the proxy, you can leave "messages" out.';

export type ReadReply =
  | (Pick<Turn, 'reportedCalls' | 'metadata' | 'tokens'> & {
      reply: string;
      unread?: string;
      warning?: string;
    })
  /** Completes "the agent …". */
  | { problem: string };

/**
 * Validates an agent's answer and extracts its tool calls. The last of `userTurns` is the message
 * being answered.
 */
export function readReply(value: unknown, userTurns: string[]): ReadReply {
  const reply = isRecord(value) ? value.final_response : value;
  if (typeof reply !== 'string' || reply.trim() === '') {
    return {
      problem: `${describe(value, reply)}; it must answer with a non-empty string or { final_response }`,
    };
  }
  if (nestsDeeperThan(LIMITS.nesting, value)) {
    return { problem: `answered with values nested deeper than the limit of ${LIMITS.nesting}` };
  }
  const metadata = child(value, 'metadata');
  const counts = ['total_input_tokens', 'total_output_tokens']
    .map((key) => child(metadata, key))
    .filter((amount) => typeof amount === 'number');
  const { calls, unread: part } = callsIn(value, reply, userTurns);
  const unread = part && `Some of the agent's "messages" were ignored: ${part}. ${HOW_TO_CONVERT}`;
  if (calls.length > LIMITS.toolCalls) return { problem: OVER_CALL_LIMIT };
  return {
    reply,
    reportedCalls: calls,
    metadata: isRecord(metadata) ? metadata : undefined,
    tokens: counts.length > 0 ? counts.reduce((total, amount) => total + amount) : undefined,
    unread,
    warning: unread,
  };
}

/** The calls in `messages`, plus any others in the answer's own `tool_calls` list. */
function callsIn(answer: unknown, reply: string, userTurns: string[]): Reported {
  const messages = decode(child(answer, 'messages')) ?? [];
  const { calls, unread }: Reported = isList(messages)
    ? reportedCalls(
        messages.map((message, row) => partsOfMessage(message, ['messages', row], reply)),
        userTurns,
      )
    : { calls: [], unread: 'messages is not a list' };
  const listed = ['tool_calls', 'toolCalls'].flatMap((key) =>
    partsOf(child(answer, key), { path: [key], slot: 'call', reply }),
  );
  const beside = reportedCalls([listed], userTurns);
  const unmatched = [...calls];
  const others = beside.calls.filter(({ name, args }) => {
    // The separate list may give only the tools' names.
    const twin = unmatched.findIndex(
      (call) => call.name === name && (same(call.args, args) || same(args, {})),
    );
    if (twin >= 0) unmatched.splice(twin, 1);
    return twin < 0;
  });
  return { calls: [...calls, ...others], unread: unread ?? beside.unread };
}

function describe(value: unknown, reply: unknown): string {
  if (typeof reply === 'string') return 'gave an empty answer';
  if (isRecord(value)) return 'returned an object with no text in final_response';
  if (value === undefined || value === null) return 'returned nothing';
  return `returned a ${Array.isArray(value) ? 'list' : typeof value}`;
}
