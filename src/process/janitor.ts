import { spawn } from 'node:child_process';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { distFolder } from './lifecycle.js';
import { OWNER, tempFolder } from './sweep.js';

const SCRIPT = 'while read -r name; do rm -rf -- "$0/$name"; done; exec "$@"';

/**
 * Cleans up after a SIGKILL, which runs none of our code but does close our pipes. A shell, which
 * is lighter than Node, waits for its pipe to close and then runs janitor-main.ts. Until then it
 * deletes folders on request.
 */
export class Janitor {
  private readonly shell = spawn(
    '/bin/sh',
    [
      '-c',
      SCRIPT,
      tempFolder(),
      process.execPath,
      join(distFolder(import.meta.url), 'janitor', 'index.js'),
      OWNER,
    ],
    { detached: true, stdio: ['pipe', 'ignore', 'ignore'] },
  );

  constructor() {
    const { shell } = this;
    shell.on('error', () => undefined).unref();
    if (shell.stdin instanceof Socket) shell.stdin.on('error', () => undefined).unref();
  }

  /** `name` is that of one of our own folders in `tempFolder()`. */
  remove(name: string): void {
    this.shell.stdin.write(`${name}\n`);
  }

  dismiss(): void {
    this.shell.kill('SIGKILL');
  }
}
