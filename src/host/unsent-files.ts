import { relative } from 'node:path';
import type { HostSetup } from './protocol.js';

/** Throws if this is the error of reading a file that was not uploaded: it would fail both sides alike, and hide a regression. */
export function refuseUnsent(error: unknown, { checkouts, repositoryFiles }: HostSetup): void {
  const { code, path } = Object(error) as NodeJS.ErrnoException;
  if (code !== 'ENOENT' || typeof path !== 'string' || !repositoryFiles) return;
  const unsent = Object.values(checkouts)
    .map((root) => relative(root, path))
    .find((read) => repositoryFiles.some((file) => `${file}/`.startsWith(`${read}/`)));
  if (unsent !== undefined)
    throw new Error(
      `it reads ${unsent}, which the platform was not given. Add it with "odyssey push --file <glob>".`,
    );
}
