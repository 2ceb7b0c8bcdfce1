import { type ChildProcess, spawn, spawnSync, type SpawnOptions } from 'node:child_process';
import { orNothing } from '../text/or-nothing.js';
import { LogTail } from './log-tail.js';
import { OWNER, OWNER_VARIABLE } from './sweep.js';

/**
 * How long to wait for pipes to close after an exit. A descendant that left the process group can
 * hold them open forever.
 */
export const PIPE_GRACE_MS = 500;

export interface Exit {
  code: number | null;
  /** Completes "the process …". */
  description: string;
  timedOut: boolean;
}

/** A child process in its own process group, so that its descendants are killed with it. */
export class Child {
  readonly process: ChildProcess;
  readonly log = new LogTail();
  readonly exited: Promise<Exit>;
  private timedOut = false;
  private killed = false;
  private readonly killSignal: NodeJS.Signals | number;

  constructor(command: string, args: string[], options: SpawnOptions) {
    // `sweep` sends SIGKILL to marked processes, so one that asks for a gentler signal is not
    // marked.
    const mark = options.killSignal === undefined && { [OWNER_VARIABLE]: OWNER };
    const child = spawn(command, args, {
      stdio: ['ignore', 'pipe', 'pipe'],
      ...options,
      env: { ...options.env, ...mark },
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    this.process = child;
    this.killSignal = options.killSignal ?? 'SIGKILL';
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on('data', (chunk: Buffer) => this.log.add(chunk));
    }
    // A process may exit without reading its input. Its exit status reports any real failure.
    for (const stream of child.stdio) stream?.on('error', () => undefined);

    child.once('exit', () => {
      this.kill();
      const grace = setTimeout(() => child.stdio.forEach((pipe) => pipe?.destroy()), PIPE_GRACE_MS);
      child.once('close', () => clearTimeout(grace));
    });
    this.exited = new Promise((resolve) => {
      const end = (code: number | null, description: string) =>
        resolve({ code, description, timedOut: this.timedOut });
      child.on('error', (error) => end(null, `could not start (${error.message})`));
      child.once('close', (code, signal) =>
        end(code, signal ? `was killed by ${signal}` : `exited with code ${String(code)}`),
      );
    });
  }

  async finishWithin(seconds: number): Promise<Exit> {
    const timer = setTimeout(() => {
      this.timedOut = !this.killed;
      this.kill();
    }, seconds * 1000);
    return this.exited.finally(() => clearTimeout(timer));
  }

  /** Signals at most once, because the pid may be reused afterwards. */
  kill(): void {
    const { pid } = this.process;
    if (this.killed || pid === undefined) return;
    this.killed = true;
    if (process.platform === 'win32') {
      if (this.process.exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      return;
    }
    // The group may be gone already.
    orNothing(() => process.kill(-pid, this.killSignal));
  }
}
