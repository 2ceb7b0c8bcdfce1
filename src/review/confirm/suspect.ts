import { byText } from '../../text/order.js';
import { scenarioEvidence, scenarioSuspicion, type Tallies } from './evidence.js';
import type { Pair } from '../plan/pairs.js';
import { type CaseRecord, flippedDraw, type SideRecord, tally } from '../plan/record.js';
import { everyTrial, type Signal, talliesOf } from './signals.js';

/** Each round of pairs raises the bar by this factor. */
const IMPATIENCE = 1.15;

/** Below this much suspicion, pairs would mostly clear it, and only lose its share of the risk. */
const WORTH_BETTING = 3;

/** At this much suspicion, all the pairs that a proof takes are run at once. */
const LIKELY = 5;

/** The pairs of one scenario that run at once each get their own copy of the agents, up to so many. */
export const MOST_COPIES = 8;

/** A case in which head did worse, and what has been made of that. */
export class Suspect {
  /** Its evidence. No trial that helped to pick it is among these. */
  readonly pairs: Pair[] = [];
  readonly proven = new Set<Signal>();
  /** The review ended while it still looked bad. */
  inconclusive = false;
  /** The suspicion that it takes to spend more on it. */
  bar = 1;
  /** Its share of the risk of a false block. It is proven when its evidence reaches 1 / risk. */
  private risk = 0;
  /** Base failed in several pairs of one round, as it would if trials of one scenario disturb each other. */
  private runsOneAtATime = false;
  private isOwedSinglePair = false;

  constructor(
    readonly record: CaseRecord,
    public signals: Signal[],
  ) {}

  /** How much the trials so far suggest a regression. It decides only what is spent. */
  get suspicion(): number {
    return Math.max(0, ...this.unproven.map((signal) => this.suspicionOf(signal)));
  }

  /** Whether more trials could well prove something of it. */
  get isOpen(): boolean {
    return this.isOwedSinglePair || this.suspicion >= this.bar;
  }

  /** Whether its next pairs are to count as evidence. */
  get isWorthBetting(): boolean {
    return this.isOwedSinglePair || this.suspicion >= WORTH_BETTING;
  }

  get isCleared(): boolean {
    return this.proven.size === 0 && !this.inconclusive && !this.isOpen;
  }

  get isRegression(): boolean {
    return [...this.proven].some(({ kind }) => kind !== 'behaviour');
  }

  /** Whether trials that the judge has not seen could prove something of it. */
  get needsNoJudge(): boolean {
    return this.unproven.some((signal) => signal.isPlain && this.suspicionOf(signal) >= this.bar);
  }

  /** What its share of the risk has become, for another test to use. */
  get riskLeft(): number {
    return this.risk * this.evidence();
  }

  /** Before its first pair. Signals that no longer look bad are dropped, as they would dilute the rest. */
  beginTest(risk: number): void {
    this.risk = risk;
    this.signals = this.signals.filter((signal) => this.suspicionOf(signal) >= this.bar);
  }

  /** How many pairs to run next. A likely break gets all that its proof takes, so that one round settles it. */
  pairsWanted(repeats: number): number {
    if (this.runsOneAtATime) return 1;
    const likely = this.unproven.filter(
      (signal) => this.suspicionOf(signal) >= LIKELY && this.neverHoldsOnHead(signal),
    );
    // A partial break needs many pairs, and `repeats` says that it is worth them.
    if (likely.length === 0) return repeats;
    // While the judge is down, the signals that depend on it gain no evidence.
    const isJudgeDown = this.record.head.fresh.at(-1)?.isUnjudged && this.needsNoJudge;
    const winning = isJudgeDown ? likely.filter(({ isPlain }) => isPlain) : likely;
    let pairs = 1;
    while (pairs < MOST_COPIES && this.evidence(winning, pairs) * this.risk < 1) pairs++;
    return pairs;
  }

  /** After a round of pairs. Whether they are evidence is decided before they run. */
  weigh(pairs: Pair[], isEvidence: boolean): void {
    if (isEvidence) this.pairs.push(...pairs);
    this.bar *= IMPATIENCE;
    if (this.riskLeft >= 1)
      for (const signal of this.signals)
        if (this.evidenceOf(signal) * this.risk >= 1) this.proven.add(signal);

    const clean = this.unproven.filter((signal) => this.neverHoldsOnHead(signal));
    const failuresOfBase = ({ holds }: Signal) => pairs.filter(({ base }) => holds(base) === false);
    this.isOwedSinglePair =
      this.proven.size === 0 &&
      clean.length > 0 &&
      clean.every((signal) => failuresOfBase(signal).length > 1);
    this.runsOneAtATime ||= this.isOwedSinglePair;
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
   * The mean over its signals, so that having several makes a proof no easier.
   * It can look ahead to `wins` more pairs that go against head in the `winning` signals.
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

/** Takes all of its signals as proven. */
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

/** Where only some can be chosen, the choice must not hang on the order of the suite. */
export const byName = byText(({ record }: { record: CaseRecord }) => record.name);
