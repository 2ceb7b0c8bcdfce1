// Normalises how numbers are written, so that "$1,000.00" in a reply matches "$1000" in a check.
/**
 * Numbers with thousands separators: 1,000,000, 1'000'000, 10,00,000 and 1.000,50. A lone 1.000
 * could also be a decimal, so it is not matched.
 */
const GROUPED =
  /(?<!\d[.,']?)[1-9](?:\d{0,2}(?:[,']\d{3}){1,9}|\d?(?:,\d\d){1,9},\d{3}|\d{0,2}(?:\.\d{3}){1,9}(?=,\d\d(?!\d)))(?!,?\d{3}|\d)/g;
const GROUPED_BY_SPACES = /(?<!\d[., ]?)[1-9]\d{0,2}(?: \d{3}){1,9}(?! ?\d)/g;
const ZERO_CENTS = /(?<=\p{Sc} ?\d{1,20})(?:[.,]00|(\.\d)0)(?!\d)/gu;
const ZERO_FRACTION = /(?<=(?<![\d.])\d{1,20})(?:\.00?|,00)(?![.,]?\d)/g;

/**
 * One number. Digits with several separators (a version, an IP address, a list) count as several.
 */
const NUMBER = /(?<!\d[.,]?)\d+(?:\.\d+|,\d\d?)(?![.,]?\d)|(?<![\p{L}\d.])\.\d+|\d+/gu;
const LONGEST_NUMBER = 64;

const digitsOf = (number: string) => number.replace(/\D/g, '');

export function withoutGrouping(text: string): string {
  return text.replace(GROUPED, digitsOf);
}

/**
 * Rewrites 1 000 as 1000 and $49.00 as $49. This can guess wrong, so callers try the result as well
 * as the original text.
 */
export function withShortAmounts(text: string): string {
  return text.replace(GROUPED_BY_SPACES, digitsOf).replace(ZERO_CENTS, '$1');
}

export function withoutZeroFractions(text: string): string {
  return text.replace(ZERO_FRACTION, '');
}

/** Like `includes`, but `part` must not start or end inside a number: "15" does not include "5". */
export function includesWholeNumbers(text: string, part: string): boolean {
  const [startsWithNumber, endsWithNumber] = [/^\d/.test(part), /\d\.?$/.test(part)];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    if (startsWithNumber && isInsideNumber(text, at)) continue;
    if (!endsWithNumber || !isInsideNumber(text, at + part.length)) return true;
  }
  return false;
}

function isInsideNumber(text: string, at: number): boolean {
  if (/\d\d/.test(text.charAt(at - 1) + text.charAt(at))) return true;
  const from = Math.max(0, at - LONGEST_NUMBER);
  return [...text.slice(from, at + LONGEST_NUMBER).matchAll(NUMBER)].some(
    ({ index, 0: number }) => from + index < at && at < from + index + number.length,
  );
}
