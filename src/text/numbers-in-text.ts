/** 1,000,000 and 1'000'000; 10,00,000; 1.000,50. A lone 1.000 could be either, so it stays. */
const GROUPED =
  /(?<!\d[.,']?)[1-9](?:\d{0,2}(?:[,']\d{3}){1,9}|\d?(?:,\d\d){1,9},\d{3}|\d{0,2}(?:\.\d{3}){1,9}(?=,\d\d(?!\d)))(?!,?\d{3}|\d)/g;
const GROUPED_BY_SPACES = /(?<!\d[., ]?)[1-9]\d{0,2}(?: \d{3}){1,9}(?! ?\d)/g;
const ZERO_CENTS = /(?<=\p{Sc} ?\d{1,20})(?:[.,]00|(\.\d)0)(?!\d)/gu;
const ZERO_FRACTION = /(?<=(?<![\d.])\d{1,20})(?:\.00?|,00)(?![.,]?\d)/g;

/** A run with several separators is a version, an address or a list, whose parts stand alone. */
const NUMBER = /(?<!\d[.,]?)\d+(?:\.\d+|,\d\d?)(?![.,]?\d)|(?<![\p{L}\d.])\.\d+|\d+/gu;
const LONGEST_NUMBER = 64;

const digitsOf = (number: string) => number.replace(/\D/g, '');

export function withoutGrouping(text: string): string {
  return text.replace(GROUPED, digitsOf);
}

/** 1 000 as 1000, and $49.00 as $49. It may misread, so it is tried beside the text, not instead. */
export function withShortAmounts(text: string): string {
  return text.replace(GROUPED_BY_SPACES, digitsOf).replace(ZERO_CENTS, '$1');
}

export function withoutZeroFractions(text: string): string {
  return text.replace(ZERO_FRACTION, '');
}

/** As `includes`, but a number in `part` has to be a whole number in `text`. */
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
