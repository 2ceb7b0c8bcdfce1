import { spawn, type SpawnOptions } from 'node:child_process';
import { mkdtempSync, realpathSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { PreflightError } from '../schema/preflight.js';
import { messageOf } from '../text/errors.js';
import { Child } from './child.js';
import { distFolder } from './lifecycle.js';
import { OWNER, removeFolder, sweep, sweepAbandoned, tempFolder } from './sweep.js';

let open: Set<Scratch> | undefined;

/** A temporary folder and the processes that work in it. Neither outlives this process. */
export class Scratch {
  readonly root: string;
  private readonly children = new Set<Child>();
  private names = 0;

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

  spawn(command: string, args: string[], options: SpawnOptions): Child {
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

  private assertOpen(): void {
    if (!open?.has(this)) throw new Error('the review has ended');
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
