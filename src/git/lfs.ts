// Git LFS commits a pointer in a file's place, and a filter fetches the file at checkout.
import { MOST_READ_BYTES } from './blobs.js';
import type { Repository } from './repository.js';

export const LFS_ADVICE =
  'Install git-lfs, run "git lfs install", and leave GIT_LFS_SKIP_SMUDGE unset.';

export function isPointer(content: Buffer): boolean {
  return (
    content.length < 1024 && content.toString().startsWith('version https://git-lfs.github.com/')
  );
}

/** What a checkout would write for the pointer `blob` at `path`. */
export function checkedOutContent(
  repository: Repository,
  blob: string,
  path: string,
): Promise<Buffer> {
  return repository.bytes(['cat-file', '--filters', `--path=${path}`, blob], {
    mostBytes: MOST_READ_BYTES,
  });
}

/** The settings that decide whether a checkout gets LFS files or only their pointers. */
export async function lfsSettings(repository: Repository): Promise<unknown> {
  const names = String.raw`^(filter\.lfs\.(process|smudge)|lfs\.fetch(in|ex)clude)$`;
  return [
    await repository.lookUp(['config', '--get-regexp', names]),
    process.env.GIT_LFS_SKIP_SMUDGE,
  ];
}
