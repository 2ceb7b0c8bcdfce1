import { RISK, suiteEvidence } from './evidence.js';
import { discordOf, type Lean } from './lean.js';
import type { CaseRecord } from './record.js';
import type { Pair, Rounds, Steps } from './rounds.js';
import { everyTrial, type Signal, talliesOf } from './signals.js';
import { byName } from './suspect.js';

const FIRST_BATCH = 8;
const BATCH_GROWTH = 1.2;

/** A round has one process a side, and one bad process can fail many trials together. */
const LEAST_BAD_ROUNDS = 5;

/** A round that leans this far the other way shows that luck comes by the process, and ends the sweep. */
const CONTRARY_LEAN = 4;

/** Proves a drop that is spread over the suite, so that no single scenario could. */
export class Sweep {
  readonly proven = new Set<Signal>();
  pairs: Pair[] = [];
  private batch: number;
  private readonly refuted = new Set<Signal>();
  private readonly badRounds = new Map<Signal, number>();

  constructor(
    private readonly rounds: Rounds,
    private readonly records: CaseRecord[],
    private readonly lean: Lean,
  ) {
    this.batch = Math.max(FIRST_BATCH, Math.sqrt(lean.size));
  }

  /** Counts pairs that were run for single scenarios. They are as fresh as its own. */
  admit(pairs: Pair[]): void {
    for (const round of new Set(pairs.map((pair) => pair.round).sort((one, other) => one - other)))
      this.weigh(pairs.filter((pair) => pair.round === round));
  }

  /** `unexplained` leaves out the flips that are proven alone, and so are no sign of anything wider. */
  *run(unexplained: (signal: Signal) => Set<CaseRecord>): Steps {
    for (const signal of this.lean.signals) {
      const rest = unexplained(signal);
      if (!this.lean.isWorthStarting(signal, this.pairs, rest)) continue;
      while (this.isOpen(signal) && this.lean.isWorthMore(signal, this.pairs, rest)) {
        const chosen = this.choose(signal, rest);
        const pairs = yield* this.rounds.pairs('sweep', chosen);
        this.weigh(pairs);
        if (!this.isAmple(signal)) this.batch *= BATCH_GROWTH;
        if (pairs.length === 0 || pairs.length < chosen.length) return;
      }
    }
  }

  /** It stops short of the default cap, so that a lean which proves nothing ends as a pass. */
  private get room(): number {
    return 3 * this.lean.size + 25 - this.pairs.length;
  }

  private isOpen(signal: Signal): boolean {
    return this.room > 0 && !this.proven.has(signal) && !this.refuted.has(signal);
  }

  private isAmple(signal: Signal): boolean {
    return suiteEvidence(discordOf(this.pairs, signal)) >= this.lean.signals.length / RISK.suite;
  }

  private weigh(pairs: Pair[]): void {
    this.pairs = [...this.pairs, ...pairs];
    for (const signal of this.lean.signals) {
      const { worse, better } = discordOf(pairs, signal);
      const badRounds = (this.badRounds.get(signal) ?? 0) + Number(worse > better);
      this.badRounds.set(signal, badRounds);
      if (suiteEvidence({ worse: better, better: worse, both: 0 }) >= CONTRARY_LEAN)
        this.refuted.add(signal);
      if (this.isAmple(signal) && badRounds >= LEAST_BAD_ROUNDS) this.proven.add(signal);
    }
  }

  /** The cases most likely to show a drop: base holds, and, among equals, head does not. */
  private choose(signal: Signal, rest: Set<CaseRecord>): CaseRecord[] {
    const ranked = [...rest]
      .flatMap((record) => {
        const { base, head } = talliesOf(record, signal, everyTrial);
        const promise =
          (base.passed + 1) / (base.trials + 2) - (0.1 * (head.passed + 1)) / (head.trials + 2);
        return base.passed + head.passed > 0 ? { record, promise } : [];
      })
      .sort((one, other) => other.promise - one.promise || byName(one, other));
    const size = Math.min(Math.round(this.batch), this.room);
    const chosen = new Set(ranked.slice(0, size).map(({ record }) => record));
    const times = Math.max(
      1,
      Math.min(this.rounds.plan.subject.repeats, Math.floor(size / chosen.size)),
    );
    return this.records.flatMap((record) =>
      chosen.has(record) ? Array<CaseRecord>(times).fill(record) : [],
    );
  }
}
