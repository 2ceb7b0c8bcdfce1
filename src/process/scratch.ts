import type { SpawnOptions } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PreflightError } from '../schema/preflight.js';
import { messageOf } from '../text/errors.js';
import { Child } from './child.js';
import { Janitor } from './janitor.js';
import { OWNER, removeFolder, sweep, sweepAbandoned, tempFolder } from './sweep.js';

let open: Set<Scratch> | undefined;
let janitor: Janitor | undefined;

/** A sandboxed process sees the `newPath` folder that holds `cwd`, plus `reads` and `writes`. */
export interface ScratchSpawnOptions extends SpawnOptions {
  cwd: string;
  reads?: string[];
  writes?: string[];
}

/** The home and temporary folders that belong to `owner`, a path from `newPath`. */
export function homeFolders(owner: string): Record<'HOME' | 'TMPDIR', string> {
  return { HOME: `${owner}.home`, TMPDIR: `${owner}.tmp` };
}

/** A temporary folder and the processes that work in it. Neither outlives this process. */
export class Scratch {
  readonly root: string;
  /** Whether processes started here can read the user's files. False in a sandbox. */
  readonly showsUsersFiles: boolean = true;
  private readonly children = new Set<Child>();
  private names = 0;
  private isEnding = false;

  constructor() {
    open ??= cleanUpOnExit();
    try {
      this.root = realpathSync.native(mkdtempSync(join(tempFolder(), `${OWNER}-`)));
    } catch (error) {
      throw new PreflightError(
        'disk_failed',
        `A temporary folder could not be created (${messageOf(error)}). Free some disk space, or set TMPDIR to a writable folder.`,
      );
    }
    open.add(this);
  }

  /** A path that nothing uses yet. */
  newPath(): string {
    this.assertOpen();
    return join(this.root, String(++this.names));
  }

  newFolder(): string {
    const folder = this.newPath();
    mkdirSync(folder);
    return folder;
  }

  /** Deletes `paths`, which are relative to `folder`, a folder that repo code can write to. */
  remove(folder: string, paths: string[]): Promise<void> {
    for (const path of paths) rmSync(join(folder, path), { recursive: true, force: true });
    return Promise.resolve();
  }

  spawn(command: string, args: string[], options: ScratchSpawnOptions): Child {
    this.assertOpen();
    return this.adopt(new Child(command, args, options));
  }

  /** Kills `child` when this scratch folder is closed. */
  adopt(child: Child): Child {
    this.assertOpen();
    this.children.add(child);
    void child.exited.then(() => this.children.delete(child));
    return child;
  }

  /** Synchronous, so that it also works while the process exits. */
  readonly close = (): void => {
    if (this.stop()) removeFolder(this.root);
  };

  /**
   * Like `close`, but another process deletes the folder while this one goes on. For a process that
   * ends soon: whatever is left by then is deleted on exit.
   */
  readonly closeInBackground = (): void => {
    if (this.stop()) janitor?.remove(basename(this.root));
  };

  /** Like `close`, but first waits for the children to exit. For a process that keeps running. */
  async dispose(): Promise<void> {
    await this.endChildren();
    this.close();
  }

  /** Kills the children, and says whether this was still open. */
  private stop(): boolean {
    for (const child of this.children) child.kill();
    return open?.delete(this) ?? false;
  }

  protected async endChildren(): Promise<void> {
    this.isEnding = true;
    for (const child of this.children) child.kill();
    await Promise.all([...this.children].map(({ exited }) => exited));
  }

  protected assertOpen(): void {
    if (this.isEnding || !open?.has(this)) throw new Error('the review has ended');
  }
}

/** Arranges for every scratch folder and child process to be removed, however this process ends. */
function cleanUpOnExit(): Set<Scratch> {
  sweepAbandoned();
  const scratches = new Set<Scratch>();
  if (process.platform !== 'win32') janitor = new Janitor();
  process.once('exit', () => {
    for (const scratch of scratches) scratch.close();
    sweep(OWNER);
    janitor?.dismiss();
  });
  return scratches;
}
