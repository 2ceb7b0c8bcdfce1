import { same } from '../schema/json.js';
import type { ToolCall } from '../schema/trace.js';
import type { Turn } from '../schema/trial.js';
import { isSuccess } from './answer.js';

/**
 * The calls that the proxy saw, with those that only the agent's `messages` show put in their
 * places. A call that both know counts once, as the proxy saw it.
 */
export function mergeCalls(proxied: ToolCall[], turns: Turn[]): ToolCall[] {
  return turns.flatMap(({ reportedCalls }, turn) => {
    // A call may come in while the user decides against another turn.
    const merged = proxied
      .filter((call) => Math.min(call.turn, turns.length - 1) === turn)
      .map((call) => ({ ...call, turn }));
    const unmatched = new Set(merged);
    const take = (matches: (call: ToolCall) => boolean) => {
      const twin = [...unmatched].find(matches);
      if (twin) unmatched.delete(twin);
      return twin;
    };
    // Agents tidy arguments on their way to the proxy, so the name alone is the second choice.
    const exact = reportedCalls.map(({ name, args }) =>
      take((call) => call.name === name && same(call.args, args)),
    );
    const twins = reportedCalls.map(
      ({ name }, index) => exact[index] ?? take((call) => call.name === name),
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
