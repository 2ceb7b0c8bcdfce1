import type { TimeBudget } from '../../schema/time-budget.js';
import { SIDES, type TrialResult } from '../../schema/trial.js';
import type { Capacity } from './capacity.js';
import { earlyRecheckTrials } from '../confirm/failures.js';
import {
  blocksOn,
  hasDistinctBase,
  isCompared,
  type Plan,
  type PlannedCase,
} from '../plan/plan.js';
import { gradedTrial } from '../plan/record.js';
import { comparePair, type Trend, type Trials } from '../confirm/compare-pair.js';

/** The trials (six pairs) that prove a clean break when there are several suspects. */
const TRIALS_TO_PROVE = 12;

/** Later trials may be slower. */
const MARGIN = 1.3;

/**
 * The recheck and the proof each start new processes, and a base with stored results still has to
 * be set up.
 */
const START_UPS = 3;

/** A scenario's latest trial on each side. */
interface LatestTrials extends Partial<Trials> {
  planned: PlannedCase;
  slowestMs: number;
}

/**
 * A suite that is too large for its time budget would leave no time to confirm a failure.
 * Once head has done worse in some scenario, this stops the screen while there is still enough.
 */
export class ScreenCutoff {
  private readonly cases = new Map<string, LatestTrials>();
  private readonly trend: Trend;
  private readonly totalMs: number;
  private readonly idleLimitMs: number;
  /** The flips that have not been followed up yet. `slowestMs` is the longest of their trials. */
  private readonly flipped = new Set<LatestTrials>();
  private flipsWithStoredBase = 0;
  private slowestMs = 0;
  /** The duration of this review's trials, since stored ones may have been much quicker. */
  private readonly pace = { trials: 0, totalMs: 0 };
  /** The longest that a trial has waited for its agent to be set up and loaded. */
  private startUpMs = 1000;
  /** Set during a round that can be postponed. */
  private controller?: AbortController;
  private timer?: NodeJS.Timeout;

  constructor(
    plan: Plan,
    private readonly budget: TimeBudget,
    private readonly capacity: Capacity,
  ) {
    this.trend = blocksOn(plan, 'checks') ? 'checks' : 'constraints';
    this.totalMs = budget.mostLeftMs;
    this.idleLimitMs = budget.leftMs;
    if (!hasDistinctBase(plan) || !blocksOn(plan, this.trend)) return;
    for (const planned of plan.cases.filter(isCompared)) {
      const seen: LatestTrials = { planned, slowestMs: 0 };
      for (const side of SIDES) {
        const [trace] = planned.recalled[side] ?? [];
        if (!trace) continue;
        seen[side] = gradedTrial(planned, side, trace, { phase: 'screen', draw: 0 });
        seen.slowestMs = Math.max(seen.slowestMs, trace.latency_ms);
      }
      this.cases.set(planned.name, seen);
      if (planned.recalled.judged !== 'cleared') this.compare(seen);
    }
  }

  /**
   * Returns the signal that interrupts the round. A round that cannot be postponed is taken to
   * follow up the flips.
   */
  beginRound(isPostponable: boolean): AbortSignal | undefined {
    if (!isPostponable || this.controller?.signal.aborted) {
      this.flipped.clear();
      this.flipsWithStoredBase = 0;
      this.slowestMs = 0;
    }
    this.controller = isPostponable ? new AbortController() : undefined;
    this.schedule();
    return this.controller?.signal;
  }

  see(result: TrialResult): void {
    const seen = this.cases.get(result.spec.scenario);
    if (!seen || !this.controller || !('trace' in result)) return;
    const { spec, trace, modelMs = 0 } = result;
    const isUnjudged = result.outcome === 'unjudged';
    seen[spec.side] = gradedTrial(seen.planned, spec.side, trace, { ...spec, isUnjudged });
    seen.slowestMs = Math.max(seen.slowestMs, trace.latency_ms + modelMs);
    this.startUpMs = Math.max(this.startUpMs, result.elapsedMs - trace.latency_ms - modelMs);
    this.pace.trials++;
    this.pace.totalMs += trace.latency_ms + modelMs;
    this.compare(seen);
    this.schedule();
  }

  endRound(): void {
    clearTimeout(this.timer);
  }

  private compare(seen: LatestTrials): void {
    const { base, head } = seen;
    if (!base || !head || comparePair({ base, head }, this.trend) !== 'worse') return;
    if (!this.flipped.has(seen) && seen.planned.recalled.base) this.flipsWithStoredBase++;
    this.flipped.add(seen);
    this.slowestMs = Math.max(this.slowestMs, seen.slowestMs);
  }

  private schedule(): void {
    clearTimeout(this.timer);
    const { controller, flipped, pace } = this;
    const slowestMs = Math.max(this.slowestMs, pace.totalMs / Math.max(1, pace.trials));
    const { leftMs, mostLeftMs } = this.budget;
    // If it is too late for two more rounds, the screen itself may still prove a drop.
    if (!controller || flipped.size === 0 || mostLeftMs < 2 * slowestMs) return;
    const trialsMs = MARGIN * this.confirmationMs(slowestMs);
    const neededMs = trialsMs + START_UPS * this.startUpMs;
    // Reserve at most half of the budget, unless the trials alone need more. Even then, the
    // screen keeps enough time to finish the trials that it starts first.
    const reserveMs = Math.max(
      Math.min(neededMs, this.totalMs / 2),
      Math.min(trialsMs, this.totalMs - MARGIN * slowestMs),
    );
    // Without a fixed timeout, the review also ends when no trial has finished for a while.
    const untilIdleMs =
      leftMs < 2 * slowestMs ? Infinity : leftMs - Math.min(neededMs, this.idleLimitMs / 2);
    const delayMs = Math.min(mostLeftMs - reserveMs, untilIdleMs);
    this.timer = setTimeout(() => controller.abort(), Math.max(0, delayMs));
  }

  /** How long the trials of the recheck round and the proof round would take. */
  private confirmationMs(slowestMs: number): number {
    const { total, throttledScenarios } = this.capacity;
    const recheck = earlyRecheckTrials(this.flipped.size, this.flipsWithStoredBase);
    const waves = Math.ceil(recheck / total) + Math.ceil(TRIALS_TO_PROVE / total);
    if (throttledScenarios.size === 0) return waves * slowestMs;
    // Under a rate limit, the throughput so far says more than the concurrency does.
    const msPerTrial = (this.totalMs - this.budget.mostLeftMs) / Math.max(this.pace.trials, total);
    return Math.max(waves * slowestMs, (recheck + TRIALS_TO_PROVE) * msPerTrial);
  }
}
