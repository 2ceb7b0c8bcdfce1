// Helpers to read, compare and print JSON values.
import { orNothing } from '../../text/or-nothing.js';
import { byText } from '../../text/order.js';
import { isNumeric, isWrittenBigInt, readJson, writeJson } from './integers.js';
import { LIMITS } from '../limits.js';

export type Path = readonly (string | number)[];

/** One place where two values differ. A side that has nothing there is left out. */
export interface Difference {
  path: (string | number)[];
  before?: unknown;
  after?: unknown;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is unknown[] {
  return Array.isArray(value);
}

/** The own property `key` of `parent`. Inherited properties are ignored. */
export function child(parent: unknown, key: string | number): unknown {
  if (typeof parent !== 'object' || parent === null || !Object.hasOwn(parent, key)) {
    return undefined;
  }
  return (parent as Record<string | number, unknown>)[key];
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce(child, root);
}

export function parseJson(text: string): unknown {
  return orNothing(() => readJson(text));
}

/** Parses `text` as JSON. Returns the text itself if it is not JSON or nests too deeply. */
export function jsonOrText(text: string): unknown {
  const parsed = parseJson(text);
  return parsed === undefined || nestsDeeperThan(LIMITS.nesting, parsed) ? text : parsed;
}

/** A deep copy made by a round trip through JSON. */
export function toJson(value: unknown): unknown {
  // Wrapped in a list so that a value with no JSON form, such as undefined, becomes null.
  return (readJson(writeJson([value])) as unknown[])[0];
}

/** A deep diff. Subtrees that are the same object are skipped, which keeps diffing worlds cheap. */
export function differences(before: unknown, after: unknown, path: Path = []): Difference[] {
  if (before === after) return [];
  if (before instanceof Date || after instanceof Date) {
    return differences(toJson(before), toJson(after), path);
  }
  let keys: (string | number)[];
  if (isList(before) && isList(after)) {
    keys = [...(before.length > after.length ? before : after).keys()];
  } else if (isRecord(before) && isRecord(after)) {
    keys = changedKeys(before, after);
  } else {
    return isSameScalar(before, after) ? [] : [{ path: [...path], before, after }];
  }
  const found: Difference[] = [];
  for (const key of keys) {
    const [left, right] = [child(before, key), child(after, key)];
    if (left !== right)
      for (const each of differences(left, right, [...path, key])) found.push(each);
  }
  return found;
}

/** The keys whose values differ. Tuned for a world's table, where one key in thousands changes. */
function changedKeys(before: Record<string, unknown>, after: Record<string, unknown>): string[] {
  const [old, current] = [Object.keys(before), Object.keys(after)];
  const changed = old.filter((key) => before[key] !== after[key]);
  const isSameShape =
    old.length === current.length && old.every((key, index) => key === current[index]);
  return isSameShape
    ? changed
    : changed.concat(current.filter((key) => !Object.hasOwn(before, key)));
}

export function same(left: unknown, right: unknown): boolean {
  if (typeof left !== 'object' && typeof right !== 'object')
    return left === right || isSameScalar(left, right);
  return differences(left, right).length === 0;
}

/** A handler's arithmetic can leave a BigInt where JSON would give a number. */
function isSameScalar(left: unknown, right: unknown): boolean {
  return isNumeric(left) && isNumeric(right)
    ? String(left) === String(right)
    : Object.is(left, right);
}

/** JSON that is the same for any order of its keys. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    isRecord(item) && !isWrittenBigInt(item)
      ? Object.fromEntries(Object.entries(item).sort(byText(([key]) => key)))
      : item,
  );
}

/** Where `actual` departs from `subset`. Extra keys are fine; lists match item by item. */
export function mismatches(subset: unknown, actual: unknown, path: Path = []): Difference[] {
  if (isRecord(subset) && isRecord(actual)) {
    return Object.entries(subset).flatMap(([key, wanted]) =>
      mismatches(wanted, child(actual, key), [...path, key]),
    );
  }
  if (isList(subset) && isList(actual) && subset.length === actual.length) {
    return subset.flatMap((wanted, index) => mismatches(wanted, actual[index], [...path, index]));
  }
  return subset === actual ? [] : [{ path: [...path], before: subset, after: actual }];
}

export function nestsDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => nestsDeeperThan(depth - 1, item));
}

export function showPath(path: Path): string {
  return path
    .map((key, index) => (typeof key === 'number' ? `[${key}]` : index === 0 ? key : `.${key}`))
    .join('');
}

export function showValue(value: unknown): string {
  return value === undefined ? 'absent' : writeJson(value);
}
