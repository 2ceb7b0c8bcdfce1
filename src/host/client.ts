import { Worker, type WorkerOptions } from '../process/worker.js';
import type { HostApi, HostSetup } from './protocol.js';

/** The harness's code failed. That says nothing about the agent. */
export class HarnessError extends Error {}

/** The main process's handle on a host. */
export class Host {
  proxyUrl = '';

  private constructor(
    private readonly worker: Worker<HostApi>,
    private readonly patienceS: number,
  ) {}

  static async start(
    setup: HostSetup,
    options: WorkerOptions,
    setupTimeoutS: number,
  ): Promise<Host> {
    // The host stops slow code itself, and can name it. This is for when even that fails.
    const host = new Host(new Worker('host', options), 2 * setup.timeLimitS + 10);
    ({ proxyUrl: host.proxyUrl } = await host.call('start', setup, setupTimeoutS));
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
        throw new HarnessError(
          `A handler or scorer held up the harness for more than ${timeoutS} s.`,
        );
      case 'exited':
        throw new HarnessError(
          `The process that runs handlers and scorers ${reply.description}.\n${this.worker.child.log.text()}`,
        );
    }
  }
}
