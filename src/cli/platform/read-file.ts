import { readFileSync } from 'node:fs';
import { Entry } from '../../harness/parse/entry.js';
import { parseFile } from '../../harness/parse/file.js';
import { PreflightError } from '../../schema/preflight.js';
import { messageOf } from '../../text/errors.js';

/** A file that was named on the command line, read as one of a harness is. */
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
