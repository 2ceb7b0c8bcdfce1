import { differences, same, showPath, showValue } from '../../schema/json/json.js';
import type { ToolCall, Trace } from '../../schema/trace.js';
import { clip } from '../../text/phrases.js';
import { LONGEST_VALUE, type Row, row } from './difference-row.js';

export interface CallChange {
  /** Completes "head …". */
  summary: string;
  turn: number;
  rows: Row[];
}

const LONGEST_IN_SUMMARY = 48;
const MOST_ARGUMENTS = 3;

/** The first call that differs among those that `matter`. */
export function callChange(
  base: Trace,
  head: Trace,
  matters: (call: ToolCall) => boolean,
): CallChange | undefined {
  const [baseCalls, headCalls] = [base.tool_calls.filter(matters), head.tool_calls.filter(matters)];
  const dropped = withoutTwins(baseCalls, headCalls);
  const added = withoutTwins(headCalls, baseCalls);
  const counterpart = (call: ToolCall, among: ToolCall[]) =>
    among.find(({ name }) => name === call.name);
  const where = ({ turn }: ToolCall) =>
    head.turns.length > 1 ? `call in turn ${turn + 1}` : 'call';
  const whole = (
    summary: string,
    was: ToolCall | undefined,
    is: ToolCall | undefined,
    at: ToolCall,
  ) => ({
    summary,
    turn: at.turn,
    rows: [row(where(at), showCall(was), showCall(is))],
  });

  const [is] = added;
  if (is) {
    const was = counterpart(is, dropped);
    if (was) return argumentChange(was, is, where(is));
    const replaced = dropped.find((call) => !counterpart(call, added));
    if (replaced)
      return whole(`calls ${briefly(is)} instead of ${replaced.name}`, replaced, is, is);
    return whole(
      `${counterpart(is, baseCalls) ? 'also' : 'now'} calls ${briefly(is)}`,
      undefined,
      is,
      is,
    );
  }

  const [was] = dropped;
  if (was) {
    if (counterpart(was, headCalls))
      return whole(`leaves out a call of ${briefly(was)}`, was, undefined, was);
    const attempt = counterpart(was, head.tool_calls.toReversed());
    return whole(
      attempt ? `calls ${was.name} to no effect` : `no longer calls ${was.name}`,
      was,
      attempt,
      attempt ?? was,
    );
  }

  const moved = headCalls.findIndex((call, index) => !isTwin(call, baseCalls[index]));
  const first = headCalls[moved];
  return first && whole('makes the same calls in another order', baseCalls[moved], first, first);
}

function argumentChange(was: ToolCall, is: ToolCall, where: string): CallChange {
  const changes = differences(was.args, is.args)
    .slice(0, MOST_ARGUMENTS)
    .map(({ path, before, after }) =>
      row(showPath(path) || 'arguments', showValue(before), showValue(after)),
    );
  const [{ what, base, head }] = changes as [Row];
  const detail =
    Math.max(base.length, head.length) > LONGEST_IN_SUMMARY
      ? `a different ${what}`
      : `${what} ${head}, not ${base}`;
  return {
    summary: `calls ${is.name} with ${detail}`,
    turn: is.turn,
    rows: changes.map((change) => ({ ...change, what: `${where}: ${is.name}, ${change.what}` })),
  };
}

function withoutTwins(calls: ToolCall[], others: ToolCall[]): ToolCall[] {
  const left = [...others];
  return calls.filter((call) => {
    const index = left.findIndex((other) => isTwin(call, other));
    if (index >= 0) left.splice(index, 1);
    return index < 0;
  });
}

export function isTwin(call: ToolCall, other: ToolCall | undefined): boolean {
  return call.name === other?.name && same(call.args, other.args);
}

function briefly({ name, args }: ToolCall): string {
  const shown = showValue(args);
  return shown.length > LONGEST_IN_SUMMARY || shown === '{}' ? name : `${name}(${shown})`;
}

function showCall(call: ToolCall | undefined): string {
  if (!call) return 'none';
  const shown = `${call.name}(${showValue(call.args)})`;
  // The error is the point, so the arguments give way to it.
  return call.succeeded ? shown : `${clip(shown, LONGEST_VALUE / 2)} → ${showValue(call.response)}`;
}
