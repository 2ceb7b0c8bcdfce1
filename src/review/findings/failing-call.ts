// Finds the tool call that a failed check is about. The HTML report runs this in the browser too.
import { isSameTool } from '../../host/tool-names.js';
import { showValue } from '../../schema/json/json.js';
import type { CheckResult, ToolCall, Trace } from '../../schema/trace.js';
import type { SideName } from '../../schema/trial.js';
import { callsMissingFrom } from './call-change.js';

export interface FailingCall {
  call: ToolCall;
  /** `base` for a required call that head left out. */
  side: SideName;
}

/**
 * A trace does not record which call failed a check. But the check's reason names the tool and
 * quotes the arguments that it looks for, so this picks the call that matches those best.
 */
export function findFailingCall(
  check: CheckResult,
  base: Trace | undefined,
  head: Trace,
): FailingCall | undefined {
  if (check.type !== 'tool_not_called' && check.type !== 'tool_called') return undefined;
  const { reason = '' } = check;
  const basePassed = base?.checks[head.checks.indexOf(check)]?.result === 'pass';
  const baseCalls = basePassed ? base.tool_calls : [];
  const tool = reason
    .split(/[\s,]+/)
    .find((word) => [...head.tool_calls, ...baseCalls].some(({ name }) => isSameTool(name, word)));
  if (tool === undefined) return undefined;

  const callsOfTool = (calls: ToolCall[]) => calls.filter(({ name }) => isSameTool(name, tool));
  const [onBase, onHead] = [callsOfTool(baseCalls), callsOfTool(head.tool_calls)];
  const quoted = new Set(wordsIn(reason));
  const closest = (side: SideName, calls: ToolCall[]) => {
    const score = ({ args }: ToolCall) =>
      new Set(wordsIn(showValue(args))).intersection(quoted).size;
    // Of equal matches take the last, since that is the one that exceeds a limit on their number.
    const call = calls.toSorted((one, other) => score(one) - score(other)).at(-1);
    return call && { call, side };
  };
  return (
    closest('head', callsMissingFrom(onBase, onHead)) ??
    closest('base', check.type === 'tool_called' ? callsMissingFrom(onHead, onBase) : []) ??
    closest('head', onHead)
  );
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+/gu) ?? [];
}
