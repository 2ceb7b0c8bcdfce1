import Papa from 'papaparse';
import type { PreflightError } from '../../schema/preflight.js';
import { invalid, lineFinder, tooManyScenarios } from '../parse/document.js';
import { columnTitled, INSTRUCTION } from './columns.js';

export interface Row {
  /** The row number in a spreadsheet. It differs from `line` if a cell has line breaks. */
  number: number;
  line: number;
  cells: string[];
}

export interface Table {
  separator: string;
  above: Row[];
  header: Row;
  rows: Row[];
}

export const SEPARATORS = [',', ';', '\t', '|'];

const MOST_TITLE_ROWS = 100;

/** A spreadsheet's maximum number of rows. An export may include all of them, mostly empty. */
const MOST_ROWS = 2 ** 20 + 1;

/**
 * Finds the separator and the header (the first row with known column titles), and splits the rows.
 */
export function readTable(file: string, text: string): Table {
  const { separator, index } = findHeader(text);
  const { rows, broken } = split(file, text, separator);
  const isSpaced = (row: Row) => row.cells.some((cell) => /^ +"/.test(cell));
  const header = rows[index];
  // Hand-written CSV may be `a, "b, c"`. The space makes the parser read the quotes as text.
  const spaced = rows.slice(index).some(isSpaced) ? split(file, text, `${separator} `) : undefined;
  const fits = ({ cells }: Row) => cells.join('') === '' || cells.length === header?.cells.length;
  if (spaced?.rows.slice(index).every(fits) && !spaced.broken)
    return tableOf(spaced.rows, index, separator);

  const faulty = rows.slice(index).find((row) => row === broken || isSpaced(row)) ?? broken;
  if (faulty) {
    const message = isSpaced(faulty)
      ? 'A space comes before an opening quote. Remove the space.'
      : 'A quote is not closed, or text follows it. Put quotes around the whole cell, and write "" for each quote inside.';
    throw rowError(file, faulty, message);
  }
  return tableOf(rows, index, separator);
}

/** The number of the row in which `text` ends. */
export function lastRow(file: string, text: string): number {
  return split(file, text, findHeader(text).separator).rows.length || 1;
}

function findHeader(text: string): { separator: string; index: number } {
  const candidates = SEPARATORS.flatMap((separator) =>
    Papa.parse<string[]>(text, { delimiter: separator, preview: MOST_TITLE_ROWS }).data.map(
      (cells, index) => {
        const columns = [...new Set(cells.flatMap((title) => columnTitled(title) ?? []))];
        // One known word is not enough: it may be part of a title above the header, such as "User:
        // Ops".
        const isClearHeader =
          columns.length > 1
            ? columns.some(({ isContent }) => isContent)
            : columns[0] === INSTRUCTION && cells.length === 1;
        return {
          separator,
          index,
          known: columns.length,
          rank: isClearHeader ? index : MOST_TITLE_ROWS,
        };
      },
    ),
  );
  return (
    candidates.sort((one, other) => one.rank - other.rank || other.known - one.known)[0] ?? {
      separator: ',',
      index: 0,
    }
  );
}

function split(file: string, text: string, delimiter: string): { rows: Row[]; broken?: Row } {
  const lineAt = lineFinder(text);
  const rows: Row[] = [];
  let broken: Row | undefined;
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data: cells, errors, meta }) {
      const row = { number: rows.length + 1, line: lineAt(start), cells };
      if (rows.push(row) > MOST_ROWS) throw tooManyScenarios(file);
      if (errors.length > 0) broken ??= row;
      start = meta.cursor;
    },
  });
  return { rows, broken };
}

function tableOf(all: Row[], index: number, separator: string): Table {
  const rows = all.map((row) => ({ ...row, cells: row.cells.map((cell) => cell.trim()) }));
  return {
    separator,
    above: rows.slice(0, index),
    header: rows[index] ?? { number: 1, line: 1, cells: [] },
    rows: rows.slice(index + 1),
  };
}

/** What follows the word "row" in a message: `3`, or `3, column "user"`. */
export function rowAndColumn({ number }: Row, column?: string): string {
  return column === undefined ? String(number) : `${number}, column "${column}"`;
}

export function placeOf(row: Row, column?: string): string {
  return `Row ${rowAndColumn(row, column)}`;
}

export function rowError(file: string, row: Row, message: string): PreflightError {
  return invalid(file, row.line, `${placeOf(row)}: ${message}`);
}
