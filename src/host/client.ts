import { readFileSync, writeFileSync } from 'node:fs';
import { spawnBundle, Worker, type WorkerOptions } from '../process/worker.js';
import { orNothing } from '../text/or-nothing.js';
import type { TrialCallbacks, HostApi, HostSetup, MainApi } from './protocol.js';

/** The test setup, such as a handler or a scorer, failed. That says nothing about the agent. */
export class HarnessError extends Error {}

/**
 * The main process's handle on a host: the worker that runs the proxy, the tools and the scorers.
 */
export class Host {
  proxyUrl = '';

  /** The callbacks of each running trial, by its run token. */
  readonly callbacks = new Map<string, TrialCallbacks>();
  private readonly worker: Worker<HostApi>;

  private constructor(
    options: WorkerOptions,
    private readonly callTimeoutS: number,
    private readonly activityFile: string,
  ) {
    this.worker = new Worker(spawnBundle('host', { ...options, writes: [activityFile] }), {
      describeTools: ({ token }) =>
        this.callbacks.get(token)?.describeTools() ?? Promise.resolve([]),
      simulate: ({ token, call }) =>
        this.callbacks.get(token)?.simulate(call) ??
        Promise.resolve({ outage: { cause: 'unreachable', reason: 'The trial has ended.' } }),
      stop: ({ token, message }) => this.callbacks.get(token)?.stop(message),
    } satisfies MainApi);
  }

  static async start(setup: HostSetup, options: WorkerOptions): Promise<Host> {
    const activityFile = options.scratch.newPath();
    writeFileSync(activityFile, '');
    // The host times out slow promises itself, so this longer limit only catches code that blocks
    // it.
    const host = new Host(options, 2 * setup.timeLimitS + 2, activityFile);
    ({ proxyUrl: host.proxyUrl } = await host.call(
      'start',
      { ...setup, activityFile, cwd: options.cwd },
      setup.loadLimitS,
    ));
    return host;
  }

  async call<Method extends keyof HostApi>(
    method: Method,
    params: Parameters<HostApi[Method]>[0],
    timeoutS = this.callTimeoutS,
  ): Promise<Awaited<ReturnType<HostApi[Method]>>> {
    const reply = await this.worker.call(method, params, timeoutS);
    switch (reply.status) {
      case 'done':
        return reply.result;
      case 'threw':
        throw new HarnessError(reply.message);
      case 'timed_out':
        throw this.hostFailure(`did not answer within ${timeoutS} s`);
      case 'exited':
        throw this.hostFailure(reply.description);
    }
  }

  stop(): void {
    this.worker.child.kill();
  }

  private hostFailure(how: string): HarnessError {
    const [last] = orNothing(() => readFileSync(this.activityFile, 'utf8').split('\0')) ?? [];
    const culprit = last ? `, while it ran ${last}` : '';
    return new HarnessError(
      `The process that runs handlers and scorers ${how}${culprit}.\n${this.worker.child.log.text()}`,
    );
  }
}
