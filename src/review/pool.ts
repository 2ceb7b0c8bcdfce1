import type { Phase, SideName } from '../schema/trial.js';
import type { Capacity } from './capacity.js';

/** A trial, or a question for the reviewer. */
interface Work {
  side: SideName;
  scenario: string;
  phase?: Phase;
}

interface Ending {
  outcome: string;
}

type Unfinished = { outcome: 'unfinished' };

export interface PoolOptions<Spec extends Work, Outcome extends Ending> {
  run(spec: Spec): Promise<Outcome>;
  capacity: Capacity;
  /** The first pause after a deferral. Each further one in a row is twice as long. */
  backoffMs: number;
  /** When to start the standby trials of scenarios that head has not finished. */
  standbyAfterMs: number;
  /** Ends the batch at once. What has no outcome by then is `unfinished`. */
  signal: AbortSignal;
  onResult(
    result: (Outcome | Unfinished) & { spec: Spec; elapsedMs: number; endedMs: number },
  ): void;
}

/** After this many pauses with no trial finishing, a side's provider counts as down. */
const MOST_PAUSES = 6;

interface Job<Spec, Outcome> {
  spec: Spec;
  elapsedMs: number;
  startedAt?: number;
  deferral?: Outcome;
}

/** One side's share of the pool. Each side backs off by itself, so neither can hold up the other. */
interface Lane<Spec, Outcome> {
  side: SideName;
  /** In reverse, so that the next job is the cheap one to take. */
  queue: Job<Spec, Outcome>[];
  active: number;
  busyMs: number;
  pauses: number;
  pausedAt: number;
  timer?: NodeJS.Timeout;
}

/** Runs a batch of trials, and gives each one result. A standby trial that was not needed gets none. */
export function runPool<Spec extends Work, Outcome extends Ending>(
  specs: Spec[],
  options: PoolOptions<Spec, Outcome>,
): Promise<void> {
  return new Promise((resolve, reject) => new Pool(specs, options, resolve, reject).start());
}

class Pool<Spec extends Work, Outcome extends Ending> {
  private readonly open: Set<Job<Spec, Outcome>>;
  private readonly lanes: Record<SideName, Lane<Spec, Outcome>>;
  private readonly standby: Spec[];
  private standbyTimer?: NodeJS.Timeout;
  /** How many trials are open, not counting those on standby. */
  private needed: number;
  /** The places that a side may take even when the pool is full. */
  private reserved = 0;

  constructor(
    specs: Spec[],
    private readonly options: PoolOptions<Spec, Outcome>,
    private readonly done: () => void,
    private readonly fail: (error: unknown) => void,
  ) {
    this.standby = specs.filter(isStandby);
    const jobs = specs
      .filter((spec) => !isStandby(spec))
      .map((spec): Job<Spec, Outcome> => ({ spec, elapsedMs: 0 }));
    const laneOf = (side: SideName): Lane<Spec, Outcome> => ({
      queue: jobs.filter(({ spec }) => spec.side === side).reverse(),
      side,
      active: 0,
      busyMs: 0,
      pauses: 0,
      pausedAt: -Infinity,
    });
    this.open = new Set(jobs);
    this.needed = jobs.length;
    this.lanes = { base: laneOf('base'), head: laneOf('head') };
  }

  start(): void {
    this.options.capacity.beginRound();
    this.options.signal.addEventListener('abort', this.stop);
    this.standbyTimer = setTimeout(() => this.callOnStandby(), this.options.standbyAfterMs);
    if (this.options.signal.aborted) this.stop();
    else this.fill();
  }

  /** Lets base show its pace, which a head that hangs in every place would keep it from doing. */
  private callOnStandby(): void {
    const open = [...this.open];
    const late = new Set(open.map(({ spec }) => spec.scenario));
    const called = this.standby.filter(({ scenario }) => late.has(scenario));
    for (const spec of called.toReversed()) {
      const job = { spec, elapsedMs: 0 };
      this.open.add(job);
      this.lanes.base.queue.push(job);
    }
    const longAgo = performance.now() - this.options.standbyAfterMs / 2;
    const isStuck = open.some(
      ({ spec, startedAt = Infinity }) => spec.side === 'head' && startedAt < longAgo,
    );
    if (called.length > 0 || isStuck) this.reserved = Math.ceil(this.options.capacity.total / 2);
    this.fill();
  }

  /** A free place goes to the side that holds fewer, so that one that hangs cannot take them all. */
  private fill(): void {
    const { base, head } = this.lanes;
    const { total, ofSide } = this.options.capacity;
    while (this.needed > 0) {
      const hasRoom = base.active + head.active < total;
      const [lane] = [base, head]
        .filter(({ active }) => hasRoom || active < this.reserved)
        .filter(
          ({ side, queue, timer, active }) => queue.length > 0 && !timer && active < ofSide[side],
        )
        .sort((one, other) => one.active - other.active || one.busyMs - other.busyMs);
      const job = lane?.queue.pop();
      if (!lane || !job) break;
      this.attempt(lane, job).catch((error: unknown) => {
        this.fail(error);
        this.stop();
      });
    }
    if (this.needed === 0) this.stop();
  }

  private async attempt(lane: Lane<Spec, Outcome>, job: Job<Spec, Outcome>): Promise<void> {
    const startedAt = (job.startedAt = performance.now());
    lane.active++;
    const outcome = await this.options.run(job.spec);
    if (!this.open.has(job)) return;
    const took = performance.now() - startedAt;
    job.startedAt = undefined;
    job.elapsedMs += took;
    lane.busyMs += took;
    lane.active--;

    if (outcome.outcome === 'deferred') {
      job.deferral = outcome;
      lane.queue.unshift(job);
      // Trials that were already under way when the side paused belong to the same burst.
      if (startedAt > lane.pausedAt) this.backOff(lane);
    } else {
      lane.pauses = 0;
      this.options.capacity.finished(lane.side);
      this.settle(job, outcome);
    }
    if (lane.pauses > MOST_PAUSES && lane.active === 0) {
      for (const each of lane.queue.splice(0)) this.settle(each, outcome);
    }
    this.fill();
  }

  private backOff(lane: Lane<Spec, Outcome>): void {
    this.options.capacity.deferred(lane.side, lane.active);
    lane.pausedAt = performance.now();
    lane.timer = setTimeout(
      () => {
        lane.timer = undefined;
        this.fill();
      },
      this.options.backoffMs * 2 ** Math.min(lane.pauses++, MOST_PAUSES),
    );
  }

  private settle(job: Job<Spec, Outcome>, outcome: Outcome | Unfinished): void {
    if (!this.open.delete(job)) return;
    if (!isStandby(job.spec)) this.needed--;
    const endedMs = performance.now();
    const elapsedMs = job.elapsedMs + endedMs - (job.startedAt ?? endedMs);
    this.options.onResult({ ...outcome, spec: job.spec, elapsedMs, endedMs });
  }

  private readonly stop = (): void => {
    this.options.signal.removeEventListener('abort', this.stop);
    for (const lane of Object.values(this.lanes)) clearTimeout(lane.timer);
    clearTimeout(this.standbyTimer);
    if (this.needed === 0) this.open.clear();
    for (const job of this.open) {
      // A deferral that the side has since got over is not why this trial went unrun.
      const stillDeferred = this.lanes[job.spec.side].pauses > 0 ? job.deferral : undefined;
      this.settle(job, stillDeferred ?? { outcome: 'unfinished' });
    }
    this.done();
  };
}

function isStandby({ phase }: Work): boolean {
  return phase === 'standby';
}
