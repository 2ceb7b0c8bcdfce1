import { readFileSync, writeFileSync } from 'node:fs';
import { spawnBundle, Worker, type WorkerOptions } from '../process/worker.js';
import { orNothing } from '../text/or-nothing.js';
import type { Attendant, HostApi, HostSetup, MainApi } from './protocol.js';

/** The harness's code failed. That says nothing about the agent. */
export class HarnessError extends Error {}

/** The main process's handle on a host. */
export class Host {
  proxyUrl = '';

  /** By the token of each running trial. */
  readonly attendants = new Map<string, Attendant>();
  private readonly worker: Worker<HostApi>;

  private constructor(
    options: WorkerOptions,
    private readonly patienceS: number,
    private readonly activityFile: string,
  ) {
    this.worker = new Worker(spawnBundle('host', { ...options, writes: [activityFile] }), {
      describeTools: ({ token }) =>
        this.attendants.get(token)?.describeTools() ?? Promise.resolve([]),
      simulate: ({ token, call }) =>
        this.attendants.get(token)?.simulate(call) ??
        Promise.resolve({ outage: { cause: 'unreachable', reason: 'The trial has ended.' } }),
      stop: ({ token, message }) => this.attendants.get(token)?.stop(message),
    } satisfies MainApi);
  }

  static async start(setup: HostSetup, options: WorkerOptions): Promise<Host> {
    const activityFile = options.scratch.newPath();
    writeFileSync(activityFile, '');
    // The host ends a slow promise itself, so this is the limit on code that blocks it.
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
    timeoutS = this.patienceS,
  ): Promise<Awaited<ReturnType<HostApi[Method]>>> {
    const reply = await this.worker.call(method, params, timeoutS);
    switch (reply.status) {
      case 'done':
        return reply.result;
      case 'threw':
        throw new HarnessError(reply.message);
      case 'timed_out':
        throw this.lost(`did not answer within ${timeoutS} s`);
      case 'exited':
        throw this.lost(reply.description);
    }
  }

  stop(): void {
    this.worker.child.kill();
  }

  private lost(how: string): HarnessError {
    const [last] = orNothing(() => readFileSync(this.activityFile, 'utf8').split('\0')) ?? [];
    const culprit = last ? `, while it ran ${last}` : '';
    return new HarnessError(
      `The process that runs handlers and scorers ${how}${culprit}.\n${this.worker.child.log.text()}`,
    );
  }
}
