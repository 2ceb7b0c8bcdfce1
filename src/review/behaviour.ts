import { type Difference, differences, same, showPath, showValue } from '../schema/json.js';
import type { Finding } from '../schema/review.js';
import type { ToolCall, Trace } from '../schema/trace.js';
import { clip } from '../text/phrases.js';

export type Row = Finding['differences'][number];

export interface CallChange {
  /** Completes "head …". */
  summary: string;
  rows: Row[];
}

const LONGEST_VALUE = 240;
const MOST_ARGUMENTS = 3;

/** Where the two sides left their worlds different, shallowest first. */
export function worldDifferences(base: Trace, head: Trace): Row[] {
  const places = new Map<string, Difference>();
  for (const { path, before, after } of base.world_changes) {
    places.set(JSON.stringify(path), { path, before: after, after: before });
  }
  for (const { path, before, after } of head.world_changes) {
    const key = JSON.stringify(path);
    places.set(key, { path, before, ...places.get(key), after });
  }
  return [...places.values()]
    .flatMap(({ path, before, after }) => differences(before, after, path))
    .sort((one, other) => one.path.length - other.path.length)
    .map(({ path, before, after }) => row(showPath(path), showValue(before), showValue(after)));
}

/** The first call that differs among those that `matter`. */
export function callChange(
  base: Trace,
  head: Trace,
  matters: (call: ToolCall) => boolean,
): CallChange | undefined {
  const [baseCalls, headCalls] = [base.tool_calls.filter(matters), head.tool_calls.filter(matters)];
  const [dropped, added] = [withoutTwins(baseCalls, headCalls), withoutTwins(headCalls, baseCalls)];
  const [was] = dropped;
  const is = added.find(({ name }) => name === was?.name) ?? added[0];
  const whole = (one?: ToolCall, other?: ToolCall) => [row('call', showCall(one), showCall(other))];

  if (was && is?.name === was.name) {
    const rows = differences(was.args, is.args, [was.name])
      .slice(0, MOST_ARGUMENTS)
      .map(({ path, before, after }) =>
        row(`argument ${showPath(path)}`, showValue(before), showValue(after)),
      );
    return { summary: `calls ${was.name} with different arguments`, rows };
  }
  if (was && is)
    return { summary: `calls ${is.name} instead of ${was.name}`, rows: whole(was, is) };
  if (is) {
    const again = baseCalls.some(({ name }) => name === is.name);
    return {
      summary: again ? `makes an extra call of ${is.name}` : `now calls ${is.name}`,
      rows: whole(undefined, is),
    };
  }
  if (was) {
    if (headCalls.some(({ name }) => name === was.name))
      return { summary: `leaves out a call of ${was.name}`, rows: whole(was) };
    const attempt = head.tool_calls.findLast(({ name }) => name === was.name);
    return {
      summary: attempt ? `calls ${was.name} to no effect` : `no longer calls ${was.name}`,
      rows: whole(was, attempt),
    };
  }
  const moved = baseCalls.findIndex((call, index) => !isTwin(call, headCalls[index]));
  if (moved < 0) return undefined;
  return {
    summary: 'makes the same calls in another order',
    rows: whole(baseCalls[moved], headCalls[moved]),
  };
}

export function row(what: string, base: string, head: string): Row {
  return {
    what: clip(what, LONGEST_VALUE),
    base: clip(base, LONGEST_VALUE),
    head: clip(head, LONGEST_VALUE),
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

function isTwin(call: ToolCall, other: ToolCall | undefined): boolean {
  return call.name === other?.name && same(call.args, other.args);
}

function showCall(call: ToolCall | undefined): string {
  if (!call) return 'none';
  const shown = `${call.name}(${showValue(call.args)})`;
  // The error is the point, so the arguments give way to it.
  return call.succeeded ? shown : `${clip(shown, LONGEST_VALUE / 2)} → ${showValue(call.response)}`;
}
