import { type Discord, RISK, suiteEvidence, suiteSuspicion } from './evidence.js';
import { type CaseRecord, screened } from './record.js';
import type { Pair, Rounds, Steps } from './rounds.js';
import { everyTrial, KEEPS_CONSTRAINTS, PASSES, type Signal, talliesOf } from './signals.js';
import { byName } from './suspect.js';

const FIRST_BATCH = 8;
const BATCH_GROWTH = 1.2;

/** A sweep costs about the same in any suite, so a small one needs more suspicion to pay for it. */
const PRICE = 20;
const LEAST_PRICE = 0.3;

/** So does a noisy one, whose flips have cost more already. Flips for the better measure the noise. */
const NOISE_WEIGHT = 10;

/** A lean that chance gives at most one time in so many is followed up, however small. */
const UNLIKELY_LEAN = 20;
const NOTABLE_LEAN = 3;

/** A round has one process a side, and one bad process can fail many trials together. */
const LEAST_BAD_ROUNDS = 5;

/** A round that leans this far the other way shows that luck comes by the process, and ends the sweep. */
const CONTRARY_LEAN = 4;

/** Looks for a drop that is spread over the suite, so that no single scenario could prove it. */
export class Sweep {
  readonly proven = new Set<Signal>();
  pairs: Pair[] = [];
  private readonly screen: Pair[];
  private readonly signals: Signal[];
  private batch: number;
  /** An earlier review of the same sides found a drop. That is reason to look, and no evidence. */
  private readonly wasProven: boolean;
  private unexplained = new Set<CaseRecord>();
  private readonly refuted = new Set<Signal>();
  private readonly badRounds = new Map<Signal, number>();

  constructor(
    private readonly rounds: Rounds,
    private readonly records: CaseRecord[],
  ) {
    this.screen = records.flatMap((record) => {
      const heads = screened(record.head);
      return screened(record.base).flatMap((base, index) => {
        const head = heads[index];
        return head ? { record, base, head, round: 0 } : [];
      });
    });
    this.batch = Math.max(FIRST_BATCH, Math.sqrt(this.screen.length));
    this.wasProven = records.filter(({ recalled }) => recalled.judged === 'regressed').length >= 2;
    this.signals = [PASSES, KEEPS_CONSTRAINTS].filter(
      (signal) =>
        (this.wasProven && signal === PASSES) || isLopsided(discordOf(this.screen, signal)),
    );
  }

  /** So much flipped that proving the drop is cheaper than proving each flip. */
  get isGlaring(): boolean {
    return this.signals.some(
      (signal) => suiteEvidence(discordOf(this.screen, signal)) >= this.threshold,
    );
  }

  get leansBad(): boolean {
    return suiteEvidence(this.seen(PASSES, this.unexplained)) >= NOTABLE_LEAN;
  }

  /** Counts pairs that were run for single scenarios. They are as fresh as its own. */
  admit(pairs: Pair[]): void {
    for (const round of new Set(pairs.map((pair) => pair.round).sort((one, other) => one - other)))
      this.weigh(pairs.filter((pair) => pair.round === round));
  }

  /** `isExplained` says which flips are already proven alone, and so are no sign of anything wider. */
  *run(isExplained: (record: CaseRecord, signal: Signal) => boolean): Steps {
    for (const signal of this.signals) {
      const rest = new Set(this.records.filter((record) => !isExplained(record, signal)));
      if (signal === PASSES) this.unexplained = rest;
      for (
        let isFirst = true;
        !this.proven.has(signal) && this.isWorthMore(signal, rest, isFirst);
        isFirst = false
      ) {
        const chosen = this.choose(signal, rest);
        const pairs = yield* this.rounds.pairs('sweep', chosen);
        this.weigh(pairs);
        if (!this.isAmple(signal)) this.batch *= BATCH_GROWTH;
        if (pairs.length === 0 || pairs.length < chosen.length) return;
      }
    }
  }

  private isAmple(signal: Signal): boolean {
    return suiteEvidence(discordOf(this.pairs, signal)) >= this.threshold;
  }

  private weigh(pairs: Pair[]): void {
    this.pairs = [...this.pairs, ...pairs];
    for (const signal of this.signals) {
      const { worse, better } = discordOf(pairs, signal);
      const badRounds = (this.badRounds.get(signal) ?? 0) + Number(worse > better);
      this.badRounds.set(signal, badRounds);
      if (suiteEvidence({ worse: better, better: worse, both: 0 }) >= CONTRARY_LEAN)
        this.refuted.add(signal);
      if (this.isAmple(signal) && badRounds >= LEAST_BAD_ROUNDS) this.proven.add(signal);
    }
  }

  private get threshold(): number {
    return this.signals.length / RISK.suite;
  }

  /** It stops short of the default cap, so that a lean which proves nothing ends as a pass. */
  private get room(): number {
    return 3 * this.screen.length + 25 - this.pairs.length;
  }

  private seen(signal: Signal, among: Set<CaseRecord>): Discord {
    return discordOf(
      [...this.screen, ...this.pairs].filter(({ record }) => among.has(record)),
      signal,
    );
  }

  private isWorthMore(signal: Signal, rest: Set<CaseRecord>, isFirst: boolean): boolean {
    const seen = this.seen(signal, rest);
    if (
      this.room <= 0 ||
      this.refuted.has(signal) ||
      this.fallsShort(signal) ||
      (isFirst && !this.wasProven && !isLopsided(seen))
    )
      return false;
    const noise = (NOISE_WEIGHT * discordOf(this.screen, signal).better) / this.screen.length;
    const price = Math.max(LEAST_PRICE, PRICE / this.screen.length) * Math.max(1, noise);
    return (
      suiteSuspicion(seen) * (this.wasProven ? UNLIKELY_LEAN : 1) >= price ||
      suiteEvidence(seen) >= UNLIKELY_LEAN
    );
  }

  /** Fresh pairs show far less than the screen promised, so its lean had some passing cause. */
  private fallsShort(signal: Signal): boolean {
    const net = (pairs: Pair[]) => {
      const { worse, better } = discordOf(pairs, signal);
      return worse - better;
    };
    const promised = (net(this.screen) / this.screen.length) * this.pairs.length;
    return promised >= 8 && net(this.pairs) < promised / 6;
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

export function discordOf(pairs: Pair[], { holds }: Signal): Discord {
  const discord = { worse: 0, better: 0, both: 0 };
  for (const pair of pairs) {
    const [base, head] = [holds(pair.base), holds(pair.head)];
    if (base || head) discord[base && head ? 'both' : base ? 'worse' : 'better']++;
  }
  return discord;
}

function isLopsided({ worse, better }: Discord): boolean {
  return worse - better >= 2;
}
