import { spreadOver } from './scenarios.js';
import { type Discord, RISK, suiteEvidence } from './evidence.js';
import type { SuiteTrend } from './suite-trend.js';
import { finishedPairs, isCut, type Pair, type PairRound } from '../plan/pairs.js';
import type { CaseRecord } from '../plan/record.js';
import type { Rounds, Steps } from '../plan/rounds.js';
import { everyTrial, flippedSignals, KEEPS_CONSTRAINTS, PASSES, talliesOf } from './signals.js';
import { byName } from './suspect.js';
import { comparePair, discordOf, type Trend } from './compare-pair.js';

const FIRST_BATCH = 8;
const BATCH_GROWTH = 1.2;

/** One bad process can fail many trials together, so a drop has to show in this many copies of the agents. */
export const LEAST_BAD_COPIES = 5;

/** For the same reason, the pairs after the screen have to give this much evidence by themselves. */
const LEAST_LATER_EVIDENCE = 20;

/** A copy that leans this far the other way shows that luck comes by the process, and ends the test. */
const CONTRARY_LEAN = 4;

/** What the pairs so far say of one way in which the suite could be worse. */
class TrendTest {
  private readonly counts: Discord = { worse: 0, better: 0, both: 0 };
  private readonly laterCounts: Discord = { worse: 0, better: 0, both: 0 };
  badCopies = 0;
  /** The evidence has reached the threshold. */
  isAmple = false;
  isRefuted = false;

  constructor(
    readonly trend: Trend,
    private readonly threshold: number,
  ) {}

  /** The drop is not the doing of one process. */
  get hasRecurred(): boolean {
    return (
      this.badCopies >= LEAST_BAD_COPIES && suiteEvidence(this.laterCounts) >= LEAST_LATER_EVIDENCE
    );
  }

  /**
   * Which trials finish in time can depend on their outcomes. So a pair that was cut counts in
   * head's favour, and the evidence is also read just before it.
   */
  add(round: PairRound): void {
    for (const pair of round.pairs) {
      if (isCut(pair)) this.read();
      const result = isCut(pair) ? 'better' : comparePair(pair, this.trend);
      if (result) this.counts[result]++;
      if (result && !round.isScreen) this.laterCounts[result]++;
    }
    this.read();
    for (const pairs of Map.groupBy(finishedPairs(round), ({ copy }) => copy).values()) {
      const { worse, better } = discordOf(pairs, this.trend);
      if (worse > better) this.badCopies++;
      if (suiteEvidence({ worse: better, better: worse, both: 0 }) >= CONTRARY_LEAN)
        this.isRefuted = true;
    }
  }

  private read(): void {
    this.isAmple ||= suiteEvidence(this.counts) >= this.threshold;
  }
}

/** Proves a drop that is spread over the suite. Every fresh pair counts, whatever it was run for. */
export class Sweep {
  readonly proven = new Set<Trend>();
  private tests: TrendTest[] = [];
  private roundsRead = 0;
  private among: Set<CaseRecord>;

  constructor(
    private readonly rounds: Rounds,
    private readonly records: CaseRecord[],
  ) {
    this.among = new Set(records);
    this.leaveOut([]);
  }

  /** The pairs that were run after the screen. */
  get laterPairs(): Pair[] {
    return this.rounds.pairRounds.filter(({ isScreen }) => !isScreen).flatMap(finishedPairs);
  }

  /** Scenarios that are proven alone are no sign of anything wider. */
  leaveOut(explained: CaseRecord[]): void {
    for (const record of explained) this.among.delete(record);
    const hasConstraints = this.records.some((record) => record.hasConstraints);
    const trends: Trend[] = hasConstraints ? ['checks', 'constraints'] : ['checks'];
    this.tests = trends.map((trend) => new TrendTest(trend, trends.length / RISK.suite));
    this.roundsRead = 0;
  }

  /** Takes in the rounds that have been run since. When `isLastChance`, no more copies can be asked for. */
  weigh(isLastChance = this.rounds.requests.isStopped || this.rounds.missed > 0): void {
    for (const round of this.rounds.pairRounds.slice(this.roundsRead)) {
      const pairs = round.pairs.filter((pair) => isCut(pair) || this.among.has(pair.record));
      for (const test of this.tests) test.add({ ...round, pairs });
      this.roundsRead++;
    }
    for (const { trend, isAmple, isRefuted, hasRecurred } of this.tests)
      if (isAmple && !isRefuted && (isLastChance || hasRecurred)) this.proven.add(trend);
  }

  /** Runs pairs on the scenarios most likely to show a drop, for as long as that looks worth it. */
  *run(lean: SuiteTrend, isSettled: () => boolean): Steps {
    this.weigh();
    let batch = Math.max(FIRST_BATCH, Math.sqrt(lean.size));
    // It stops short of the default cap, so that a lean which proves nothing ends as a pass.
    const room = () => 3 * lean.size + 25 - this.laterPairs.length;
    for (const test of this.tests) {
      const { trend } = test;
      if (!lean.isWorthStarting(trend, this.laterPairs, this.among)) continue;
      const isOpen = () => !this.proven.has(trend) && !test.isRefuted && !isSettled();
      while (room() > 0 && isOpen() && lean.isWorthMore(trend, this.laterPairs, this.among)) {
        const chosen = this.choose(trend, Math.min(Math.round(batch), room()));
        const copies = test.badCopies < LEAST_BAD_COPIES - 1 ? 2 : 1;
        const wants = spreadOver(
          copies,
          chosen.map((record) => ({ record })),
        );
        const pairs = yield* this.rounds.pairs('sweep', wants);
        this.weigh();
        if (!test.isAmple) batch *= BATCH_GROWTH;
        if (pairs.length === 0 || pairs.length < chosen.length) return;
      }
    }
  }

  /** The cases most likely to show a drop: base holds, and, among equals, head does not. */
  private choose(trend: Trend, size: number): CaseRecord[] {
    const ranked = [...this.among]
      .flatMap((record) => {
        const promise = promiseOf(record, trend);
        return promise === undefined ? [] : { record, promise };
      })
      .sort((one, other) => other.promise - one.promise || byName(one, other));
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

/** By the check that flipped, if one did. A scenario that has never passed has no promise. */
function promiseOf(record: CaseRecord, trend: Trend): number | undefined {
  const flipped = flippedSignals(record, everyTrial);
  const signal = trend === 'checks' ? (flipped.at(-1) ?? PASSES) : KEEPS_CONSTRAINTS;
  const { base, head } = talliesOf(record, signal, everyTrial);
  if (base.passed + head.passed === 0) return undefined;
  return (base.passed + 1) / (base.trials + 2) - (0.1 * (head.passed + 1)) / (head.trials + 2);
}
