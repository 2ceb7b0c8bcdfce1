import { child, isList, isRecord, nestsDeeperThan } from '../schema/json.js';
import { LIMITS, OVER_CALL_LIMIT } from '../schema/limits.js';
import type { Turn } from '../schema/trial.js';
import { reportedCalls } from './reported-calls.js';

export type ReadReply =
  | (Pick<Turn, 'reportedCalls' | 'metadata' | 'tokens'> & { reply: string; warning?: string })
  /** Completes "the agent …". */
  | { problem: string };

/** `userTurns` end with the one that is answered. */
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
  const messages = child(value, 'messages') ?? [];
  const inMessages = isList(messages) ? reportedCalls(messages, userTurns) : [];
  const calls =
    inMessages.length > 0
      ? inMessages
      : reportedCalls([{ tool_calls: child(value, 'tool_calls') }], userTurns);
  if (calls.length > LIMITS.toolCalls) return { problem: OVER_CALL_LIMIT };
  return {
    reply,
    reportedCalls: calls,
    metadata: isRecord(metadata) ? metadata : undefined,
    tokens: counts.length > 0 ? counts.reduce((total, amount) => total + amount) : undefined,
    warning:
      isList(messages) && messages.every(isRecord)
        ? undefined
        : 'Some of the agent\'s "messages" were ignored. They must be a list of { role, content, tool_calls }.',
  };
}

function describe(value: unknown, reply: unknown): string {
  if (typeof reply === 'string') return 'gave an empty answer';
  if (isRecord(value)) return 'returned an object with no text in final_response';
  if (value === undefined || value === null) return 'returned nothing';
  return `returned a ${Array.isArray(value) ? 'list' : typeof value}`;
}
