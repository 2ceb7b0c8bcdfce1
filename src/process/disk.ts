import { statfsSync } from 'node:fs';
import { orNothing } from '../text/or-nothing.js';
import { tempFolder } from './sweep.js';

const LEAST_FREE_BYTES = 2 ** 20;

/**
 * Returns an error message if the disk that holds the checkouts is full, or if `log` shows that it
 * was. The log matters because git and installers free the space again when they fail.
 */
export function diskFullMessage(log = ''): string | undefined {
  const space = orNothing(() => statfsSync(tempFolder()));
  const isFull =
    space !== undefined && space.blocks > 0 && space.bavail * space.bsize < LEAST_FREE_BYTES;
  return isFull ||
    /\bENOSPC: no space|No space left on device|error: unable to write file/.test(log)
    ? `The disk that holds ${tempFolder()} is full. Make room, or look for what the agent or its setup writes.`
    : undefined;
}
