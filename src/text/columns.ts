import { eastAsianWidth } from 'get-east-asian-width';

/** Lays out a table for the terminal. The first row is the header; empty columns are left out. */
export function align(rows: string[][]): string[] {
  const columns = (rows[0] ?? [])
    .map((_, column) => rows.map((row) => row[column] ?? ''))
    .filter((cells) => cells.slice(1).some(Boolean))
    .map((cells) => {
      const widths = cells.map(widthOf);
      const widest = widths.reduce((most, width) => Math.max(most, width));
      return cells.map((text, row) => text + ' '.repeat(widest - (widths[row] ?? 0)));
    });
  return rows.map((_, row) =>
    columns
      .map((cells) => cells[row])
      .join('  ')
      .trimEnd(),
  );
}

function widthOf(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  let width = 0;
  for (const character of text.replace(/[\p{M}\p{Cf}]/gu, ''))
    width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}
