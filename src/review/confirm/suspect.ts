import { byText } from '../../text/order.js';
import { scenarioEvidence, scenarioSuspicion, type Tallies } from './evidence.js';
import type { Pair } from '../plan/pairs.js';
import { type CaseRecord, flippedDraw, type SideRecord, tally } from '../plan/record.js';
import { everyTrial, type Signal, talliesOf } from './signals.js';

/**
 * Each round of pairs multiplies `minSuspicion` by this, so that unclear suspects are dropped in
 * the end.
 */
const MIN_SUSPICION_GROWTH = 1.15;

/**
 * Below this suspicion, new pairs do not count as evidence: they would most likely clear the
 * suspect, and waste its share of the risk.
 */
const MIN_SUSPICION_FOR_EVIDENCE = 3;

/** At this much suspicion, all the pairs that a proof takes are run at once. */
const LIKELY = 5;

/** The pairs of one scenario that run at once each get their own copy of the agents, up to so many. */
export const MAX_COPIES = 8;

/**
 * A scenario in which head did worse, and the state of the test of whether that is a regression.
 */
export class Suspect {
  /**
   * The pairs that count as evidence. The trials that made the scenario a suspect are never among
   * them.
   */
  readonly pairs: Pair[] = [];
  readonly proven = new Set<Signal>();
  /** Testing ended while the scenario still looked worse. */
  inconclusive = false;
  /** The suspicion needed to run more trials of this scenario. */
  minSuspicion = 1;
  /**
   * This suspect's share of the risk of a false block. It is proven when its evidence reaches 1 /
   * risk.
   */
  private risk = 0;
  /** Base failed in several pairs of one round, as it would if trials of one scenario disturb each other. */
  private runsOneAtATime = false;
  /**
   * The last round's pairs may have disturbed each other, so one pair runs alone before the suspect
   * is cleared.
   */
  private needsSinglePair = false;

  constructor(
    readonly record: CaseRecord,
    public signals: Signal[],
  ) {}

  /** How much the trials so far suggest a regression. It only decides which trials to run. */
  get suspicion(): number {
    return Math.max(0, ...this.unproven.map((signal) => this.suspicionOf(signal)));
  }

  /** Whether more trials are likely enough to prove a regression. */
  get isOpen(): boolean {
    return this.needsSinglePair || this.suspicion >= this.minSuspicion;
  }

  /** Whether the next pairs will count as evidence. */
  get countsAsEvidence(): boolean {
    return this.needsSinglePair || this.suspicion >= MIN_SUSPICION_FOR_EVIDENCE;
  }

  get isCleared(): boolean {
    return this.proven.size === 0 && !this.inconclusive && !this.isOpen;
  }

  get isRegression(): boolean {
    return [...this.proven].some(({ kind }) => kind !== 'behaviour');
  }

  /** Whether a regression could be proven without the judge. */
  get needsNoJudge(): boolean {
    return this.unproven.some(
      (signal) => signal.isPlain && this.suspicionOf(signal) >= this.minSuspicion,
    );
  }

  /** The risk share multiplied by the evidence so far, which a later test may use. */
  get riskLeft(): number {
    return this.risk * this.evidence();
  }

  /**
   * Call before the first pair. Signals that no longer look worse are dropped, as they would dilute
   * the rest.
   */
  beginTest(risk: number): void {
    this.risk = risk;
    this.signals = this.signals.filter((signal) => this.suspicionOf(signal) >= this.minSuspicion);
  }

  /** How many pairs to run next. A likely break gets all that its proof takes, so that one round settles it. */
  pairsWanted(repeats: number): number {
    if (this.runsOneAtATime) return 1;
    const likely = this.unproven.filter(
      (signal) => this.suspicionOf(signal) >= LIKELY && this.neverHoldsOnHead(signal),
    );
    // A partial break needs many pairs, and `repeats` says how many the user will pay for in a
    // round.
    if (likely.length === 0) return repeats;
    // While the judge is down, the signals that depend on it gain no evidence.
    const isJudgeDown = this.record.head.fresh.at(-1)?.isUnjudged && this.needsNoJudge;
    const winning = isJudgeDown ? likely.filter(({ isPlain }) => isPlain) : likely;
    let pairs = 1;
    while (pairs < MAX_COPIES && this.evidence(winning, pairs) * this.risk < 1) pairs++;
    return pairs;
  }

  /**
   * Takes in a round of pairs. `isEvidence` must be decided before they run, or the bound would not
   * hold.
   */
  addPairs(pairs: Pair[], isEvidence: boolean): void {
    if (isEvidence) this.pairs.push(...pairs);
    this.minSuspicion *= MIN_SUSPICION_GROWTH;
    if (this.riskLeft >= 1)
      for (const signal of this.signals)
        if (this.evidenceOf(signal) * this.risk >= 1) this.proven.add(signal);

    const clean = this.unproven.filter((signal) => this.neverHoldsOnHead(signal));
    const failuresOfBase = ({ holds }: Signal) => pairs.filter(({ base }) => holds(base) === false);
    this.needsSinglePair =
      this.proven.size === 0 &&
      clean.length > 0 &&
      clean.every((signal) => failuresOfBase(signal).length > 1);
    this.runsOneAtATime ||= this.needsSinglePair;
  }

  private get unproven(): Signal[] {
    return this.signals.filter((signal) => !this.proven.has(signal));
  }

  private suspicionOf(signal: Signal): number {
    return scenarioSuspicion(this.talliesSoFar(signal));
  }

  private neverHoldsOnHead(signal: Signal): boolean {
    return this.talliesSoFar(signal).head.passed === 0;
  }

  private talliesSoFar(signal: Signal): Tallies {
    const followed = flippedDraw(this.record);
    const alike = (side: SideRecord) =>
      followed === undefined
        ? everyTrial(side)
        : everyTrial(side).filter(({ draw }) => draw === followed);
    return talliesOf(this.record, signal, alike);
  }

  /**
   * The mean evidence over the signals, so that having several makes a proof no easier. To look
   * ahead, it can assume `wins` more pairs in which base passes and head fails the `winning`
   * signals.
   */
  private evidence(winning: Signal[] = [], wins = 0): number {
    const total = this.signals.reduce(
      (sum, signal) => sum + this.evidenceOf(signal, winning.includes(signal) ? wins : 0),
      0,
    );
    return total / this.signals.length;
  }

  private evidenceOf({ holds }: Signal, wins = 0): number {
    const known = this.pairs.filter(
      ({ base, head }) => holds(base) !== undefined && holds(head) !== undefined,
    );
    const base = tally(
      known.map((pair) => pair.base),
      holds,
    );
    const head = tally(
      known.map((pair) => pair.head),
      holds,
    );
    return scenarioEvidence({
      base: { passed: base.passed + wins, trials: base.trials + wins },
      head: { passed: head.passed, trials: head.trials + wins },
    });
  }
}

/** Marks all of the suspect's signals as proven. */
export function takeAsProven(suspect: Suspect): Suspect {
  for (const signal of suspect.signals) suspect.proven.add(signal);
  return suspect;
}

/** The most suspicious first. */
export function ranked(suspects: Suspect[]): Suspect[] {
  return suspects
    .map((suspect) => ({ suspect, record: suspect.record, suspicion: suspect.suspicion }))
    .sort((one, other) => other.suspicion - one.suspicion || byName(one, other))
    .map(({ suspect }) => suspect);
}

/** Breaks ties by scenario name, so that no choice depends on the order of the suite. */
export const byName = byText(({ record }: { record: CaseRecord }) => record.name);
