import { child, same } from '../schema/json.js';
import { LIMITS } from '../schema/limits.js';
import type { Turn } from '../schema/trial.js';
import { argumentsOf, callIdOf, isUserSaying, partsOf, responseOf } from './transcript.js';

type Call = Turn['reportedCalls'][number];

/** The tool calls in an agent's own transcript, up to the first that is over the limit. */
export function reportedCalls(rows: unknown[], userTurns: string[]): Call[] {
  const messages = rows.map((row) => partsOf(row));
  // Some agents return the whole history. One that retries says this turn's words more often than the user did.
  const said = userTurns.at(-1) ?? '';
  const start =
    messages
      .flatMap((parts, index) => (isUserSaying(parts, said) ? index : []))
      .slice(0, userTurns.filter((turn) => turn === said).length)
      .at(-1) ?? -1;
  const calls: Call[] = [];
  const byId = new Map<unknown, Call>();

  for (const parts of messages.slice(start + 1)) {
    const inMessage: { call: Call; id: unknown; holder: unknown }[] = [];
    for (const { fields, holder, tool: name } of parts) {
      if (calls.length > LIMITS.toolCalls) return calls;
      if (name === undefined) {
        const answered = byId.get(callIdOf(fields));
        if (answered) answered.response = responseOf(fields);
        continue;
      }
      const id = callIdOf(fields) ?? child(fields, 'id');
      const call = { name, args: argumentsOf(fields), response: responseOf(fields) };
      // LangChain repeats a provider's own blocks, whose arguments may be missing, under tool_calls.
      const twin = inMessage.find(
        (other) =>
          other.holder !== holder &&
          other.call.name === name &&
          (id && other.id ? id === other.id : same(other.call.args, call.args)),
      )?.call;
      if (twin) twin.args = call.args;
      else {
        calls.push(call);
        inMessage.push({ call, id, holder });
      }
      if (id !== undefined) byId.set(id, twin ?? call);
    }
  }
  return calls;
}
