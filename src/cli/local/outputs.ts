import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { writeFile } from '../../project/write-files.js';
import { FILE_FORMATS, type FileFormat } from '../../report/files.js';
import { PreflightError } from '../../schema/preflight.js';
import { linkedTo, type Review, withNotes } from '../../schema/review.js';
import { messageOf } from '../../text/errors.js';
import type { Flags } from '../command.js';

/** The file to write for each requested format. */
export type Outputs = Partial<Record<FileFormat, string>>;

/**
 * Text near the start of each report format, used to recognise a file that is safe to overwrite.
 */
const SIGNATURES = { json: '"schema_version"', junit: '<testsuite', html: ' · Dystopic</title>' };

/** Validates the output paths up front, so that a bad path fails before any trials are paid for. */
export function outputsFrom(flags: Flags): Outputs {
  const outputs: Outputs = {};
  for (const format of Object.keys(FILE_FORMATS) as FileFormat[]) {
    const written = flags[format];
    if (typeof written !== 'string') continue;
    const path = writablePath(format, written, Object.values(outputs));
    if (hasOtherContent(format, path))
      throw new PreflightError(
        'file_exists',
        `--${format} would overwrite ${written}, which is not an earlier report. Name another file, or remove it.`,
      );
    outputs[format] = path;
  }
  return outputs;
}

export function writablePath(flag: string, written: string, taken: string[] = []): string {
  const path = resolve(written);
  const problem = taken.includes(path) ? 'another report is written there' : whyUnwritable(written);
  if (problem === undefined) return path;
  throw new PreflightError(
    'usage',
    `--${flag} cannot write "${written}": ${problem}. Name another file.`,
  );
}

/** Writes the reports. Returns the review with links to the HTML report, if one was written. */
export async function writeOutputs(
  review: Review,
  outputs: Outputs,
  dist: string,
): Promise<Review> {
  const linked =
    outputs.html === undefined ? review : linkedTo(pathToFileURL(outputs.html).href, review);
  for (const [format, path] of Object.entries(outputs) as [FileFormat, string][]) {
    writeFile(path, await FILE_FORMATS[format](linked, dist));
  }
  return linked;
}

/** Like `writeOutputs`, but a write failure becomes a note and does not change the verdict. */
export function tryToWriteOutputs(review: Review, outputs: Outputs, dist: string): Promise<Review> {
  return writeOutputs(review, outputs, dist).catch((error: unknown) =>
    withNotes(
      review,
      `A report could not be written (${messageOf(error)}). Try again with "odyssey runs export".`,
    ),
  );
}

function hasOtherContent(format: FileFormat, path: string): boolean {
  if (!existsSync(path) || !statSync(path).isFile()) return false;
  const start = readFileSync(path).toString('utf8', 0, 2048);
  return start !== '' && !start.includes(SIGNATURES[format]);
}

function whyUnwritable(written: string): string | undefined {
  // Otherwise `--html --json` would write a file named "--json".
  if (written.startsWith('-')) return 'that looks like a flag';
  const path = resolve(written);
  let existing = path;
  while (!existsSync(existing)) existing = dirname(existing);
  const isFolder = statSync(existing).isDirectory();
  if ((existing === path && isFolder) || /[/\\]$/.test(written)) return 'it is a folder';
  if (existing !== path && !isFolder) return `${existing} is not a folder`;
  try {
    accessSync(existing, constants.W_OK);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
