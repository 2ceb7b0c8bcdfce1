import { posix } from 'node:path';

/** `folder` and each of its parents up to the repository's root, nearest first. */
export function foldersAbove(folder: string): string[] {
  return folder === '.' ? [folder] : [folder, ...foldersAbove(posix.dirname(folder))];
}
