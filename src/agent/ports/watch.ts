import { setTimeout as sleep } from 'node:timers/promises';
import { type Listener, listeners, isEphemeralPort, socketsOf } from '../../process/listeners.js';
import { processesWith } from '../../process/sweep.js';
import { digestOf } from '../../schema/json/digest.js';
import { orNothing } from '../../text/or-nothing.js';
import type { Environment } from '../environment.js';
import type { Home } from '../home/home.js';

/** Marks the processes of a side's agent, and all that they start. */
const AGENT_VARIABLE = 'DYSTOPIC_AGENT';

/** "Address in use", as Linux, macOS, Windows and common servers word it. */
const ADDRESS_IN_USE =
  /EADDRINUSE|address (is )?already in use|address in use|AddrInUse|port \d+ (is |was )?(already )?in use|only one usage of each socket address/i;

const RELEASE_POLL_MS = 10;
const MOST_RELEASE_POLLS = 200;
/** How long to wait for a killed process to release its port, on systems where we cannot check. */
const FALLBACK_WAIT_MS = 200;

export interface WatchedSide {
  home: Home;
  /** Whether the side's code or settings mention this port. */
  namesPort(port: number): Promise<boolean>;
}

/** What a side adds to its agent's environment. */
export function agentVariables(home: Home): Environment {
  return { ...home.variables, [AGENT_VARIABLE]: markOf(home) };
}

function markOf({ folder }: Home): string {
  return digestOf(folder).slice(0, 12);
}

export function saysAddressInUse(text: string): boolean {
  return ADDRESS_IN_USE.test(text);
}

/**
 * Finds agents that listen on a fixed port. Watching for errors is not enough: an agent that
 * ignores "address in use" goes on to talk to the other side's server.
 */
export class PortWatch {
  private readonly sides = new Set<WatchedSide>();
  /** Sockets that are not an agent's, or whose port the OS assigned. */
  private readonly harmlessSockets = new Set<string>();
  private readonly fixedPorts = new Set<number>();
  private readonly proxyPorts = new Set<number>();
  private running?: Promise<boolean>;
  private next?: Promise<boolean>;

  add(side: WatchedSide): void {
    this.sides.add(side);
  }

  /** Finding a socket's owner takes time, and the tool proxy's is known. */
  ignoreProxy(url: string): void {
    this.proxyPorts.add(Number(new URL(url).port));
  }

  /** Concurrent callers share a scan, but never one that began before they asked. */
  seesFixedPort(): Promise<boolean> {
    return (this.next ??= Promise.resolve(this.running).then(() => {
      this.next = undefined;
      return (this.running = this.fixedPortHolders().then((pids) => pids.length > 0));
    }));
  }

  /** Calls `stop`, kills any server that the agent detached, and waits until the ports are free. */
  async release(stop?: () => void): Promise<void> {
    // Find them before `stop`: a dying process still holds its sockets after its environment, which
    // identifies it, has become unreadable.
    for (const pid of await this.fixedPortHolders()) orNothing(() => process.kill(pid, 'SIGKILL'));
    stop?.();
    if (process.platform !== 'linux') return sleep(FALLBACK_WAIT_MS);
    for (let poll = 0; poll < MOST_RELEASE_POLLS; poll++) {
      if (!(await listeners()).some(({ port }) => this.fixedPorts.has(port))) return;
      await sleep(RELEASE_POLL_MS);
    }
  }

  private async fixedPortHolders(): Promise<number[]> {
    const fresh = (await listeners()).filter(
      ({ id, port }) => !this.harmlessSockets.has(id) && !this.proxyPorts.has(port),
    );
    if (fresh.length === 0) return [];
    const owned = [...this.sides].flatMap((side) =>
      processesWith(AGENT_VARIABLE, markOf(side.home)).flatMap((pid) => {
        const sockets = socketsOf(pid);
        return fresh
          .filter(({ id }) => sockets.includes(id))
          .map((each) => ({ ...each, pid, side }));
      }),
    );
    const fixed: typeof owned = [];
    for (const each of owned) if (await isFixed(each, each.side)) fixed.push(each);
    for (const { port } of fixed) this.fixedPorts.add(port);
    for (const { id } of fresh)
      if (!fixed.some((each) => each.id === id)) this.harmlessSockets.add(id);
    return fixed.map(({ pid }) => pid);
  }
}

async function isFixed({ port }: Listener, side: WatchedSide): Promise<boolean> {
  return !isEphemeralPort(port) || side.namesPort(port);
}
