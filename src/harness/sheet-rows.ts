import Papa from 'papaparse';
import { invalid, lineFinder } from './document.js';
import { columnTitled } from './sheet-columns.js';

export interface Row {
  /** As a spreadsheet counts. A cell may hold line breaks, so this can differ from `line`. */
  number: number;
  line: number;
  cells: string[];
}

export interface Table {
  above: Row[];
  header: Row;
  rows: Row[];
}

export const SEPARATORS = [',', ';', '\t', '|'];

const MOST_TITLE_ROWS = 100;

/** Splits a sheet at its header: the row that names the most columns, by any separator. */
export function readTable(file: string, text: string): Table {
  const { separator, index } = findHeader(text);
  const { rows, broken } = split(text, separator);
  const isSpaced = (row: Row) => row.cells.some((cell) => /^ +"/.test(cell));
  const header = rows[index];
  // Typed by hand as `a, "b, c"`, where a parser takes the quotes for text.
  const spaced = rows.slice(index).some(isSpaced) ? split(text, `${separator} `) : undefined;
  const fits = ({ cells }: Row) => cells.join('') === '' || cells.length === header?.cells.length;
  if (spaced?.rows.slice(index).every(fits) && !spaced.broken) return tableOf(spaced.rows, index);

  const faulty = rows.slice(index).find((row) => row === broken || isSpaced(row)) ?? broken;
  if (faulty) {
    const message = isSpaced(faulty)
      ? 'A space comes before an opening quote. Remove the space.'
      : 'A quote is not closed, or text follows it. Put quotes around the whole cell, and write "" for each quote inside.';
    throw invalid(file, faulty.line, `Row ${faulty.number}: ${message}`);
  }
  return tableOf(rows, index);
}

/** The row that the end of `text` is in. */
export function lastRow(text: string): number {
  return split(text, findHeader(text).separator).rows.length || 1;
}

function findHeader(text: string): { separator: string; index: number } {
  let best = { separator: ',', index: 0, known: 0 };
  for (const separator of SEPARATORS) {
    const options = { delimiter: separator, preview: MOST_TITLE_ROWS };
    Papa.parse<string[]>(text, options).data.forEach((cells, index) => {
      const known = new Set(cells.flatMap((title) => columnTitled(title) ?? [])).size;
      if (known > best.known) best = { separator, index, known };
    });
  }
  return best;
}

function split(text: string, delimiter: string): { rows: Row[]; broken?: Row } {
  const lineAt = lineFinder(text);
  const rows: Row[] = [];
  let broken: Row | undefined;
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data: cells, errors, meta }) {
      const row = { number: rows.length + 1, line: lineAt(start), cells };
      rows.push(row);
      if (errors.length > 0) broken ??= row;
      start = meta.cursor;
    },
  });
  return { rows, broken };
}

function tableOf(all: Row[], index: number): Table {
  const rows = all.map((row) => ({ ...row, cells: row.cells.map((cell) => cell.trim()) }));
  return {
    above: rows.slice(0, index),
    header: rows[index] ?? { number: 1, line: 1, cells: [] },
    rows: rows.slice(index + 1),
  };
}
