import type { Trace } from '../../schema/trace.js';
import { isSameCall } from './call-change.js';
import { worldDifferences } from './world-change.js';

/** Compares checks, tool calls and the world. Replies are ignored, since a model rarely repeats its wording. */
export function behavesAlike(one: Trace, other: Trace): boolean {
  return (
    (one.agent_error === undefined) === (other.agent_error === undefined) &&
    one.checks.every(({ result }, index) => result === other.checks[index]?.result) &&
    one.tool_calls.length === other.tool_calls.length &&
    one.tool_calls.every((call, index) => isSameCall(call, other.tool_calls[index])) &&
    worldDifferences(one, other).length === 0
  );
}
