// The validator cannot handle BigInts. This replaces them with numbers that stay distinct and keep
// their order.
import { compareNumbers, isHuge, isNumeric, type Numeric } from '../../schema/json/integers.js';
import { isList, isRecord } from '../../schema/json/json.js';

export function holdsBigInt(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'bigint';
  return Object.values(value).some(holdsBigInt);
}

/** `restore` puts the real numbers back into a message. */
export function withStandIns<Values>(values: Values): {
  values: Values;
  restore: (message: string) => string;
} {
  const huge = new Map<string, Numeric>();
  mapNumbers(values, (each) => isHuge(each) && huge.set(String(each), each));

  const standIns = new Map<string, number>();
  const originals = new Map<string, string>();
  let last = -Infinity;
  for (const each of [...huge.values()].sort(compareNumbers)) {
    const rounded = Math.min(Math.max(Number(each), -Number.MAX_VALUE), Number.MAX_VALUE);
    last = rounded > last ? rounded : last + Math.abs(last) * Number.EPSILON;
    standIns.set(String(each), last);
    originals.set(String(last), String(each));
  }
  return {
    values: mapNumbers(values, (each) => standIns.get(String(each)) ?? Number(each)) as Values,
    restore: (message) =>
      message.replace(/-?\d+(\.\d+)?(e\+\d+)?/g, (shown) => originals.get(shown) ?? shown),
  };
}

function mapNumbers(value: unknown, change: (number: Numeric) => unknown): unknown {
  if (isNumeric(value)) return change(value);
  if (isList(value)) return value.map((item) => mapNumbers(item, change));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapNumbers(item, change)]),
  );
}
