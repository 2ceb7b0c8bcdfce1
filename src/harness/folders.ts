import { posix } from 'node:path';

/** Nearest first, starting with `folder` itself. */
export function foldersAbove(folder: string): string[] {
  return folder === '.' ? [folder] : [folder, ...foldersAbove(posix.dirname(folder))];
}
