import { readFileSync } from 'node:fs';
import { Entry } from '../../harness/parse/entry.js';
import { parseFile } from '../../harness/parse/file.js';
import { PreflightError } from '../../schema/preflight.js';
import { messageOf } from '../../text/errors.js';

/** Reads a file named on the command line, with the parser for config and scenario files. */
export function readEntry(path: string): Entry {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new PreflightError(
      'file_not_found',
      `${path} cannot be read (${messageOf(error)}). Check the path.`,
    );
  }
  return new Entry(parseFile(path, bytes));
}
