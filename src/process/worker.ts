import type { StdioOptions } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import type { Duplex } from 'node:stream';
import { CHANNEL_FD } from './channel.js';
import type { Child } from './child.js';
import { type Methods, Peer } from './peer.js';
import type { Scratch } from './scratch.js';

export interface WorkerOptions {
  scratch: Scratch;
  /** The folder that holds our bundles. */
  dist: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export const WORKER_STDIO: StdioOptions = ['ignore', 'pipe', 'pipe', 'overlapped'];

/** A small program of ours, running repo code in a process of its own. */
export class Worker<Api extends Methods<Api>> extends Peer<Api> {
  constructor(
    readonly child: Child,
    offered?: object,
  ) {
    super(child.process.stdio[CHANNEL_FD] as Duplex, offered);
    void child.exited.then(({ description }) => this.markExited(description));
  }
}

export function spawnBundle(
  bundle: 'host' | 'launcher',
  { scratch, dist, cwd, env }: WorkerOptions,
): Child {
  // The node on PATH built the repo's native modules. Ours serves where there is none.
  const pathKey = pathVariable(env);
  const path = [env[pathKey], dirname(process.execPath)].filter(Boolean).join(delimiter);
  return scratch.spawn('node', [join(dist, bundle, 'index.js')], {
    cwd,
    env: { ...env, [pathKey]: path },
    stdio: WORKER_STDIO,
  });
}

/** Windows spells it `Path`. */
export function pathVariable(env: NodeJS.ProcessEnv): string {
  return Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
}
