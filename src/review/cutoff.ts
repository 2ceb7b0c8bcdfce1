import type { TimeBudget } from '../schema/time-budget.js';
import type { TrialResult } from '../schema/trial.js';
import type { Capacity } from './capacity.js';
import { MOST_EARLY_SUSPECTS } from './confirm.js';
import { hasRival, isCompared, type Plan, type PlannedCase } from './plan.js';
import { gradedTrial } from './record.js';
import { comparePair, type Trials } from './trend.js';

/** The pairs that prove a clean break among several suspects. */
const TRIALS_TO_PROVE = 12;

/** Later trials may be slower, and each round starts new processes. */
const MARGIN = 1.3;
const START_UP_MS = 2000;

/**
 * A suite that is too large for its time budget would leave no time to confirm a failure.
 * Once head has done worse in some scenario, this stops the screen while there is still enough.
 */
export class ScreenCutoff {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private readonly cases: Map<string, PlannedCase>;
  private readonly seen = new Map<string, Partial<Trials>>();
  private readonly mostReserveMs: number;
  private flips = 0;
  private slowestMs = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    plan: Plan,
    private readonly budget: TimeBudget,
    private readonly capacity: Capacity,
  ) {
    const cases = hasRival(plan) && plan.subject.gate.confirm ? plan.cases.filter(isCompared) : [];
    this.cases = new Map(cases.map((each) => [each.name, each]));
    this.mostReserveMs = budget.leftMs / 2;
  }

  see(result: TrialResult): void {
    const planned = this.cases.get(result.spec.scenario);
    if (!planned || !('trace' in result)) return;
    const { spec, trace, modelMs = 0 } = result;
    const [stored] = planned.recalled.base ?? [];
    const trials = this.seen.get(planned.name) ?? {
      base: stored && gradedTrial(planned, 'base', stored, spec),
    };
    const isUnjudged = result.outcome === 'unjudged';
    trials[spec.side] = gradedTrial(planned, spec.side, trace, { ...spec, isUnjudged });
    this.seen.set(planned.name, trials);
    this.slowestMs = Math.max(this.slowestMs, trace.latency_ms + modelMs);
    const { base, head } = trials;
    if (base && head && comparePair({ base, head }, 'checks') === 'worse') this.flips++;
    if (this.flips > 0) this.schedule();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private schedule(): void {
    this.stop();
    const { leftMs } = this.budget;
    // Too late for two more rounds. The screen itself may still prove a drop.
    if (leftMs < 2 * this.slowestMs) return;
    const waves = [2 * Math.min(this.flips, MOST_EARLY_SUSPECTS), TRIALS_TO_PROVE]
      .map((trials) => Math.ceil(trials / this.capacity.total))
      .reduce((total, each) => total + each);
    const reserveMs = Math.min(MARGIN * waves * this.slowestMs + START_UP_MS, this.mostReserveMs);
    this.timer = setTimeout(() => this.controller.abort(), Math.max(0, leftMs - reserveMs));
  }
}
