import { statfsSync } from 'node:fs';
import { orNothing } from '../text/errors.js';
import { tempFolder } from './sweep.js';

const LEAST_FREE_BYTES = 2 ** 20;

/** Says so if the checkouts' disk is full, or was when `log` was written: an installer tidies up after itself. */
export function fullDisk(log = ''): string | undefined {
  const space = orNothing(() => statfsSync(tempFolder()));
  const isFull =
    space !== undefined && space.blocks > 0 && space.bavail * space.bsize < LEAST_FREE_BYTES;
  return isFull || /\bENOSPC: no space|No space left on device/.test(log)
    ? `The disk that holds ${tempFolder()} is full. Make room, or look for what the agent or its setup writes.`
    : undefined;
}
