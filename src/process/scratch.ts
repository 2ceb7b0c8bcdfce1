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

/** A sandbox shows a process the `newPath` that it works in, and only these others. */
export interface ScratchSpawnOptions extends SpawnOptions {
  cwd: string;
  reads?: string[];
  writes?: string[];
}

/** The home and the temporary folder that go with a `newPath`. */
export function homeFolders(owner: string): Record<'HOME' | 'TMPDIR', string> {
  return { HOME: `${owner}.home`, TMPDIR: `${owner}.tmp` };
}

/** A temporary folder and the processes that work in it. Neither outlives this process. */
export class Scratch {
  readonly root: string;
  /** Whether its processes may read all that the user can. */
  readonly showsUsersFiles: boolean = true;
  private readonly children = new Set<Child>();
  private names = 0;
  private isEnding = false;

  constructor() {
    open ??= guardExit();
    try {
      this.root = realpathSync.native(mkdtempSync(join(tempFolder(), `${OWNER}-`)));
    } catch (error) {
      throw new PreflightError(
        'disk_failed',
        `No temporary folder can be made (${messageOf(error)}). Make room, or set TMPDIR to a folder that can be written.`,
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

  /** Deletes paths within a `newPath` that repo code can write to. */
  remove(folder: string, paths: string[]): Promise<void> {
    for (const path of paths) rmSync(join(folder, path), { recursive: true, force: true });
    return Promise.resolve();
  }

  spawn(command: string, args: string[], options: ScratchSpawnOptions): Child {
    this.assertOpen();
    return this.adopt(new Child(command, args, options));
  }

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

  /** Closes it in a process that carries on. */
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

/** Sees to it that nothing is left, however this process ends. */
function guardExit(): Set<Scratch> {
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

/** SIGKILL runs none of our code, but it closes a pipe. A shell waits on that for less than Node would. */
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
