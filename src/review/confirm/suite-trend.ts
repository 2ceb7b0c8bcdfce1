import { suiteEvidence, suiteSuspicion } from './evidence.js';
import type { Pair } from '../plan/pairs.js';
import { type CaseRecord, screened } from '../plan/record.js';
import { countPairs, netOf, type Trend, type Trials } from './compare-pair.js';

// Levels of evidence. Chance alone reaches level n in at most one review in n.
const NOTABLE = 3;
const UNLIKELY = 20;

/**
 * The suspicion needed for a sweep is this divided by the size of the suite. A sweep costs about
 * the same in any suite, so it is a larger extra cost for a small one.
 */
const SWEEP_COST = 25;
const MIN_SWEEP_SUSPICION = 0.3;

/**
 * A flaky suite needs more suspicion too, as its flips have already cost more. Flips for the better
 * measure the flakiness.
 */
const NOISE_WEIGHT = 10;

/**
 * How much worse head looks in the screen, stored trials included. It only decides which trials to
 * run.
 */
export class SuiteTrend {
  private readonly screen: (Trials & { record: CaseRecord })[];
  /** An earlier review of the same sides found a drop, which a re-run must not overlook. */
  private readonly wasProven: boolean;

  constructor(records: CaseRecord[]) {
    this.screen = records.flatMap((record) => {
      const heads = screened(record.head);
      return screened(record.base).flatMap((base, index) => {
        const head = heads[index];
        return head ? { record, base, head } : [];
      });
    });
    this.wasProven = records.filter(({ recalled }) => recalled.judged === 'regressed').length >= 2;
  }

  get size(): number {
    return this.screen.length;
  }

  /** So many scenarios flipped that chance is an unlikely cause. */
  get isStrong(): boolean {
    return suiteEvidence(countPairs(this.screen, 'checks')) >= UNLIKELY;
  }

  /**
   * Whether head still looks worse in the `included` scenarios, once the `later` pairs are counted
   * too.
   */
  isNotable(later: Pair[], included: Set<CaseRecord>): boolean {
    return suiteEvidence(countPairs(this.seen(later, included), 'checks')) >= NOTABLE;
  }

  isWorthStarting(trend: Trend, later: Pair[], included: Set<CaseRecord>): boolean {
    return (
      (this.wasProven && trend === 'checks') ||
      (netOf(this.screen, trend) >= 2 && netOf(this.seen(later, included), trend) >= 2)
    );
  }

  isWorthMore(trend: Trend, later: Pair[], included: Set<CaseRecord>): boolean {
    // If later pairs show a far smaller drop than the screen did, that drop had a temporary cause.
    const expected = (netOf(this.screen, trend) / this.size) * later.length;
    if (expected >= 8 && netOf(later, trend) < expected / 6) return false;

    const seen = countPairs(this.seen(later, included), trend);
    const noise = (NOISE_WEIGHT * countPairs(this.screen, trend).better) / this.size;
    const neededSuspicion =
      Math.max(MIN_SWEEP_SUSPICION, SWEEP_COST / this.size) * Math.max(1, noise);
    return (
      suiteSuspicion(seen) * (this.wasProven ? UNLIKELY : 1) >= neededSuspicion ||
      suiteEvidence(seen) >= UNLIKELY
    );
  }

  private seen(later: Pair[], included: Set<CaseRecord>): Trials[] {
    return [...this.screen, ...later].filter(({ record }) => included.has(record));
  }
}
