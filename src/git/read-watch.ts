import { lstatSync, lutimesSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { orNothing } from '../text/or-nothing.js';

/**
 * Detects which of the given files any program has read, from their access times. Most file systems
 * update the access time on the first read after a change.
 */
export class ReadWatch {
  private readonly read = new Set<string>();
  /** The access time of each file that has not been read yet. */
  private readonly unread = new Map<string, number | undefined>();

  constructor(
    private readonly folder: string,
    paths: string[],
  ) {
    for (const path of paths) this.unread.set(path, this.accessTimeOf(path));
  }

  get paths(): string[] {
    this.collect();
    return [...this.read];
  }

  /** Runs `work` without recording the files that it reads. */
  async ignoring<Result>(work: () => Promise<Result>): Promise<Result> {
    this.collect();
    const result = await work();
    for (const path of this.touched()) {
      orNothing(() => forgetAccess(join(this.folder, path)));
      this.unread.set(path, this.accessTimeOf(path));
    }
    return result;
  }

  private collect(): void {
    for (const path of this.touched()) {
      this.read.add(path);
      this.unread.delete(path);
    }
  }

  /** The files whose access time has changed, including any that were moved or replaced. */
  private touched(): string[] {
    return [...this.unread].flatMap(([path, time]) =>
      this.accessTimeOf(path) === time ? [] : path,
    );
  }

  private accessTimeOf(path: string): number | undefined {
    return orNothing(() => lstatSync(join(this.folder, path)).atimeMs);
  }
}

/**
 * Whether the file system records access times, which it does not if mounted with `noatime`. Writes
 * a probe file at `unusedPath`.
 */
export function recordsReads(unusedPath: string): boolean {
  writeFileSync(unusedPath, 'probe');
  forgetAccess(unusedPath);
  readFileSync(unusedPath);
  return lstatSync(unusedPath).atimeMs > 0;
}

function forgetAccess(file: string): void {
  lutimesSync(file, 0, lstatSync(file).mtimeMs / 1000);
}
