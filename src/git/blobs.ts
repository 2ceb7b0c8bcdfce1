import { LIMITS } from '../schema/limits.js';
import { PreflightError } from '../schema/preflight.js';
import type { Repository } from './repository.js';

/**
 * The file size limit plus room for git's size header, so that an oversized file can be detected.
 */
export const MOST_READ_BYTES = LIMITS.harnessFileBytes + 32;

/** Reads many blobs with one git process. An oversized blob is truncated just past the limit. */
export async function readBlobs(repository: Repository, blobs: string[]): Promise<Buffer[]> {
  if (blobs.length === 0) return [];
  const output = await repository.bytes(['cat-file', '--batch=%(objectsize)'], {
    input: `${blobs.join('\n')}\n`,
    mostBytes: MOST_READ_BYTES,
  });
  const contents: Buffer[] = [];
  for (let offset = 0; contents.length < blobs.length;) {
    const start = output.indexOf('\n', offset) + 1;
    const end = start + Number(output.toString('latin1', offset, start));
    if (Number.isNaN(end)) {
      const blob = String(blobs[contents.length]);
      throw new PreflightError('git_failed', `The clone lacks object ${blob}. Clone it again.`);
    }
    if (offset > 0 && (start === 0 || end > output.length)) break;
    contents.push(output.subarray(start, end));
    offset = end + 1;
  }
  return contents.concat(await readBlobs(repository, blobs.slice(contents.length)));
}
