import { renderJson } from '../report/json.js';
import { align } from '../text/columns.js';
import { clip, oneLine } from '../text/phrases.js';
import { logSafe } from '../text/terminal.js';
import type { Flags } from './command.js';

const MAX_CELL_WIDTH = 70;

let isQuiet = false;

export function beQuiet(): void {
  isQuiet = true;
}

/** Prints the text report. With `json`, the report goes to stderr, so that stdout is pure JSON. */
export function print(report: string, json?: object): void {
  (json ? process.stderr : process.stdout).write(report);
  if (json) printJson(json);
}

export function printJson(value: object): void {
  process.stdout.write(renderJson(value));
}

export function printLines(...lines: string[]): void {
  process.stdout.write(logSafe(`${lines.join('\n')}\n`));
}

/** Prints a progress message to stderr, unless `--quiet` is set. */
export function printProgress(line: string): void {
  if (!isQuiet) process.stderr.write(logSafe(`${line}\n`));
}

/** A table with a column for each of `columns`, or the items themselves as JSON. */
export function printList<Item>(
  items: Item[],
  { json }: { json?: unknown } | Flags,
  columns: Record<string, (item: Item) => string | number | null | undefined>,
): void {
  if (json) {
    printJson(items);
    return;
  }
  if (items.length === 0) {
    printProgress('Nothing to list.');
    return;
  }
  const rows = items.map((item) =>
    Object.values(columns).map((cell) => clip(oneLine(String(cell(item) ?? '')), MAX_CELL_WIDTH)),
  );
  printLines(...align([Object.keys(columns), ...rows]));
}
