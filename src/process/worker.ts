import { delimiter, dirname, join } from 'node:path';
import type { Duplex } from 'node:stream';
import { CHANNEL_FD, onMessage, send } from './channel.js';
import type { Child } from './child.js';
import type { Scratch } from './scratch.js';
import type { Methods } from './serve.js';

export type Reply<Result> =
  | { status: 'done'; result: Result }
  | { status: 'threw'; message: string }
  | { status: 'exited'; description: string }
  | { status: 'timed_out' };

export interface WorkerOptions {
  scratch: Scratch;
  /** The folder that holds our bundles. */
  dist: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** One of our small bundles, running repo code in a process of its own. */
export class Worker<Api extends Methods<Api>> {
  readonly child: Child;
  private readonly pipe: Duplex;
  private readonly waiting = new Map<unknown, (reply: Reply<never>) => void>();
  private calls = 0;
  private exit?: Reply<never>;

  constructor(bundle: 'host' | 'launcher', { scratch, dist, cwd, env }: WorkerOptions) {
    // The node on PATH built the repo's native modules. Ours serves where there is none.
    const pathKey = pathVariable(env);
    const path = [env[pathKey], dirname(process.execPath)].filter(Boolean).join(delimiter);
    this.child = scratch.spawn('node', [join(dist, bundle, 'index.js')], {
      cwd,
      env: { ...env, [pathKey]: path },
      stdio: ['ignore', 'pipe', 'pipe', 'overlapped'],
    });
    this.pipe = this.child.process.stdio[CHANNEL_FD] as Duplex;
    onMessage(this.pipe, ({ id, result, error }) => {
      this.waiting.get(id)?.(
        typeof error === 'string'
          ? { status: 'threw', message: error }
          : { status: 'done', result: result as never },
      );
    });
    void this.child.exited.then(({ description }) => {
      this.exit = { status: 'exited', description };
      for (const settle of this.waiting.values()) settle(this.exit);
    });
  }

  get alive(): boolean {
    return this.exit === undefined;
  }

  call<Method extends keyof Api>(
    method: Method,
    params: Parameters<Api[Method]>[0],
    timeoutS: number,
  ): Promise<Reply<Awaited<ReturnType<Api[Method]>>>> {
    if (this.exit) return Promise.resolve(this.exit);
    const id = ++this.calls;
    return new Promise((resolve) => {
      const settle = (reply: Reply<never>) => {
        clearTimeout(timer);
        this.waiting.delete(id);
        resolve(reply);
      };
      const timer = setTimeout(settle, timeoutS * 1000, { status: 'timed_out' });
      this.waiting.set(id, settle);
      send(this.pipe, { id, method, params });
    });
  }
}

/** Windows spells it `Path`. */
export function pathVariable(env: NodeJS.ProcessEnv): string {
  return Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
}
