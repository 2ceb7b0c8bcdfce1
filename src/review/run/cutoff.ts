import type { TimeBudget } from '../../schema/time-budget.js';
import { SIDES, type TrialResult } from '../../schema/trial.js';
import type { Capacity } from './capacity.js';
import { MOST_EARLY_SUSPECTS } from '../confirm/failures.js';
import {
  blocksOn,
  hasDistinctBase,
  isCompared,
  type Plan,
  type PlannedCase,
} from '../plan/plan.js';
import { gradedTrial } from '../plan/record.js';
import { comparePair, type Trend, type Trials } from '../confirm/compare-pair.js';

/** The pairs that prove a clean break among several suspects. */
const TRIALS_TO_PROVE = 12;

/** Later trials may be slower. */
const MARGIN = 1.3;

/** Each of the two rounds starts new processes, and a stored base has yet to be set up. */
const START_UPS = 3;

/** A scenario's latest trial on each side. */
interface Seen extends Partial<Trials> {
  planned: PlannedCase;
  slowestMs: number;
}

/**
 * A suite that is too large for its time budget would leave no time to confirm a failure.
 * Once head has done worse in some scenario, this stops the screen while there is still enough.
 */
export class ScreenCutoff {
  private readonly cases = new Map<string, Seen>();
  private readonly trend: Trend;
  private readonly mostReserveMs: number;
  /** The flips that nothing has followed up yet, and the longest that one of their trials took. */
  private readonly flipped = new Set<Seen>();
  private slowestMs = 0;
  /** Of this review's trials, since a stored one may have been much quicker. */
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
    this.mostReserveMs = budget.leftMs / 2;
    if (!hasDistinctBase(plan) || !blocksOn(plan, this.trend)) return;
    for (const planned of plan.cases.filter(isCompared)) {
      const seen: Seen = { planned, slowestMs: 0 };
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

  /** Gives the signal that postpones the round. One that cannot be postponed follows up the flips. */
  beginRound(isPostponable: boolean): AbortSignal | undefined {
    if (!isPostponable || this.controller?.signal.aborted) {
      this.flipped.clear();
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

  private compare(seen: Seen): void {
    const { base, head } = seen;
    if (!base || !head || comparePair({ base, head }, this.trend) !== 'worse') return;
    this.flipped.add(seen);
    this.slowestMs = Math.max(this.slowestMs, seen.slowestMs);
  }

  private schedule(): void {
    clearTimeout(this.timer);
    const { controller, flipped, pace } = this;
    const slowestMs = Math.max(this.slowestMs, pace.totalMs / Math.max(1, pace.trials));
    const { leftMs } = this.budget;
    // If it is too late for two more rounds, the screen itself may still prove a drop.
    if (!controller || flipped.size === 0 || leftMs < 2 * slowestMs) return;
    const waves = [2 * Math.min(flipped.size, MOST_EARLY_SUSPECTS), TRIALS_TO_PROVE]
      .map((trials) => Math.ceil(trials / this.capacity.total))
      .reduce((total, each) => total + each);
    const neededMs = MARGIN * waves * slowestMs + START_UPS * this.startUpMs;
    const reserveMs = Math.min(neededMs, this.mostReserveMs);
    this.timer = setTimeout(() => controller.abort(), Math.max(0, leftMs - reserveMs));
  }
}
