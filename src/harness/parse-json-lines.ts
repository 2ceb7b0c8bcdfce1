import { isRecord, type Path } from '../schema/json.js';
import { type Document, invalid } from './document.js';
import { parseJsonFile } from './parse-json.js';

/** Reads a file with a JSON object on each line as a list of them. */
export function parseJsonLines(file: string, text: string): Document {
  const rows = text.split('\n').flatMap((source, index) => {
    if (source.trim() === '') return [];
    const line = index + 1;
    const row = parseJsonFile(file, source, line);
    if (!isRecord(row.value))
      throw invalid(
        file,
        line,
        'Each line must hold one JSON object. Save a list as a .json file.',
      );
    return Object.keys(row.value).length > 0 ? row : [];
  });
  const lineOf = ([index]: Path) => rows[Number(index)]?.lineOf([]) ?? 1;
  return {
    file,
    value: rows.map(({ value }) => value),
    lineOf,
    spellingOf: ([index, ...rest]) => rows[Number(index)]?.spellingOf(rest),
    placeOf: (path) => `Row ${lineOf(path)}`,
  };
}
