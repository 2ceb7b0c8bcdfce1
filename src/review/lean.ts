import { type Discord, suiteEvidence, suiteSuspicion } from './evidence.js';
import { type CaseRecord, screened } from './record.js';
import type { Pair } from './rounds.js';
import { KEEPS_CONSTRAINTS, PASSES, type Signal } from './signals.js';

// Chance gives a lean of each strength at most one time in so many.
const NOTABLE = 3;
const UNLIKELY = 20;
const GLARING = 300;

/** A sweep costs about the same in any suite, so a small one needs more suspicion to pay for it. */
const PRICE = 20;
const LEAST_PRICE = 0.3;

/** So does a noisy one, whose flips have cost more already. Flips for the better measure the noise. */
const NOISE_WEIGHT = 10;

/** How far the screen leans against head. It decides what is spent, and is no evidence. */
export class Lean {
  /** The ways in which it leans at all. */
  readonly signals: Signal[];
  private readonly screen: Pair[];
  /** An earlier review of the same sides found a drop, which a re-run must not overlook. */
  private readonly wasProven: boolean;

  constructor(records: CaseRecord[]) {
    this.screen = records.flatMap((record) => {
      const heads = screened(record.head);
      return screened(record.base).flatMap((base, index) => {
        const head = heads[index];
        return head ? { record, base, head, round: 0 } : [];
      });
    });
    this.wasProven = records.filter(({ recalled }) => recalled.judged === 'regressed').length >= 2;
    this.signals = [PASSES, KEEPS_CONSTRAINTS].filter(
      (signal) => (this.wasProven && signal === PASSES) || netOf(this.screen, signal) >= 2,
    );
  }

  get size(): number {
    return this.screen.length;
  }

  /** So much flipped that proving the drop is cheaper than proving each flip. */
  get isGlaring(): boolean {
    return this.signals.some((signal) => suiteEvidence(discordOf(this.screen, signal)) >= GLARING);
  }

  /** With `fresh` pairs added, and the cases not `among` these left out. */
  isNotable(fresh: Pair[], among: Set<CaseRecord>): boolean {
    return suiteEvidence(discordOf(this.seen(fresh, among), PASSES)) >= NOTABLE;
  }

  isWorthStarting(signal: Signal, fresh: Pair[], among: Set<CaseRecord>): boolean {
    return this.wasProven || netOf(this.seen(fresh, among), signal) >= 2;
  }

  isWorthMore(signal: Signal, fresh: Pair[], among: Set<CaseRecord>): boolean {
    // Where fresh pairs show far less than the screen promised, its lean had some passing cause.
    const promised = (netOf(this.screen, signal) / this.size) * fresh.length;
    if (promised >= 8 && netOf(fresh, signal) < promised / 6) return false;

    const seen = discordOf(this.seen(fresh, among), signal);
    const noise = (NOISE_WEIGHT * discordOf(this.screen, signal).better) / this.size;
    const price = Math.max(LEAST_PRICE, PRICE / this.size) * Math.max(1, noise);
    return (
      suiteSuspicion(seen) * (this.wasProven ? UNLIKELY : 1) >= price ||
      suiteEvidence(seen) >= UNLIKELY
    );
  }

  private seen(fresh: Pair[], among: Set<CaseRecord>): Pair[] {
    return [...this.screen, ...fresh].filter(({ record }) => among.has(record));
  }
}

export function discordOf(pairs: Pair[], { holds }: Signal): Discord {
  const discord = { worse: 0, better: 0, both: 0 };
  for (const pair of pairs) {
    const [base, head] = [holds(pair.base), holds(pair.head)];
    if (base || head) discord[base && head ? 'both' : base ? 'worse' : 'better']++;
  }
  return discord;
}

/** In how many more pairs head did worse than better. */
export function netOf(pairs: Pair[], signal: Signal): number {
  const { worse, better } = discordOf(pairs, signal);
  return worse - better;
}
