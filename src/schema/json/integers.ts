// JSON that keeps every digit. An integer that a number would round is held as a BigInt, and every
// other stays a number, so each has one form and `===` compares them.

/** The parts of ES2026 that TypeScript's library does not have yet. */
const json = JSON as JSON & {
  rawJSON(text: string): unknown;
  isRawJSON(value: unknown): boolean;
};
const bigIntPrototype = BigInt.prototype as { toJSON?: unknown };

/** Converting a longer one would be slow enough to stall a process. Python has the same limit. */
const INTEGER = /^(-?\d{1,4300})(\.0+)?$/;

/**
 * More digits than a number is sure to hold, which are no part of a word or a fraction. V8 finds
 * them many times faster when each digit is written out than by `\d{16}`.
 */
const LONG_NUMBER = new RegExp(String.raw`${'\\d'.repeat(16)}(?<![\w."]\d{16})`);

export type Numeric = number | bigint;

export function isNumeric(value: unknown): value is Numeric {
  return typeof value === 'number' || typeof value === 'bigint';
}

export function isInteger(value: unknown): boolean {
  return typeof value === 'bigint' || Number.isInteger(value);
}

/** Whether it is beyond the range in which a number holds every integer. */
export function isHuge(value: unknown): value is Numeric {
  return isNumeric(value) && Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER;
}

/** As `Number(text)`, but a BigInt where that would change a digit of an integer. */
export function readNumber(text: string): Numeric {
  const number = Number(text);
  const digits = isHuge(number) ? INTEGER.exec(text)?.[1] : undefined;
  if (digits === undefined || digits === String(number)) return number;
  letJsonWriteBigInts();
  return BigInt(digits);
}

/** Goes by the digits that JSON shows, which for a huge number differ from its value in binary. */
export function compareNumbers(one: Numeric, other: Numeric): number {
  const shown = (value: Numeric) =>
    isHuge(value) && INTEGER.test(String(value)) ? BigInt(String(value)) : value;
  const [left, right] = [shown(one), shown(other)];
  return left < right ? -1 : Number(left > right);
}

/** As `JSON.parse`. */
export function readJson(text: string): unknown {
  if (!LONG_NUMBER.test(text)) return JSON.parse(text);
  // An older browser gives a reviver no source.
  return JSON.parse(text, (_, value: unknown, context?: { source?: string }) =>
    isHuge(value) && context?.source !== undefined ? readNumber(context.source) : value,
  );
}

/** As `JSON.stringify`, whatever repo code in this process has made of `BigInt.prototype.toJSON`. */
export function writeJson(value: unknown): string {
  if ((bigIntPrototype.toJSON ?? asDigits) === asDigits) {
    try {
      return JSON.stringify(value);
    } catch {
      // It may hold a BigInt. Any other fault is thrown again below.
    }
  }
  return JSON.stringify(value, function (this: Record<string, unknown>, key, item: unknown) {
    const original = this[key];
    return typeof original === 'bigint' ? asDigits.call(original) : item;
  });
}

/** Whether this is what a replacer of `JSON.stringify` is given for a BigInt. */
export function isWrittenBigInt(value: unknown): boolean {
  return 'isRawJSON' in JSON && json.isRawJSON(value);
}

/**
 * `JSON.stringify` throws on a BigInt, and agents, handlers and libraries all call it on what we
 * give them. So our own processes call this as they start, and an agent's once it reads one.
 */
export function letJsonWriteBigInts(): void {
  if (bigIntPrototype.toJSON !== undefined) return;
  Object.defineProperty(bigIntPrototype, 'toJSON', {
    value: asDigits,
    writable: true,
    configurable: true,
  });
}

function asDigits(this: bigint): unknown {
  return json.rawJSON(String(this));
}
