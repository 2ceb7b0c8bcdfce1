import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

export interface Bounds {
  /** Only folders whose names match may be deleted. Anything else in `root` is not ours. */
  names: RegExp;
  bytes: number;
  folders?: number;
  ageMs?: number;
}

/**
 * Deletes the oldest folders in `root` until the rest are within bounds. Always keeps the newest.
 */
export function evict(
  root: string,
  { names, bytes, folders = Infinity, ageMs = Infinity }: Bounds,
): void {
  const newestFirst = readdirSync(root)
    .filter((name) => names.test(name))
    .map((name) => measure(join(root, name)))
    .sort((one, other) => other.writtenMs - one.writtenMs);
  let total = 0;
  newestFirst.forEach(({ path, size, writtenMs }, rank) => {
    total += size;
    if (rank > 0 && (total > bytes || rank >= folders || Date.now() - writtenMs > ageMs))
      rmSync(path, { recursive: true, force: true });
  });
}

function measure(path: string): { path: string; size: number; writtenMs: number } {
  try {
    const files = readdirSync(path).map((name) => lstatSync(join(path, name)));
    const size = files.reduce((total, file) => total + file.size, 0);
    return { path, size, writtenMs: lstatSync(path).mtimeMs };
  } catch {
    // Another review is changing this folder, so treat it as just written.
    return { path, size: 0, writtenMs: Date.now() };
  }
}
