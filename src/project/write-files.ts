import { lstatSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { PreflightError } from '../schema/preflight.js';
import { messageOf } from '../text/errors.js';

/** A file to write, or a folder that is written as a unit (a map from relative path to content). */
export interface GeneratedFile {
  path: string;
  content: string | Map<string, Buffer>;
}

export function writeFile(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Whether the path already exists with different content. */
export function differsOnDisk(generated: GeneratedFile): boolean {
  return exists(generated.path) && !isCurrent(generated);
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function isCurrent(generated: GeneratedFile): boolean {
  // Git may have checked it out with other line endings.
  const plain = (content: string | Buffer) => String(content).replaceAll('\r\n', '\n');
  return filesOf(generated).every(
    ([path, content]) =>
      statSync(path, { throwIfNoEntry: false })?.isFile() &&
      plain(readFileSync(path)) === plain(content),
  );
}

/** Writes the file, overwriting only with `force`. Returns a status line to print. */
export function writeGenerated(
  generated: GeneratedFile,
  force: boolean,
  verbIfExists = 'replaced',
): string {
  const name = relative('.', generated.path);
  try {
    const isThere = exists(generated.path);
    if (isThere && isCurrent(generated)) return `unchanged  ${name}`;
    if (isThere && !force) return `kept       ${name}  (it differs from what would be written)`;
    // Remove it first, since writing through a symlink would change another file.
    rmSync(generated.path, { force: true, recursive: typeof generated.content !== 'string' });
    for (const [path, content] of filesOf(generated)) writeFile(path, content);
    return `${isThere ? verbIfExists : 'wrote   '}   ${name}`;
  } catch (error) {
    throw new PreflightError(
      'file_exists',
      `${name} cannot be written (${messageOf(error)}). Check the permissions, and move any file that is in the way.`,
    );
  }
}

/** Overwrites a user's file with content that only adds to it. */
export function writeExtended(generated: GeneratedFile): string {
  return writeGenerated(generated, true, 'added to');
}

function filesOf({ path, content }: GeneratedFile): [string, string | Buffer][] {
  if (typeof content === 'string') return [[path, content]];
  return [...content].map(([name, bytes]) => [join(path, name), bytes]);
}
