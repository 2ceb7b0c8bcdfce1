import type { StdioOptions } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import type { Duplex } from 'node:stream';
import { same } from '../schema/json/json.js';
import { CHANNEL_FD } from './channel.js';
import type { Child } from './child.js';
import { pathVariable } from './path.js';
import { type Methods, Peer } from './peer.js';
import type { Scratch } from './scratch.js';

type Bundle = 'host' | 'launcher';

/**
 * A worker that was started before it was needed. Its first call tells it which folder to work in.
 */
export interface Prestarted {
  bundle: Bundle;
  env: NodeJS.ProcessEnv;
  child: Child;
  /**
   * For a launcher, the `newPath` whose home it was started with. Unset once a side claims that
   * home.
   */
  homeOwner?: string;
}

export interface WorkerOptions {
  prestarted?: Prestarted[];
  scratch: Scratch;
  /** The folder that holds our bundles. */
  dist: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  writes?: string[];
}

export const WORKER_STDIO: StdioOptions = ['ignore', 'pipe', 'pipe', 'overlapped'];

/** A small program of ours, running repo code in a process of its own. */
export class Worker<Api extends Methods<Api>> extends Peer<Api> {
  constructor(
    readonly child: Child,
    localApi?: object,
  ) {
    super(child.process.stdio[CHANNEL_FD] as Duplex, localApi);
    void child.exited.then(({ description }) => this.markExited(description));
  }
}

export function spawnBundle(
  bundle: Bundle,
  { scratch, dist, cwd, env, writes, prestarted = [] }: WorkerOptions,
): Child {
  const index = prestarted.findIndex((worker) => worker.bundle === bundle && same(worker.env, env));
  if (index >= 0) return scratch.adopt((prestarted.splice(index, 1)[0] as Prestarted).child);

  // Prefer the node on PATH, which built the repo's native modules. Ours is the fallback.
  const pathKey = pathVariable(env);
  const path = [env[pathKey], dirname(process.execPath)].filter(Boolean).join(delimiter);
  // Without this flag, V8 keeps a few hundred megabytes of worlds from finished trials.
  const flags = bundle === 'host' ? ['--max-semi-space-size=8'] : [];
  return scratch.spawn('node', [...flags, join(dist, bundle, 'index.js')], {
    cwd,
    env: { ...env, [pathKey]: path },
    stdio: WORKER_STDIO,
    writes,
  });
}
