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

/** A worker that was started ahead of need. Its first call tells it the folder to work in. */
export interface Prestarted {
  bundle: Bundle;
  env: NodeJS.ProcessEnv;
  child: Child;
  /** The `newPath` whose home a launcher was started in, until a side takes that for its own. */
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
    offered?: object,
  ) {
    super(child.process.stdio[CHANNEL_FD] as Duplex, offered);
    void child.exited.then(({ description }) => this.markExited(description));
  }
}

export function spawnBundle(
  bundle: Bundle,
  { scratch, dist, cwd, env, writes, prestarted = [] }: WorkerOptions,
): Child {
  const index = prestarted.findIndex((spare) => spare.bundle === bundle && same(spare.env, env));
  if (index >= 0) return scratch.adopt((prestarted.splice(index, 1)[0] as Prestarted).child);

  // The node on PATH built the repo's native modules. Ours serves where there is none.
  const pathKey = pathVariable(env);
  const path = [env[pathKey], dirname(process.execPath)].filter(Boolean).join(delimiter);
  // Left to itself, V8 holds on to a few hundred megabytes of worlds that trials are done with.
  const flags = bundle === 'host' ? ['--max-semi-space-size=8'] : [];
  return scratch.spawn('node', [...flags, join(dist, bundle, 'index.js')], {
    cwd,
    env: { ...env, [pathKey]: path },
    stdio: WORKER_STDIO,
    writes,
  });
}
