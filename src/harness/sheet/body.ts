import { columnTitled } from './columns.js';
import type { Heading } from './header.js';
import { type Row, rowError, SEPARATORS, type Table } from './rows.js';

/**
 * The non-empty rows below the header. Throws for layout mistakes that would otherwise silently
 * drop a scenario or put its text in the wrong field.
 */
export function bodyOf(file: string, table: Table, headings: Heading[]): Row[] {
  const { above, header, rows } = table;
  const needed = headings.filter(({ isContent, path }) => isContent || path[0] === 'name');
  const enough = Math.max(2, Math.min(3, needed.length));
  const stray = above.find(
    ({ cells }) => needed.filter(({ index }) => cells[index]).length >= enough,
  );
  if (stray)
    throw rowError(
      file,
      stray,
      `This looks like a scenario, but is above the header in row ${header.number}. Move it below, or remove it.`,
    );

  const repeatsHeader = ({ cells }: Row) =>
    headings.every(({ index, title }) => columnTitled(cells[index] ?? '') === columnTitled(title));
  const filled = rows.filter(({ cells }) => cells.some(Boolean));
  const someFit = filled.some(({ cells }) => cells.length === header.cells.length);
  for (const row of filled) {
    const problem =
      isHeader(row) && !(repeatsHeader(row) && knownColumnCount(row) === knownColumnCount(header))
        ? `This looks like a second header, with different columns from the one in row ${header.number}. Make them the same, or save it as a file of its own.`
        : findLayoutProblem(row, table, someFit);
    if (problem !== undefined) throw rowError(file, row, problem);
  }
  return filled.filter((row) => !repeatsHeader(row));
}

function knownColumnCount({ cells }: Row): number {
  return new Set(cells.flatMap((cell) => (cell.length < 40 && columnTitled(cell)) || [])).size;
}

function isHeader(row: Row): boolean {
  return knownColumnCount(row) > Math.max(1, row.cells.filter(Boolean).length / 2);
}

function findLayoutProblem(
  { cells }: Row,
  { header, separator }: Table,
  someFit: boolean,
): string | undefined {
  const width = header.cells.length;
  const titled = header.cells.findLastIndex(Boolean) + 1;
  if (cells.length > width && (someFit || cells.slice(titled).some(Boolean)))
    return `It has ${cells.length} cells, and the header has ${width}. Put quotes around text that holds the separator, or give each column a title.`;

  const [first = '', ...others] = cells;
  const isUnsplit = SEPARATORS.some((other) => first.split(other).length >= Math.min(titled, 3));
  if (cells.length < titled && isUnsplit && !others.some(Boolean))
    return 'This row uses a different separator from the header. Use one separator throughout.';

  // An unclosed quote swallows the rows after it, so each line of the cell is as wide as a row. A
  // space after the separator suggests ordinary prose instead.
  const swallowsRows = (cell: string, index: number) =>
    width > 1 &&
    cell.includes('\n') &&
    !cell.includes(`${separator} `) &&
    !cell.includes('"') &&
    (separator.repeat(index) + cell + separator.repeat(Math.max(0, cells.length - index - 1)))
      .split('\n')
      .every((line) => line.split(separator).length === width);
  return cells.some(swallowsRows)
    ? 'A quote opens here and closes in a later row. Close it, or write "" for a quote inside a quoted cell.'
    : undefined;
}
