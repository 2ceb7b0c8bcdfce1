import { spawn, type SpawnOptions } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { PreflightError } from '../schema/preflight.js';
import { messageOf } from '../text/errors.js';
import { Child } from './child.js';
import { distFolder } from './lifecycle.js';
import { OWNER, removeFolder, sweep, sweepAbandoned, tempFolder } from './sweep.js';

let open: Set<Scratch> | undefined;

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
    open?.delete(this);
    for (const child of this.children) child.kill();
    removeFolder(this.root);
  };

  /** Like `close`, but first waits for the children to exit. For a process that keeps running. */
  async dispose(): Promise<void> {
    await this.endChildren();
    this.close();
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
  const dismissJanitor = process.platform === 'win32' ? undefined : startJanitor();
  process.once('exit', () => {
    for (const scratch of scratches) scratch.close();
    sweep(OWNER);
    dismissJanitor?.();
  });
  return scratches;
}

/**
 * Cleans up after a SIGKILL, which runs none of our code but does close our pipes. A shell, which
 * is lighter than Node, waits for the pipe to close and then runs janitor.ts. Returns a function
 * that cancels this.
 */
function startJanitor(): () => void {
  const script = join(distFolder(import.meta.url), 'janitor', 'index.js');
  const shell = spawn(
    '/bin/sh',
    ['-c', 'read _; exec "$0" "$@"', process.execPath, script, OWNER],
    {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    },
  );
  shell.on('error', () => undefined).unref();
  if (shell.stdin instanceof Socket) shell.stdin.unref();
  return () => shell.kill('SIGKILL');
}
