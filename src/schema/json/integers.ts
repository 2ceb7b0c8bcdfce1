// JSON without loss of precision for large integers. An integer that a JS number would round is a
// BigInt, and every other value stays a number, so each value has one form and `===` works.

/** The parts of ES2026 that TypeScript's library does not have yet. */
const json = JSON as JSON & {
  rawJSON(text: string): unknown;
  isRawJSON(value: unknown): boolean;
};
const bigIntPrototype = BigInt.prototype as { toJSON?: unknown };

/** At most 4,300 digits, as in Python: converting more to a BigInt could stall the process. */
const INTEGER = /^(-?\d{1,4300})(\.0+)?$/;

/**
 * 16 digits, which a number may round, that are not part of a word or a fraction. V8 finds them
 * many times faster with `\d` repeated than with `\d{16}`.
 */
const LONG_NUMBER = new RegExp(String.raw`${'\\d'.repeat(16)}(?<![\w."]\d{16})`);

export type Numeric = number | bigint;

export function isNumeric(value: unknown): value is Numeric {
  return typeof value === 'number' || typeof value === 'bigint';
}

export function isInteger(value: unknown): boolean {
  return typeof value === 'bigint' || Number.isInteger(value);
}

/** Whether the value is a number outside the safe integer range. */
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

/**
 * Compares numbers by the digits that JSON prints, which for a huge number differ from its exact
 * binary value.
 */
export function compareNumbers(one: Numeric, other: Numeric): number {
  const shown = (value: Numeric) =>
    isHuge(value) && INTEGER.test(String(value)) ? BigInt(String(value)) : value;
  const [left, right] = [shown(one), shown(other)];
  return left < right ? -1 : Number(left > right);
}

/** Like `JSON.parse`, but reads an integer that a number would round as a BigInt. */
export function readJson(text: string): unknown {
  if (!LONG_NUMBER.test(text)) return JSON.parse(text);
  // Older browsers do not pass the source text to a reviver.
  return JSON.parse(text, (_, value: unknown, context?: { source?: string }) =>
    isHuge(value) && context?.source !== undefined ? readNumber(context.source) : value,
  );
}

/**
 * Like `JSON.stringify`, but writes BigInts as digits, even if the user's code in this process has
 * replaced `BigInt.prototype.toJSON`.
 */
export function writeJson(value: unknown): string {
  if ((bigIntPrototype.toJSON ?? asDigits) === asDigits) {
    try {
      return JSON.stringify(value);
    } catch {
      // The value may contain a BigInt. Any other error is thrown again below.
    }
  }
  return JSON.stringify(value, function (this: Record<string, unknown>, key, item: unknown) {
    const original = this[key];
    return typeof original === 'bigint' ? asDigits.call(original) : item;
  });
}

/** Whether this is the raw JSON object that a `JSON.stringify` replacer receives for a BigInt. */
export function isWrittenBigInt(value: unknown): boolean {
  return 'isRawJSON' in JSON && json.isRawJSON(value);
}

/**
 * Lets `JSON.stringify` write BigInts instead of throwing, since agents, handlers and libraries all
 * call it on values that we give them. Our own processes call this at start-up, and an agent's
 * process calls it when it first reads a BigInt.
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
