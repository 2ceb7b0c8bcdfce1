import { differences, type Path, same, showPath, showValue, valueAt } from '../schema/json.js';
import type { Finding } from '../schema/review.js';
import type { ToolCall, Trace } from '../schema/trace.js';
import type { SideName } from '../schema/trial.js';
import { clip } from '../text/phrases.js';

export type Row = Finding['differences'][number];

export interface CallChange {
  /** Completes "head …". */
  summary: string;
  turn: number;
  rows: Row[];
}

const LONGEST_VALUE = 240;
const LONGEST_IN_SUMMARY = 48;
const MOST_ARGUMENTS = 3;

/** Wording alone is no change: a model rarely says the same thing twice. */
export function behavesAlike(one: Trace, other: Trace): boolean {
  return (
    (one.agent_error === undefined) === (other.agent_error === undefined) &&
    one.checks.every(({ result }, index) => result === other.checks[index]?.result) &&
    one.tool_calls.length === other.tool_calls.length &&
    one.tool_calls.every((call, index) => isTwin(call, other.tool_calls[index])) &&
    worldDifferences(one, other).length === 0
  );
}

type Changes = Trace['world_changes'];

/** A part of the world that a side changed, with what it held at the start and holds on each side. */
export interface Place {
  path: Path;
  start: unknown;
  base: unknown;
  head: unknown;
  differs: boolean;
}

export function worldPlaces(base: Changes, head: Changes): Place[] {
  const changes = [
    ...base.map((change) => ({ ...change, side: 'base' as const })),
    ...head.map((change) => ({ ...change, side: 'head' as const })),
  ].sort((one, other) => one.path.length - other.path.length);
  const places = new Map<string, Omit<Place, 'differs'>>();
  for (const { path, before, after, side } of changes) {
    // One side may change a field of what the other replaces or removes whole.
    const place = path
      .map((_, depth) => places.get(JSON.stringify(path.slice(0, depth + 1))))
      .find(Boolean);
    if (place) amend(place, side, path.slice(place.path.length), after);
    else
      places.set(JSON.stringify(path), {
        path,
        start: before,
        base: before,
        head: before,
        [side]: after,
      });
  }
  return [...places.values()].map((place) => ({
    ...place,
    differs: !same(place.base, place.head),
  }));
}

function amend(place: Omit<Place, 'differs'>, side: SideName, path: Path, value: unknown): void {
  const key = path.at(-1);
  if (key === undefined) {
    place[side] = value;
    return;
  }
  if (place[side] === place.start) place[side] = structuredClone(place.start);
  Reflect.defineProperty(Object(valueAt(place[side], path.slice(0, -1))) as object, key, {
    value,
    enumerable: true,
  });
}

/** Where the two sides left their worlds different, shallowest first. */
export function worldDifferences(base: Trace, head: Trace): Row[] {
  return worldPlaces(base.world_changes, head.world_changes)
    .flatMap((place) => differences(place.base, place.head, place.path))
    .sort((one, other) => one.path.length - other.path.length)
    .map(({ path, before, after }) =>
      row(`world: ${showPath(path)}`, showValue(before), showValue(after)),
    );
}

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

export function row(what: string, base: string, head: string): Row {
  return {
    what: clip(what, LONGEST_VALUE),
    base: clip(base, LONGEST_VALUE),
    head: clip(head, LONGEST_VALUE),
  };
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

function isTwin(call: ToolCall, other: ToolCall | undefined): boolean {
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
