import { availableParallelism, cpus } from 'node:os';
import { isPythonEntrypoint, sharesProcess } from '../../schema/config/config.js';
import type { ReviewRequest, Side } from '../../schema/request.js';
import type { SideName } from '../../schema/trial.js';

/** Trials mostly wait on a model, and few providers take many more calls at once. */
const MAX_DEFAULT_CONCURRENCY = 32;

const MIN_IDLE = 0.3;
const MIN_FREE_BYTES = 2 ** 30;

/** The shortest interval over which CPU load is measured. */
export const SAMPLE_MS = 200;

/** How many trials may run at once. The limits carry over from one round to the next. */
export class Capacity {
  /** Each side's own limit, which a busy provider lowers. */
  readonly ofSide: Record<SideName, number>;
  /** The scenarios in which a provider has deferred a trial. */
  readonly throttledScenarios = new Set<string>();
  private concurrency: number;
  /**
   * The side that last had a result. The other side may have had too few trials to raise its limit
   * again.
   */
  private lastActiveSide: SideName = 'head';

  /** It starts at `least`, and grows towards `most` while the machine `hasRoom`. */
  constructor(
    private readonly least: number,
    private readonly most = least,
    private readonly hasRoom: () => boolean = () => false,
  ) {
    this.concurrency = least;
    this.ofSide = { base: most, head: most };
  }

  get total(): number {
    return this.concurrency;
  }

  /**
   * Gives both sides the same limit, or state that leaks between trials would affect them
   * differently.
   */
  beginRound(scenarios: string[]): void {
    // Scenarios may use different models, so one that is rate-limited must not slow a round of others.
    const isThrottled = scenarios.some((name) => this.throttledScenarios.has(name));
    this.ofSide.base = this.ofSide.head = isThrottled
      ? this.ofSide[this.lastActiveSide]
      : this.most;
  }

  finished(side: SideName): void {
    this.lastActiveSide = side;
    this.ofSide[side] = Math.min(this.ofSide[side] + 1, this.most);
    this.adapt();
  }

  /** Adds a slot if the machine has spare CPU and memory, and removes one if not. */
  adapt(): void {
    if (this.least === this.most) return;
    this.concurrency = this.hasRoom()
      ? Math.min(this.concurrency + 1, this.most)
      : Math.max(this.concurrency - 1, this.least);
  }

  /**
   * Halves the side's limit after a provider deferred a trial. `active` of its trials are still
   * running.
   */
  deferred(side: SideName, active: number): void {
    this.lastActiveSide = side;
    this.ofSide[side] = Math.max(1, Math.floor(Math.min(this.ofSide[side], active + 1) / 2));
  }
}

/**
 * The default is limited by the number of cores only if each trial needs its own process. Forked
 * Python processes are cheaper, so more of them run.
 */
export function capacityFor(
  { base, head, cases }: ReviewRequest,
  chosen: number | undefined,
): Capacity {
  if (chosen !== undefined) return new Capacity(chosen);
  const isStateful = cases.some(({ scenario }) => scenario.isStateful);
  const perCore = ({ recipe }: Side) => {
    if (isPythonEntrypoint(recipe) && !recipe.isolate) return 8;
    return sharesProcess(recipe) && !isStateful ? Infinity : 4;
  };
  const least = Math.min(
    MAX_DEFAULT_CONCURRENCY,
    Math.min(perCore(head), perCore(base ?? head)) * availableParallelism(),
  );
  return new Capacity(least, MAX_DEFAULT_CONCURRENCY, machineGauge());
}

/** Returns a function that says whether the cores were recently partly idle, and memory is free. */
function machineGauge(): () => boolean {
  let last: { atMs: number; idleMs: number } | undefined;
  let hasRoom = false;
  return () => {
    const atMs = performance.now();
    if (last && atMs - last.atMs < SAMPLE_MS) return hasRoom;
    const cores = cpus();
    const idleMs = cores.reduce((total, { times }) => total + times.idle, 0);
    // Cores that this process may not use would always look idle.
    const foreign = cores.length - availableParallelism();
    const idle = last
      ? ((idleMs - last.idleMs) / (atMs - last.atMs) - foreign) / availableParallelism()
      : 0;
    hasRoom = idle >= MIN_IDLE && process.availableMemory() >= MIN_FREE_BYTES;
    last = { atMs, idleMs };
    return hasRoom;
  };
}
