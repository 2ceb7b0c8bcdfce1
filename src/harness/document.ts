import { LineCounter } from 'yaml';
import type { Path } from '../schema/json.js';
import { PreflightError } from '../schema/preflight.js';

/** A parsed harness file that remembers where each value was written. */
export interface Document {
  file: string;
  value: unknown;
  /** The line of the deepest part of `path` that exists. */
  lineOf(path: Path): number;
  /** A number or boolean exactly as it was typed: `007`, not 7. */
  spellingOf(path: Path): string | undefined;
  /** In a file of rows, the row and column. It then stands for the first step of `path`. */
  placeOf?(path: Path): string;
  /** What was left out of `value`. */
  note?: string;
}

export function lineFinder(text: string): (offset: number) => number {
  let counter: LineCounter | undefined;
  return (offset) => {
    if (!counter) {
      counter = new LineCounter();
      for (const { index } of text.matchAll(/(?<![^\n])/g)) counter.addNewLine(index);
    }
    return counter.linePos(offset).line;
  };
}

export function invalid(file: string, line: number, message: string): PreflightError {
  return new PreflightError('config_invalid', message, { file, line });
}

export function writtenTwice(key: string): string {
  return `"${key}" is written twice. Remove one, or join the two.`;
}
