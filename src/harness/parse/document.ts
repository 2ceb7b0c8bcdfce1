import type { Path } from '../../schema/json/json.js';
import { LIMITS } from '../../schema/limits.js';
import { PreflightError } from '../../schema/preflight.js';
import { formatNumber } from '../../text/phrases.js';

/** A parsed harness file that remembers where each value was written. */
export interface Document {
  file: string;
  value: unknown;
  /** The line of the deepest part of `path` that exists. */
  lineOf(path: Path): number;
  /** A number or boolean exactly as it was typed: `007`, not 7. */
  spellingOf(path: Path): string | undefined;
  /** For CSV and JSON Lines: the row and column, which messages show instead of the list index. */
  placeOf?(path: Path): string;
  /** A note for the user about content that was ignored. */
  note?: string;
}

export function lineFinder(text: string): (offset: number) => number {
  let ends: number[] | undefined;
  return (offset) => {
    ends ??= Array.from(text.matchAll(/\n/g), ({ index }) => index);
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

export function invalid(file: string, line: number, message: string): PreflightError {
  return new PreflightError('config_invalid', message, { file, line });
}

export function writtenTwice(key: string): string {
  return `"${key}" is written twice. Remove one, or join the two.`;
}

export function overLimit(file: string, message: string): PreflightError {
  return new PreflightError('limit_exceeded', message, { file, line: 1 });
}

/** For parsers that count as they read, so that they can stop before loading every scenario. */
export function tooManyScenarios(file: string): PreflightError {
  return overLimit(
    file,
    `The file has more scenarios than the limit of ${formatNumber(LIMITS.scenarios)}. Split them between configs.`,
  );
}

export function tooDeep(file: string): PreflightError {
  return overLimit(file, `Values nest deeper than the limit of ${LIMITS.nesting}. Flatten them.`);
}

/** Wraps a value that did not come from a file, such as a request's body. */
export function documentOf(value: unknown): Document {
  return { file: '', value, lineOf: () => 1, spellingOf: () => undefined };
}
