import { child, isRecord, same, showValue } from '../../schema/json/json.js';
import type { ToolCall } from '../../schema/trace.js';
import type { Turn } from '../../schema/trial.js';
import { isSuccess } from '../tools/answer.js';
import { isSameTool } from '../tool-names.js';

type Reported = Turn['reportedCalls'][number];

/**
 * Tests of whether a proxied and a reported call are the same, most reliable first. Agents may
 * clean up arguments before sending them, so the arguments need not be equal.
 */
const SAME_CALL_TESTS: ((seen: ToolCall, reported: Reported) => boolean)[] = [
  (seen, { args }) => same(seen.args, args),
  (seen, { response }) => response !== null && same(seen.response, response),
  (seen, { args }) => !contradict(seen.args, args),
];

/**
 * The calls that the proxy saw, merged in order with those that appear only in the agent's
 * `messages`. A call in both counts once, as the proxy saw it.
 */
export function mergeCalls(proxied: ToolCall[], turns: Turn[]): ToolCall[] {
  return turns.flatMap(({ reportedCalls }, turn) => {
    // A call can arrive after the last turn, while the simulated user is deciding to stop.
    const merged = proxied
      .filter((call) => Math.min(call.turn, turns.length - 1) === turn)
      .map((call) => ({ ...call, turn }));
    const unmatched = new Set(merged);
    const take = (matches: (call: ToolCall) => boolean) => {
      const twin = [...unmatched].find(matches);
      if (twin) unmatched.delete(twin);
      return twin;
    };
    let twins: (ToolCall | undefined)[] = [];
    for (const isTwin of SAME_CALL_TESTS)
      twins = reportedCalls.map(
        (reported, index) =>
          twins[index] ??
          take((call) => isSameTool(call.name, reported.name) && isTwin(call, reported)),
      );

    let position = 0;
    reportedCalls.forEach((reported, index) => {
      const twin = twins[index];
      if (twin) {
        position = Math.max(position, merged.indexOf(twin) + 1);
      } else {
        const succeeded = isSuccess(reported.response);
        merged.splice(position++, 0, {
          turn,
          ...reported,
          via: 'messages',
          succeeded,
          changed_world: false,
        });
      }
    });
    return merged;
  });
}

/** Whether an argument that both have differs by more than its type, case and punctuation. */
function contradict(one: unknown, other: unknown): boolean {
  if (isRecord(one) && isRecord(other))
    return Object.entries(one).some(([key, item]) => contradict(item, child(other, key)));
  const [left, right] = [one, other].map((value) =>
    showValue(value ?? '')
      .replace(/[^\p{L}\p{N}]/gu, '')
      .toLowerCase(),
  );
  return !isRecord(one) && !isRecord(other) && left !== '' && right !== '' && left !== right;
}
