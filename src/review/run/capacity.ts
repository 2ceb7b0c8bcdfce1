import { availableParallelism, cpus } from 'node:os';
import { isPythonEntrypoint, sharesProcess } from '../../schema/config/config.js';
import type { ReviewRequest, Side } from '../../schema/request.js';
import type { SideName } from '../../schema/trial.js';

/** Trials mostly wait on a model, and few providers take many more calls at once. */
const MOST_BY_DEFAULT = 32;

const LEAST_IDLE = 0.3;
const LEAST_FREE_BYTES = 2 ** 30;

/** How long the cores are watched for, at least. */
export const SAMPLE_MS = 200;

/** How many trials may run at once. One round hands on to the next what it has learnt. */
export class Capacity {
  /** Each side's own limit, which a busy provider lowers. */
  readonly ofSide: Record<SideName, number>;
  /** The scenarios in which a provider has deferred a trial. */
  readonly throttledScenarios = new Set<string>();
  private places: number;
  /** The other side's limit may be stale, if it had too few trials to win its places back. */
  private lastHeard: SideName = 'head';

  /** It starts at `least`, and grows towards `most` while the machine `hasRoom`. */
  constructor(
    private readonly least: number,
    private readonly most = least,
    private readonly hasRoom: () => boolean = () => false,
  ) {
    this.places = least;
    this.ofSide = { base: most, head: most };
  }

  get total(): number {
    return this.places;
  }

  /** The sides of a round have to run alike, or state that leaks would hit them differently. */
  beginRound(scenarios: string[]): void {
    // Scenarios may use different models, so one that is rate-limited must not slow a round of others.
    const isThrottled = scenarios.some((name) => this.throttledScenarios.has(name));
    this.ofSide.base = this.ofSide.head = isThrottled ? this.ofSide[this.lastHeard] : this.most;
  }

  finished(side: SideName): void {
    this.lastHeard = side;
    this.ofSide[side] = Math.min(this.ofSide[side] + 1, this.most);
    this.adapt();
  }

  /** Takes one more place if the machine has room, and gives one up if not. */
  adapt(): void {
    if (this.least === this.most) return;
    this.places = this.hasRoom()
      ? Math.min(this.places + 1, this.most)
      : Math.max(this.places - 1, this.least);
  }

  /** `active` trials of the side are still under way. */
  deferred(side: SideName, active: number): void {
    this.lastHeard = side;
    this.ofSide[side] = Math.max(1, Math.floor(Math.min(this.ofSide[side], active + 1) / 2));
  }
}

/** Only a process per trial calls for restraint. A fork is a cheap one. */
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
    MOST_BY_DEFAULT,
    Math.min(perCore(head), perCore(base ?? head)) * availableParallelism(),
  );
  return new Capacity(least, MOST_BY_DEFAULT, machineGauge());
}

/** Says whether the cores were partly idle of late, and memory is free. */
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
    hasRoom = idle >= LEAST_IDLE && process.availableMemory() >= LEAST_FREE_BYTES;
    last = { atMs, idleMs };
    return hasRoom;
  };
}
