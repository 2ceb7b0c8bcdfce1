// Describes how head's tool calls differ from base's.
import { differences, same, showPath, showValue } from '../../schema/json/json.js';
import type { ToolCall, Trace } from '../../schema/trace.js';
import { clip } from '../../text/phrases.js';
import { LONGEST_VALUE, type Row, row } from './difference-row.js';

export interface CallChange {
  /** Completes "head …". */
  summary: string;
  /** The summary without argument values, which other scenarios may share. */
  pattern: string;
  turn: number;
  rows: Row[];
}

const LONGEST_IN_SUMMARY = 48;
const MOST_ARGUMENTS = 3;

/** Describes one differing call among those that pass `matters`: `preferred` if it differs, or else the first. */
export function callChange(
  base: Trace,
  head: Trace,
  matters: (call: ToolCall) => boolean,
  preferred?: ToolCall,
): CallChange | undefined {
  const [baseCalls, headCalls] = [base.tool_calls.filter(matters), head.tool_calls.filter(matters)];
  const dropped = callsMissingFrom(headCalls, baseCalls);
  const added = callsMissingFrom(baseCalls, headCalls);
  const counterpart = (call: ToolCall, among: ToolCall[]) =>
    among.find(({ name }) => name === call.name);
  const where = ({ turn }: ToolCall) =>
    head.turns.length > 1 ? `call in turn ${turn + 1}` : 'call';
  const wholeCall = (
    say: (call: string) => string,
    was: ToolCall | undefined,
    is: ToolCall | undefined,
    subject: ToolCall,
  ) => ({
    summary: say(briefly(subject)),
    pattern: say(subject.name),
    turn: subject.turn,
    rows: [row(where(subject), showCall(was), showCall(is))],
  });

  const is = added.find((call) => call === preferred) ?? added[0];
  if (is) {
    const was = counterpart(is, dropped);
    if (was) return argumentChange(was, is, where(is));
    const replaced = dropped.find((call) => !counterpart(call, added));
    if (replaced)
      return wholeCall((call) => `calls ${call} instead of ${replaced.name}`, replaced, is, is);
    const adverb = counterpart(is, baseCalls) ? 'also' : 'now';
    return wholeCall((call) => `${adverb} calls ${call}`, undefined, is, is);
  }

  const was = dropped.find((call) => call === preferred) ?? dropped[0];
  if (was) {
    if (counterpart(was, headCalls))
      return wholeCall((call) => `leaves out a call of ${call}`, was, undefined, was);
    const attempt = counterpart(was, head.tool_calls.toReversed());
    const summary = attempt ? `calls ${was.name} to no effect` : `no longer calls ${was.name}`;
    return wholeCall(() => summary, was, attempt, attempt ?? was);
  }

  const moved = headCalls.findIndex((call, index) => !isSameCall(call, baseCalls[index]));
  const first = headCalls[moved];
  return (
    first &&
    wholeCall(() => 'makes the same calls in another order', baseCalls[moved], first, first)
  );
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
    pattern: `calls ${is.name} with a different ${what}`,
    turn: is.turn,
    rows: changes.map((change) => ({ ...change, what: `${where}: ${is.name}, ${change.what}` })),
  };
}

/** The `calls` that have no equal in `others`. Each of `others` matches only once. */
export function callsMissingFrom(others: ToolCall[], calls: ToolCall[]): ToolCall[] {
  const left = [...others];
  return calls.filter((call) => {
    const index = left.findIndex((other) => isSameCall(call, other));
    if (index >= 0) left.splice(index, 1);
    return index < 0;
  });
}

export function isSameCall(call: ToolCall, other: ToolCall | undefined): boolean {
  return call.name === other?.name && same(call.args, other.args);
}

function briefly({ name, args }: ToolCall): string {
  const shown = showValue(args);
  return shown.length > LONGEST_IN_SUMMARY || shown === '{}' ? name : `${name}(${shown})`;
}

function showCall(call: ToolCall | undefined): string {
  if (!call) return 'none';
  const shown = `${call.name}(${showValue(call.args)})`;
  // Shorten the arguments of a failed call, so that its error still fits.
  return call.succeeded ? shown : `${clip(shown, LONGEST_VALUE / 2)} → ${showValue(call.response)}`;
}
