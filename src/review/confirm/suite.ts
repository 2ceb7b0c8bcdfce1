import { spreadOver } from './scenarios.js';
import { type PairCounts, RISK, suiteEvidence } from './evidence.js';
import type { SuiteTrend } from './suite-trend.js';
import { finishedPairs, isCut, type Pair, type PairRound } from '../plan/pairs.js';
import type { CaseRecord } from '../plan/record.js';
import type { Rounds, Steps } from '../plan/rounds.js';
import { everyTrial, flippedSignals, KEEPS_CONSTRAINTS, PASSES, talliesOf } from './signals.js';
import { byName } from './suspect.js';
import { comparePair, countPairs, type Trend } from './compare-pair.js';

const FIRST_BATCH = 8;
const BATCH_GROWTH = 1.2;

/** One bad process can fail many trials together, so a drop has to show in this many copies of the agents. */
export const MIN_BAD_COPIES = 5;

/** For the same reason, the pairs after the screen have to give this much evidence by themselves. */
const MIN_LATER_EVIDENCE = 20;

/**
 * This much evidence that head is better, in one copy, shows that results vary by process. That
 * ends the test.
 */
const CONTRARY_EVIDENCE = 4;

/** The evidence so far for one way in which the suite could be worse. */
class TrendTest {
  private readonly counts: PairCounts = { worse: 0, better: 0, both: 0 };
  private readonly laterCounts: PairCounts = { worse: 0, better: 0, both: 0 };
  badCopies = 0;
  /** The evidence has reached the threshold. */
  reachedThreshold = false;
  isRefuted = false;

  constructor(
    readonly trend: Trend,
    private readonly threshold: number,
  ) {}

  /** The drop showed in enough processes that one bad process cannot explain it. */
  get hasRecurred(): boolean {
    return (
      this.badCopies >= MIN_BAD_COPIES && suiteEvidence(this.laterCounts) >= MIN_LATER_EVIDENCE
    );
  }

  /**
   * Which trials finish in time can depend on their outcomes. So a pair that was cut short counts
   * in head's favour, and the threshold is also checked just before that pair.
   */
  add(round: PairRound): void {
    for (const pair of round.pairs) {
      if (isCut(pair)) this.checkThreshold();
      const result = isCut(pair) ? 'better' : comparePair(pair, this.trend);
      if (result) this.counts[result]++;
      if (result && !round.isScreen) this.laterCounts[result]++;
    }
    this.checkThreshold();
    for (const pairs of Map.groupBy(finishedPairs(round), ({ copy }) => copy).values()) {
      const { worse, better } = countPairs(pairs, this.trend);
      if (worse > better) this.badCopies++;
      if (suiteEvidence({ worse: better, better: worse, both: 0 }) >= CONTRARY_EVIDENCE)
        this.isRefuted = true;
    }
  }

  private checkThreshold(): void {
    this.reachedThreshold ||= suiteEvidence(this.counts) >= this.threshold;
  }
}

/** Proves a drop that is spread over the suite. Every fresh pair counts, whatever it was run for. */
export class Sweep {
  readonly proven = new Set<Trend>();
  private tests: TrendTest[] = [];
  private roundsRead = 0;
  private included: Set<CaseRecord>;

  constructor(
    private readonly rounds: Rounds,
    private readonly records: CaseRecord[],
  ) {
    this.included = new Set(records);
    this.leaveOut([]);
  }

  /** The pairs that were run after the screen. */
  get laterPairs(): Pair[] {
    return this.rounds.pairRounds.filter(({ isScreen }) => !isScreen).flatMap(finishedPairs);
  }

  /**
   * Restarts the test without these scenarios: a regression that is proven by itself is no sign of
   * a wider drop.
   */
  leaveOut(explained: CaseRecord[]): void {
    for (const record of explained) this.included.delete(record);
    const hasConstraints = this.records.some((record) => record.hasConstraints);
    const trends: Trend[] = hasConstraints ? ['checks', 'constraints'] : ['checks'];
    this.tests = trends.map((trend) => new TrendTest(trend, trends.length / RISK.suite));
    this.roundsRead = 0;
  }

  /**
   * Counts the rounds run since the last call. With `isLastChance`, no more trials can run, so the
   * drop does not have to recur in several copies.
   */
  update(isLastChance = this.rounds.requests.isStopped || this.rounds.missed > 0): void {
    for (const round of this.rounds.pairRounds.slice(this.roundsRead)) {
      const pairs = round.pairs.filter((pair) => isCut(pair) || this.included.has(pair.record));
      for (const test of this.tests) test.add({ ...round, pairs });
      this.roundsRead++;
    }
    for (const { trend, reachedThreshold, isRefuted, hasRecurred } of this.tests)
      if (reachedThreshold && !isRefuted && (isLastChance || hasRecurred)) this.proven.add(trend);
  }

  /** Runs pairs on the scenarios most likely to show a drop, for as long as that looks worth it. */
  *run(suiteTrend: SuiteTrend, isSettled: () => boolean): Steps {
    this.update();
    let batch = Math.max(FIRST_BATCH, Math.sqrt(suiteTrend.size));
    // Stay below the default `max-trials`, so that a sweep that proves nothing ends as a pass, not
    // an error.
    const pairsLeft = () => 3 * suiteTrend.size + 25 - this.laterPairs.length;
    for (const test of this.tests) {
      const { trend } = test;
      if (!suiteTrend.isWorthStarting(trend, this.laterPairs, this.included)) continue;
      const isOpen = () => !this.proven.has(trend) && !test.isRefuted && !isSettled();
      while (
        pairsLeft() > 0 &&
        isOpen() &&
        suiteTrend.isWorthMore(trend, this.laterPairs, this.included)
      ) {
        const chosen = this.choose(trend, Math.min(Math.round(batch), pairsLeft()));
        const copies = test.badCopies < MIN_BAD_COPIES - 1 ? 2 : 1;
        const toRun = spreadOver(
          copies,
          chosen.map((record) => ({ record })),
        );
        const pairs = yield* this.rounds.pairs('sweep', toRun);
        this.update();
        if (!test.reachedThreshold) batch *= BATCH_GROWTH;
        if (pairs.length === 0 || pairs.length < chosen.length) return;
      }
    }
  }

  /**
   * The scenarios most likely to show a drop: those that base passes most often and, among equals,
   * head least often.
   */
  private choose(trend: Trend, size: number): CaseRecord[] {
    const ranked = [...this.included]
      .flatMap((record) => {
        const priority = sweepPriority(record, trend);
        return priority === undefined ? [] : { record, priority };
      })
      .sort((one, other) => other.priority - one.priority || byName(one, other));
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

/**
 * How likely the scenario is to show a drop, going by the check that flipped if one did. Undefined
 * if it has never passed.
 */
function sweepPriority(record: CaseRecord, trend: Trend): number | undefined {
  const flipped = flippedSignals(record, everyTrial);
  const signal = trend === 'checks' ? (flipped.at(-1) ?? PASSES) : KEEPS_CONSTRAINTS;
  const { base, head } = talliesOf(record, signal, everyTrial);
  if (base.passed + head.passed === 0) return undefined;
  return (base.passed + 1) / (base.trials + 2) - (0.1 * (head.passed + 1)) / (head.trials + 2);
}
