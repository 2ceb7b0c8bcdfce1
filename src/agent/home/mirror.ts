import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { isWithin } from '../../process/path.js';
import { orNothing } from '../../text/or-nothing.js';
import { shellWord } from '../../text/phrases.js';
import { joinRelative, isCommonFolder, isLeftOut, isShared } from './layout.js';

/** Folders with more entries than this, and files with more bytes, are not copied. */
const COPY_LIMITS = {
  withSetup: { entries: 300, bytes: 2 ** 24 },
  // Without a setup, a review may take only a second and installs nothing, so less is copied.
  without: { entries: 50, bytes: 2 ** 20 },
};

export interface MirrorOptions {
  hasSetup: boolean;
  /** The folders of PATH. */
  programFolders: string[];
  /** The folder that receives the copies. A folder that contains it is never copied. */
  scratchRoot: string;
}

/**
 * Makes the user's files readable in a side's home, without letting writes there change the
 * originals. Unreadable files are skipped.
 */
export class HomeMirror {
  constructor(private readonly options: MirrorOptions) {}

  /**
   * `usualPath` is where `source` usually is within a home. Existing files in `target` are kept.
   */
  add(source: string, target: string, usualPath: string): void {
    orNothing(() => {
      if (isLeftOut(usualPath)) return;
      const made = lstatSync(target, { throwIfNoEntry: false });
      if (made && !made.isDirectory()) return;
      const isFolder = statSync(source).isDirectory();
      if (isFolder && (made ?? isCommonFolder(usualPath))) {
        mkdirSync(target, { recursive: true });
        for (const name of readdirSync(source))
          this.add(join(source, name), join(target, name), joinRelative(usualPath, name));
      } else if (isShared(usualPath)) link(source, target);
      else if (!isFolder) this.addFile(source, target);
      else if (this.isSmall(source)) this.copyFolder(source, target);
      // With a setup, a large folder is left out: an install through the link would reach both
      // sides.
      else if (!this.options.hasSetup) link(source, target);
    });
  }

  private get limits() {
    return COPY_LIMITS[this.options.hasSetup ? 'withSetup' : 'without'];
  }

  private isSmall(folder: string): boolean {
    if (isWithin(folder, this.options.scratchRoot)) return false;
    let room = this.limits.entries;
    const fits = (path: string): boolean =>
      readdirSync(path, { withFileTypes: true }).every(
        (entry) => --room >= 0 && (!entry.isDirectory() || fits(join(path, entry.name))),
      );
    return orNothing(() => fits(folder)) ?? false;
  }

  private copyFolder(source: string, target: string): void {
    mkdirSync(target);
    for (const entry of readdirSync(source, { withFileTypes: true })) {
      const [from, to] = [join(source, entry.name), join(target, entry.name)];
      orNothing(() => (entry.isDirectory() ? this.copyFolder(from, to) : this.addFile(from, to)));
    }
  }

  private addFile(source: string, target: string): void {
    const stats = statSync(source);
    const isLarge = stats.size > this.limits.bytes;
    const folder = dirname(source);
    const isProgram =
      stats.isFile() &&
      (stats.mode & 0o111) !== 0 &&
      (basename(folder) === 'bin' || this.options.programFolders.includes(folder)) &&
      (isLarge || extname(source) === '' || lstatSync(source).isSymbolicLink());
    // A program gets a wrapper script. A copy would lose the files next to it, and an install would
    // write through a link.
    if (isProgram)
      writeFileSync(target, `#!/bin/sh\nexec ${shellWord(source)} "$@"\n`, { mode: 0o755 });
    else if (isLarge || !stats.isFile()) link(source, target);
    else copyFileSync(source, target, constants.COPYFILE_FICLONE);
  }
}

/** Windows needs no privilege to make a junction, and other systems ignore the type. */
function link(source: string, target: string): void {
  symlinkSync(source, target, statSync(source).isDirectory() ? 'junction' : 'file');
}
