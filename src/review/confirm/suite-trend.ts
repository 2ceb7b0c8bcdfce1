import { suiteEvidence, suiteSuspicion } from './evidence.js';
import type { Pair } from '../plan/pairs.js';
import { type CaseRecord, screened } from '../plan/record.js';
import { discordOf, netOf, type Trend, type Trials } from './compare-pair.js';

// Chance gives a lean of each strength at most one time in so many.
const NOTABLE = 3;
const UNLIKELY = 20;

/** A sweep costs about the same in any suite, so a small one needs more suspicion to pay for it. */
const PRICE = 25;
const LEAST_PRICE = 0.3;

/** So does a noisy one, whose flips have cost more already. Flips for the better measure the noise. */
const NOISE_WEIGHT = 10;

/** How far the screen leans against head, stored trials included. It decides only what is spent. */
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

  /** So much flipped that chance is an unlikely cause. */
  get isStrong(): boolean {
    return suiteEvidence(discordOf(this.screen, 'checks')) >= UNLIKELY;
  }

  /** With `later` pairs added, and the cases not `among` these left out. */
  isNotable(later: Pair[], among: Set<CaseRecord>): boolean {
    return suiteEvidence(discordOf(this.seen(later, among), 'checks')) >= NOTABLE;
  }

  isWorthStarting(trend: Trend, later: Pair[], among: Set<CaseRecord>): boolean {
    return (
      (this.wasProven && trend === 'checks') ||
      (netOf(this.screen, trend) >= 2 && netOf(this.seen(later, among), trend) >= 2)
    );
  }

  isWorthMore(trend: Trend, later: Pair[], among: Set<CaseRecord>): boolean {
    // Where later pairs show far less than the screen promised, its lean had some passing cause.
    const promised = (netOf(this.screen, trend) / this.size) * later.length;
    if (promised >= 8 && netOf(later, trend) < promised / 6) return false;

    const seen = discordOf(this.seen(later, among), trend);
    const noise = (NOISE_WEIGHT * discordOf(this.screen, trend).better) / this.size;
    const price = Math.max(LEAST_PRICE, PRICE / this.size) * Math.max(1, noise);
    return (
      suiteSuspicion(seen) * (this.wasProven ? UNLIKELY : 1) >= price ||
      suiteEvidence(seen) >= UNLIKELY
    );
  }

  private seen(later: Pair[], among: Set<CaseRecord>): Trials[] {
    return [...this.screen, ...later].filter(({ record }) => among.has(record));
  }
}
