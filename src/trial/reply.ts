import * as z from 'zod';
import { child, isRecord, nestsDeeperThan, parseJson } from '../schema/json.js';
import { LIMITS } from '../schema/limits.js';
import type { Turn } from '../schema/trial.js';

const call = z.object({ name: z.string(), arguments: z.unknown().optional() });

const messagesSchema = z.array(
  z.object({
    role: z.string(),
    content: z.unknown().optional(),
    tool_call_id: z.unknown().optional(),
    tool_calls: z
      .array(
        z.union([
          call.extend({ id: z.unknown().optional() }),
          z
            .object({ id: z.unknown().optional(), function: call })
            .transform(({ id, function: nested }) => ({ id, ...nested })),
        ]),
      )
      .nullish(),
  }),
);

type Messages = z.infer<typeof messagesSchema>;

export type ReadReply =
  | (Pick<Turn, 'reportedCalls' | 'metadata' | 'tokens'> & { reply: string; warning?: string })
  /** Completes "the agent …". */
  | { problem: string };

export function readReply(value: unknown, userTurn: string): ReadReply {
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
  const messages = messagesSchema.safeParse(child(value, 'messages') ?? []);
  return {
    reply,
    reportedCalls: messages.success ? callsIn(messages.data, userTurn) : [],
    metadata: isRecord(metadata) ? metadata : undefined,
    tokens: counts.length > 0 ? counts.reduce((total, amount) => total + amount) : undefined,
    warning: messages.success
      ? undefined
      : 'The agent\'s "messages" were ignored. They must be a list of { role, content, tool_calls }.',
  };
}

function describe(value: unknown, reply: unknown): string {
  if (typeof reply === 'string') return 'gave an empty answer';
  if (isRecord(value)) return 'returned an object with no text in final_response';
  if (value === undefined || value === null) return 'returned nothing';
  return `returned a ${Array.isArray(value) ? 'list' : typeof value}`;
}

/** Some agents return the whole history, in which this turn follows the user's last message. */
function callsIn(messages: Messages, userTurn: string): Turn['reportedCalls'] {
  const start = messages.findLastIndex(
    ({ role, content }) => role === 'user' && content === userTurn,
  );
  const rows = messages.slice(start + 1);
  return rows.flatMap((row, index) =>
    (row.tool_calls ?? []).map(({ id, name, arguments: args }) => {
      const result = rows.find(
        (later, at) => at > index && later.role === 'tool' && later.tool_call_id === id,
      );
      return { name, args: unpack(args) ?? {}, response: unpack(result?.content) ?? null };
    }),
  );
}

function unpack(value: unknown): unknown {
  return typeof value === 'string' ? (parseJson(value) ?? value) : value;
}
