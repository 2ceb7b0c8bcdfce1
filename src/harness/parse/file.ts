import { nestsDeeperThan } from '../../schema/json/json.js';
import { LIMITS, megabytes } from '../../schema/limits.js';
import { PreflightError } from '../../schema/preflight.js';
import { messageOf } from '../../text/errors.js';
import { type Document, invalid, overLimit, tooDeep } from './document.js';
import { parseJsonFile } from './json.js';
import { parseJsonLines } from './json-lines.js';
import { parseSheet } from '../sheet/parse.js';
import { parseYamlFile } from './yaml.js';
import { lastRow } from '../sheet/rows.js';

/** Excel names its tab-separated files `.txt`. */
export const SHEET = /\.(csv|tsv|txt)$/i;

export const WORKBOOK = /\.(xlsx?|ods|numbers)$/i;

export function parseFile(file: string, bytes: Buffer): Document {
  if (WORKBOOK.test(file))
    throw new PreflightError(
      'not_supported',
      'A workbook cannot be read. Save the sheet as "CSV UTF-8".',
      { file, line: 1 },
    );
  if (bytes.length > LIMITS.harnessFileBytes)
    throw overLimit(
      file,
      `The file is over the limit of ${megabytes(LIMITS.harnessFileBytes)}. Make it smaller.`,
    );
  try {
    const document = parserFor(file)(file, withLineFeeds(decode(file, bytes)));
    if (!nestsDeeperThan(LIMITS.nesting, document.value)) return document;
  } catch (error) {
    // Extremely deep nesting overflows the parser's stack before the limit can be checked.
    if (!messageOf(error).startsWith('Maximum call stack')) throw error;
  }
  throw tooDeep(file);
}

function parserFor(file: string): (file: string, text: string) => Document {
  if (SHEET.test(file)) return parseSheet;
  if (/\.(jsonl|ndjson)$/i.test(file)) return parseJsonLines;
  return /\.json$/i.test(file) ? parseJsonFile : parseYamlFile;
}

function decode(file: string, bytes: Buffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const [readable = ''] = withLineFeeds(bytes.toString()).split('\ufffd');
    const message = SHEET.test(file)
      ? `Row ${lastRow(file, readable)}: This is not UTF-8 text. Save the sheet again as "CSV UTF-8".`
      : 'The file is not UTF-8 text. Save it again as UTF-8.';
    throw invalid(file, readable.split('\n').length, message);
  }
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
