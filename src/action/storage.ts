import { join } from 'node:path';
import { Scratch } from '../process/scratch.js';
import { Worker, WORKER_STDIO } from '../process/worker.js';
import type { Job } from './job.js';
import type { StorageApi } from './storage-worker.js';

const TIMEOUT_S = 60;

export function usesCache({ inputs }: Job): boolean {
  const { ACTIONS_CACHE_SERVICE_V2: v2, ACTIONS_RESULTS_URL, ACTIONS_CACHE_URL } = process.env;
  return inputs.cache && Boolean(v2 ? ACTIONS_RESULTS_URL : ACTIONS_CACHE_URL);
}

export function uploadsReport({ inputs }: Job): boolean {
  return inputs.uploadReport && Boolean(process.env.ACTIONS_RUNTIME_TOKEN);
}

/** Client for the worker process that calls GitHub's cache and artifact storage. */
export class Storage {
  private readonly scratch = new Scratch();
  private readonly worker: Worker<StorageApi>;

  /** Starts the worker immediately, so that it loads while git is fetching. */
  constructor(dist: string) {
    const { root } = this.scratch;
    const env = { ...process.env, GITHUB_WORKSPACE: root, RUNNER_TEMP: root };
    const script = join(dist, 'storage', 'index.js');
    this.worker = new Worker(
      this.scratch.spawn(process.execPath, [script], { cwd: root, env, stdio: WORKER_STDIO }),
    );
  }

  async call<Method extends keyof StorageApi>(
    method: Method,
    params: Parameters<StorageApi[Method]>[0],
  ): Promise<Awaited<ReturnType<StorageApi[Method]>>> {
    const reply = await this.worker.call(method, params, TIMEOUT_S);
    if (reply.status === 'done') return reply.result;
    if (reply.status === 'threw')
      throw new Error(reply.message.split('\n')[0] || 'it was refused.');
    throw new Error(
      reply.status === 'exited'
        ? `its process ${reply.description}.`
        : `it took over ${TIMEOUT_S} s.`,
    );
  }

  /**
   * The cache library logs most failures instead of throwing, so read the last one from its log.
   */
  get lastLoggedError(): string | undefined {
    const logged = [...this.worker.child.log.text().matchAll(/Failed to \w+: (.*)/g)].at(-1);
    // The library blames every refusal on another job using the key, but our keys are unique.
    return logged?.[1]?.replace(/ with key \S+, another job may be \w+ this cache/, '');
  }

  close(): void {
    this.scratch.close();
  }
}
