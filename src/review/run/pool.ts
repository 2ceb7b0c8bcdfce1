// Runs a round's trials concurrently, and backs off when a provider defers them.
import type { Outage, Phase, SideName } from '../../schema/trial.js';
import { type Capacity, SAMPLE_MS } from './capacity.js';

/** A trial, or a question for the reviewer. */
interface Work {
  side: SideName;
  scenario: string;
  phase?: Phase;
  waits?: boolean;
}

interface Ending extends Partial<Outage> {
  outcome: string;
}

type Unfinished = { outcome: 'unfinished' | 'postponed' };

export interface PoolOptions<Spec extends Work, Outcome extends Ending> {
  run(spec: Spec): Promise<Outcome>;
  capacity: Capacity;
  /** The first pause after a deferral. Each further one in a row is twice as long. */
  backoffMs: number;
  /** Whether there is time for a pause, after having waited `waitedMs` already. */
  hasTimeFor(pauseMs: number, waitedMs: number): boolean;
  /** When to start the standby trials of scenarios that head has not finished. */
  standbyAfterMs: number;
  /** Standby trials also start once no trial has finished for this long. */
  standbyIdleMs: number;
  /** Ends the batch at once. Trials with no outcome by then are `unfinished`. */
  signal: AbortSignal;
  /** Like `signal`, but those trials are `postponed`. */
  postpone?: AbortSignal;
  onResult(
    result: (Outcome | Unfinished) & { spec: Spec; elapsedMs: number; endedMs: number },
  ): void;
}

/**
 * After this many pauses with no trial finishing, a side's provider counts as down. For work marked
 * `waits`, pauses for a busy provider do not count.
 */
const MAX_PAUSES = 6;

interface Job<Spec, Outcome> {
  spec: Spec;
  elapsedMs: number;
  startedAt?: number;
  deferral?: Outcome;
}

/** One side's share of the pool. Each side backs off by itself, so neither can hold up the other. */
interface Lane<Spec, Outcome> {
  side: SideName;
  /** In reverse order, so that the next job can be popped. */
  queue: Job<Spec, Outcome>[];
  active: number;
  busyMs: number;
  /** When each pause began, since a trial last finished. */
  pauses: number[];
  /** The deferrals since a trial last finished that count towards `MAX_PAUSES`. */
  failedAttempts: number;
  pausedAt: number;
  /**
   * The deferral that made the side give up, because there is no time to wait or waiting cannot
   * help.
   */
  gaveUpWith?: Outcome;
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
  private idleTimer?: NodeJS.Timeout;
  private growthTimer?: NodeJS.Timeout;
  /** How many trials are open, not counting those on standby. */
  private needed: number;
  /** The slots that a side may take even when the pool is full. */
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
      pauses: [],
      failedAttempts: 0,
      pausedAt: -Infinity,
    });
    this.open = new Set(jobs);
    this.needed = jobs.length;
    this.lanes = { base: laneOf('base'), head: laneOf('head') };
  }

  start(): void {
    const { capacity, signal, postpone, standbyAfterMs, standbyIdleMs } = this.options;
    capacity.beginRound([...this.open].map(({ spec }) => spec.scenario));
    for (const each of [signal, postpone]) each?.addEventListener('abort', this.stop);
    this.standbyTimer = setTimeout(() => this.startStandby(standbyAfterMs), standbyAfterMs);
    this.idleTimer = setTimeout(() => this.startStandby(standbyIdleMs), standbyIdleMs);
    // Slow trials leave the machine idle long before one of them finishes.
    this.growthTimer = setInterval(() => {
      capacity.adapt();
      this.fill();
    }, SAMPLE_MS);
    if (signal.aborted) this.stop();
    else this.fill();
  }

  /**
   * Starts the standby trials and reserves slots for base, so that base's speed is known even if
   * head hangs in every slot.
   */
  private startStandby(afterMs: number): void {
    const open = [...this.open];
    const late = new Set(open.map(({ spec }) => spec.scenario));
    const called = this.standby.splice(0).filter(({ scenario }) => late.has(scenario));
    for (const spec of called.toReversed()) {
      const job = { spec, elapsedMs: 0 };
      this.open.add(job);
      this.lanes.base.queue.push(job);
    }
    const longAgo = performance.now() - afterMs / 2;
    const isStuck = open.some(
      ({ spec, startedAt = Infinity }) => spec.side === 'head' && startedAt < longAgo,
    );
    if (called.length > 0 || isStuck) this.reserved = Math.ceil(this.options.capacity.total / 2);
    this.fill();
  }

  /**
   * A free slot goes to the side that holds fewer, so that a side that hangs cannot take them all.
   */
  private fill(): void {
    const { base, head } = this.lanes;
    const { total, ofSide } = this.options.capacity;
    while (this.needed > 0) {
      const hasRoom = base.active + head.active < total;
      const [lane] = [base, head]
        .filter(({ active }) => hasRoom || active < this.reserved)
        .filter(
          ({ side, queue, timer, gaveUpWith, active }) =>
            queue.length > 0 && !timer && !gaveUpWith && active < ofSide[side],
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

    if (outcome.outcome === 'deferred' && !this.options.hasTimeFor(outcome.retryAfterMs ?? 0, 0)) {
      // The provider asks for a longer wait than there is time for. Other scenarios may use another
      // model, so the side gives up only after several such answers.
      this.settle(job, outcome);
      if (++lane.failedAttempts > MAX_PAUSES) lane.gaveUpWith = outcome;
    } else if (outcome.outcome === 'deferred') {
      job.deferral = outcome;
      this.options.capacity.throttledScenarios.add(job.spec.scenario);
      lane.queue.unshift(job);
      // Trials that were already under way when the side paused belong to the same burst.
      if (outcome.cause === 'no_credit') lane.gaveUpWith = outcome;
      else if (startedAt > lane.pausedAt) this.backOff(lane, job.spec, outcome);
    } else {
      lane.pauses = [];
      lane.failedAttempts = 0;
      if (lane.gaveUpWith?.cause !== 'no_credit') lane.gaveUpWith = undefined;
      this.idleTimer?.refresh();
      this.options.capacity.finished(lane.side);
      this.settle(job, outcome);
    }
    const lastOutcome = lane.gaveUpWith ?? (lane.failedAttempts > MAX_PAUSES ? outcome : undefined);
    if (lastOutcome && lane.active === 0)
      for (const each of lane.queue.splice(0)) this.settle(each, lastOutcome);
    this.fill();
  }

  private backOff(lane: Lane<Spec, Outcome>, { waits }: Spec, deferral: Outcome): void {
    const { capacity, backoffMs } = this.options;
    capacity.deferred(lane.side, lane.active);
    const pauseMs = Math.max(
      backoffMs * 2 ** Math.min(lane.pauses.length, MAX_PAUSES),
      deferral.retryAfterMs ?? 0,
    );
    const now = (lane.pausedAt = performance.now());
    lane.pauses.push(now);
    if (!waits || deferral.cause !== 'busy') lane.failedAttempts++;
    if (!this.options.hasTimeFor(pauseMs, now - (lane.pauses[0] ?? now)))
      lane.gaveUpWith = deferral;
    else
      lane.timer = setTimeout(() => {
        lane.timer = undefined;
        this.fill();
      }, pauseMs);
  }

  private settle(job: Job<Spec, Outcome>, outcome: Outcome | Unfinished): void {
    if (!this.open.delete(job)) return;
    if (!isStandby(job.spec)) this.needed--;
    const endedMs = performance.now();
    const elapsedMs = job.elapsedMs + endedMs - (job.startedAt ?? endedMs);
    this.options.onResult({ ...outcome, spec: job.spec, elapsedMs, endedMs });
  }

  private readonly stop = (): void => {
    const { signal, postpone } = this.options;
    for (const each of [signal, postpone]) each?.removeEventListener('abort', this.stop);
    for (const lane of Object.values(this.lanes)) clearTimeout(lane.timer);
    for (const timer of [this.standbyTimer, this.idleTimer, this.growthTimer]) clearTimeout(timer);
    if (this.needed === 0) this.open.clear();
    for (const job of this.open) {
      // If the side has recovered since a deferral, that deferral is not why this trial did not
      // run.
      const { pauses, gaveUpWith } = this.lanes[job.spec.side];
      const stillDeferred = gaveUpWith ?? (pauses.length > 0 ? job.deferral : undefined);
      if (postpone?.aborted && !signal.aborted) this.settle(job, { outcome: 'postponed' });
      else this.settle(job, stillDeferred ?? { outcome: 'unfinished' });
    }
    this.done();
  };
}

function isStandby({ phase }: Work): boolean {
  return phase === 'standby';
}
