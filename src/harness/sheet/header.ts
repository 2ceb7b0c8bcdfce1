import { PreflightError } from '../../schema/preflight.js';
import { type Column, columnTitled, ID, NAME, resembledColumn } from './columns.js';
import { rowError, type Table } from './rows.js';
import { notSupported } from '../load/unsupported.js';

const OPENING_FIELDS = ['user_instruction', 'user_goal', 'input', 'conversation'];

/** A recognised column, with its title and position in this sheet. */
export interface Heading extends Column {
  title: string;
  index: number;
}

/** Matches a sheet's titles to fields. `ignored` names the other columns that hold something. */
export function readHeader(
  file: string,
  { header, rows }: Table,
): { headings: Heading[]; ignored: string[] } {
  const fail = (message: string) => rowError(file, header, message);
  const columns = header.cells.map(columnTitled);
  const headings: Heading[] = [];
  const ignored: string[] = [];
  header.cells.forEach((title, index) => {
    const column = columns[index];
    if (column && !(column === ID && columns.includes(NAME))) {
      const duplicate = headings.find(({ path }) => path.join() === column.path.join());
      if (duplicate)
        throw fail(
          `The columns "${duplicate.title}" and "${title}" are both ${column.path.join('.')}. Rename or remove one.`,
        );
      headings.push({ ...column, title, index });
      return;
    }
    const meant = column ? undefined : resembledColumn(title);
    if (meant !== undefined)
      throw fail(
        `Unknown column "${title}". Did you mean "${meant}"? To have it ignored, name it "Note: ${title}".`,
      );
    if (!rows.some(({ cells }) => cells[index])) return;
    const refusal = notSupported(title.toLowerCase().replace(/\W+/g, '_'));
    if (refusal !== undefined)
      throw new PreflightError('not_supported', refusal, { file, line: header.line });
    ignored.push(title ? `"${title}"` : `number ${index + 1}, which has no title`);
  });
  if (headings.some(({ path }) => OPENING_FIELDS.includes(path[0]))) return { headings, ignored };
  throw fail(
    'No header has a column for what the user says. Start with a row such as: name,user,must_say',
  );
}
