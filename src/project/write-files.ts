import { lstatSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { PreflightError } from '../schema/preflight.js';
import { messageOf } from '../text/errors.js';

/** A file, or a folder that is of use only whole, with its files by their paths in it. */
export interface Piece {
  path: string;
  content: string | Map<string, Buffer>;
}

export function writeFile(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Whether something other than the piece is in its place. */
export function conflicts(piece: Piece): boolean {
  return exists(piece.path) && !isCurrent(piece);
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function isCurrent(piece: Piece): boolean {
  // Git may have checked it out with other line endings.
  const plain = (content: string | Buffer) => String(content).replaceAll('\r\n', '\n');
  return filesOf(piece).every(
    ([path, content]) =>
      statSync(path, { throwIfNoEntry: false })?.isFile() &&
      plain(readFileSync(path)) === plain(content),
  );
}

/** Writes a piece, and says in a line what became of it. */
export function place(piece: Piece, force: boolean): string {
  const name = relative('.', piece.path);
  try {
    const isThere = exists(piece.path);
    if (isThere && isCurrent(piece)) return `unchanged  ${name}`;
    if (isThere && !force) return `kept       ${name}  (it differs from what would be written)`;
    // Writing through a link would change some other file.
    rmSync(piece.path, { force: true, recursive: typeof piece.content !== 'string' });
    for (const [path, content] of filesOf(piece)) writeFile(path, content);
    return `${isThere ? 'replaced' : 'wrote   '}   ${name}`;
  } catch (error) {
    throw new PreflightError(
      'file_exists',
      `${name} cannot be written (${messageOf(error)}). Move what is in the way.`,
    );
  }
}

/** Writes a piece that holds all that the user's file did, and more. */
export function amend(piece: Piece): string {
  return place(piece, true).replace(/^replaced/, 'added to');
}

function filesOf({ path, content }: Piece): [string, string | Buffer][] {
  if (typeof content === 'string') return [[path, content]];
  return [...content].map(([name, bytes]) => [join(path, name), bytes]);
}
