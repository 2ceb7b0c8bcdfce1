import type { Duplex } from 'node:stream';
import { onMessage, send } from './channel.js';
import { describeThrown } from './thrown.js';

export type Methods<Api> = Record<keyof Api, (params: never) => unknown>;

export type Reply<Result> =
  | { status: 'done'; result: Result }
  | { status: 'threw'; message: string }
  | { status: 'exited'; description: string }
  | { status: 'timed_out' };

/**
 * Two-way RPC with the process at the other end of a pipe. We call its `Api`, and it may call our
 * `localApi`.
 */
export class Peer<Api extends Methods<Api>> {
  private readonly waiting = new Map<unknown, (reply: Reply<never>) => void>();
  private calls = 0;
  private exit?: Reply<never>;

  constructor(
    private readonly pipe: Duplex,
    private readonly localApi: object = {},
  ) {
    onMessage(pipe, (message) => {
      const { id, method, result, error } = message;
      if (method !== undefined) void this.answer(message);
      else if (typeof error === 'string')
        this.waiting.get(id)?.({ status: 'threw', message: error });
      else this.waiting.get(id)?.({ status: 'done', result: result as never });
    });
  }

  get alive(): boolean {
    return this.exit === undefined;
  }

  /** `description` completes "the process …". */
  markExited(description: string): void {
    this.exit = { status: 'exited', description };
    for (const settle of this.waiting.values()) settle(this.exit);
  }

  call<Method extends keyof Api>(
    method: Method,
    params: Parameters<Api[Method]>[0],
    timeoutS?: number,
  ): Promise<Reply<Awaited<ReturnType<Api[Method]>>>> {
    if (this.exit) return Promise.resolve(this.exit);
    const id = ++this.calls;
    return new Promise((resolve) => {
      const settle = (reply: Reply<never>) => {
        clearTimeout(timer);
        this.waiting.delete(id);
        resolve(reply);
      };
      const timer = timeoutS && setTimeout(settle, timeoutS * 1000, { status: 'timed_out' });
      this.waiting.set(id, settle);
      send(this.pipe, { id, method, params });
    });
  }

  private async answer({ id, method, params }: Record<string, unknown>): Promise<void> {
    try {
      const localApi = this.localApi as Record<string, (params: unknown) => unknown>;
      send(this.pipe, { id, result: await localApi[String(method)]?.(params) });
    } catch (error) {
      send(this.pipe, { id, error: describeThrown(error) });
    }
  }
}
