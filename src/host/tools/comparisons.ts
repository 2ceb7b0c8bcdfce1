import { compareNumbers, isNumeric } from '../../schema/json/integers.js';
import { isList, same } from '../../schema/json/json.js';
import type { Condition } from '../../schema/config/ledger.js';

export function holds(actual: unknown, cmp: Condition['cmp'], wanted: unknown): boolean {
  const order = () =>
    (isNumeric(actual) ? isNumeric(wanted) : typeof actual === typeof wanted && actual !== null)
      ? compareValues(actual, wanted)
      : NaN;
  const asTexts = (test: (text: string, other: string) => boolean) =>
    typeof actual === 'string' &&
    typeof wanted === 'string' &&
    test(actual.toLowerCase(), wanted.toLowerCase());
  switch (cmp) {
    case 'eq':
      return same(actual, wanted);
    case 'ne':
    case 'neq':
      return !same(actual, wanted);
    case 'lt':
      return order() < 0;
    case 'lte':
      return order() <= 0;
    case 'gt':
      return order() > 0;
    case 'gte':
      return order() >= 0;
    case 'in':
      return isList(wanted) && wanted.some((item) => same(actual, item));
    case 'icontains':
      return asTexts((text, part) => text.includes(part));
    case 'ilike':
      return asTexts(isLike);
  }
}

/** Numbers by size, and the rest by their text. Null sorts last. */
export function compareValues(one: unknown, other: unknown): number {
  if (one === null || other === null) return Number(one === null) - Number(other === null);
  if (isNumeric(one) && isNumeric(other)) return compareNumbers(one, other);
  const [left, right] = [one, other].map((value) =>
    typeof value === 'string' ? value : JSON.stringify(value),
  ) as [string, string];
  return left < right ? -1 : Number(left > right);
}

/**
 * SQL's ILIKE. It matches piece by piece, because the agent writes the pattern, and a single regex
 * could backtrack forever.
 */
function isLike(text: string, pattern: string): boolean {
  const pieces = pattern.split('%');
  let position = 0;
  return pieces.every((piece, index) => {
    const source = piece.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replaceAll('_', '.');
    const search = new RegExp(
      index === pieces.length - 1 ? `${source}$` : source,
      index === 0 ? 'suy' : 'sug',
    );
    search.lastIndex = position;
    const found = search.test(text);
    position = search.lastIndex;
    return found;
  });
}
