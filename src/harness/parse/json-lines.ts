import { isRecord, type Path } from '../../schema/json/json.js';
import { LIMITS } from '../../schema/limits.js';
import { type Document, invalid, tooManyScenarios } from './document.js';
import { parseJsonFile } from './json.js';

/** Reads a file with a JSON object on each line as a list of them. */
export function parseJsonLines(file: string, text: string): Document {
  const rows: Document[] = [];
  text.split('\n').forEach((source, index) => {
    if (source.trim() === '') return;
    const line = index + 1;
    const row = parseJsonFile(file, source, line);
    if (!isRecord(row.value))
      throw invalid(
        file,
        line,
        'Each line must hold one JSON object. Save a list as a .json file.',
      );
    if (Object.keys(row.value).length > 0 && rows.push(row) > LIMITS.scenarios)
      throw tooManyScenarios(file);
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
