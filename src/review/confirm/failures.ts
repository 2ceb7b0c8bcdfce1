// Tells regressions from flakiness. A "flip" is a scenario in which head did worse than base.
import { replayForLeaks } from './leaks.js';
import {
  findHidden,
  recheck,
  recordsOf,
  setMinSuspicion,
  suspectsIn,
  tryInPairs,
} from './scenarios.js';
import { MIN_BAD_COPIES, Sweep } from './suite.js';
import { RISK } from './evidence.js';
import { SuiteTrend } from './suite-trend.js';
import { finishedPairs } from '../plan/pairs.js';
import { blocksOn, hasDistinctBase, isCompared } from '../plan/plan.js';
import {
  type CaseRecord,
  latestTrials,
  type GradedTrial,
  screened,
  type SideRecord,
} from '../plan/record.js';
import type { Rounds, Steps } from '../plan/rounds.js';
import { dropStored, refresh, startScreen } from '../plan/screen.js';
import { changedBehaviour, flippedSignals, type Signal } from './signals.js';
import { takeAsProven, ranked, type Suspect } from './suspect.js';
import { netOf } from './compare-pair.js';

/** Before the screen is complete, time may be short, so this many flips are followed up first. */
const MAX_EARLY_SUSPECTS = 8;

const PAIRS_TO_PROVE_DROP = 13;

/** What the follow-up trials showed about the flips in the screen. */
export interface Confirmation {
  suspects: Suspect[];
  broadDrop: boolean;
  /** The suite looks worse on head, but that is not proven. */
  looksWorse: boolean;
}

/** Decides which of head's failures are regressions. */
export class FailureTests {
  private suspects: Suspect[] = [];
  private readonly sweep: Sweep;
  /** The part of the false-block risk that tests of single scenarios have not used yet. */
  private risk = RISK.scenarios;
  private looksWorse = false;

  constructor(
    private readonly rounds: Rounds,
    private readonly records: CaseRecord[],
  ) {
    this.sweep = new Sweep(rounds, records);
  }

  /**
   * Whether something that blocks is already proven, so that further trials could only add detail.
   */
  readonly isSettled = (): boolean =>
    [
      ...this.sweep.proven,
      ...this.suspects.flatMap(({ proven }) => [...proven].map(({ kind }) => kind)),
    ].some((kind) => blocksOn(this.rounds.plan, kind));

  get confirmation(): Confirmation {
    const broadDrop = this.sweep.proven.size > 0;
    const suspects = [...this.suspects, ...this.scenariosInDrop()];
    return { suspects, broadDrop, looksWorse: this.looksWorse };
  }

  /**
   * Follows up the flips seen so far, in case the rest of the screen never finishes. Time may be
   * short, so the likeliest few go first. With `all`, the others follow unless a block is proven.
   */
  *early(scope: 'likeliest' | 'all'): Steps {
    const { rounds } = this;
    const { plan, missed } = rounds;
    const newFlips = this.resetSuspects(latestTrials);
    const flipsOf = (record: CaseRecord) =>
      newFlips(record).filter(({ kind }) => blocksOn(plan, kind));
    const flips = suspectsIn(hasDistinctBase(plan) ? this.records.filter(isCompared) : [], flipsOf);
    const others = ranked(flips);
    const likeliest = others.splice(0, MAX_EARLY_SUSPECTS);

    for (const batch of scope === 'all' ? [likeliest, others] : [likeliest]) {
      if (plan.subject.gate.confirm) yield* this.confirmEarly(batch);
      else {
        yield* startScreen(rounds, dropStored(plan, recordsOf(batch), ['base', 'head']));
        const fresh = recordsOf(flips).filter(
          ({ base, head }) => base.fresh.length > 0 && head.fresh.length > 0,
        );
        for (const suspect of suspectsIn(fresh, flipsOf)) this.suspects.push(takeAsProven(suspect));
      }
      if (this.isSettled() || rounds.requests.isStopped) break;
    }
    // Trials that were missed here are requested again once the screen is complete.
    rounds.missed = missed;
  }

  private *confirmEarly(suspects: Suspect[]): Steps {
    for (const suspect of suspects) this.suspects.push(suspect);
    yield* recheck(
      this.rounds,
      suspects,
      suspects.length >= MIN_BAD_COPIES ? toProveDrop(suspects) : {},
    );
    this.sweep.update(false);
    if (!this.isSettled()) yield* this.tryInPairs(suspects, 0.5);
  }

  /** The scenarios in which head did worse than base in the screen. */
  flipped(): CaseRecord[] {
    return recordsOf(suspectsIn(comparable(this.rounds, this.records), flippedSignals));
  }

  /** Follows up every flip, once the screen is complete. */
  *run(): Steps {
    const { rounds, sweep } = this;
    const compared = comparable(rounds, this.records);
    const flipsOf = this.resetSuspects(screened);
    if (!rounds.plan.subject.gate.confirm) {
      for (const suspect of yield* acceptFlips(rounds, compared, flipsOf))
        this.suspects.push(suspect);
      return;
    }

    const records = compared.filter(
      ({ recalled, base, head }) =>
        !(recalled.judged === 'cleared' && base.stored.length > 0 && head.stored.length > 0),
    );
    const suiteTrend = new SuiteTrend(records);
    const flips = suspectsIn(records, flipsOf);
    for (const suspect of flips) this.suspects.push(suspect);
    setMinSuspicion(flips, records.length);
    yield* recheck(rounds, flips, suiteTrend.isStrong ? toProveDrop(flips) : {});
    sweep.update();
    // Skip the signals that the suite-wide test has proven. A constraint violation may still need
    // its own test.
    for (const suspect of flips)
      suspect.signals = suspect.signals.filter(({ kind }) => !this.isProvenForSuite(kind));

    const isFlaky = flips.some(({ isCleared }) => isCleared);
    yield* this.tryInPairs(flips, isFlaky ? 0.8 : 0.98);
    if (!this.isSettled() && this.suspects.some(({ isCleared }) => isCleared)) {
      const hidden = yield* findHidden(rounds, records);
      this.suspects.push(...hidden);
      yield* recheck(rounds, hidden);
      yield* this.tryInPairs(hidden, 0.8);
    }
    if (!this.isSettled() && rounds.plan.sharesProcess && sweep.proven.size === 0)
      yield* replayForLeaks(rounds, compared, this.suspects, this.risk);

    sweep.leaveOut(recordsOf(this.suspects.filter(({ isRegression }) => isRegression)));
    if (!this.isSettled()) yield* sweep.run(suiteTrend, this.isSettled);
    const isOpen = new Set(
      recordsOf(this.suspects.filter((each) => each.inconclusive || each.isRegression)),
    );
    const rest = new Set(records.filter((record) => !isOpen.has(record)));
    this.looksWorse = sweep.proven.size === 0 && suiteTrend.isNotable(sweep.laterPairs, rest);
  }

  /**
   * Forgets the unproven suspects, since newer trials may show other flips. Returns a function that
   * gives a scenario's flipped signals, or none if it is already proven.
   */
  private resetSuspects(
    trialsOf: (side: SideRecord) => GradedTrial[],
  ): (record: CaseRecord) => Signal[] {
    this.suspects = this.suspects.filter(({ proven }) => proven.size > 0);
    const proven = new Set(recordsOf(this.suspects));
    return (record) => (proven.has(record) ? [] : flippedSignals(record, trialsOf));
  }

  /** Tests the suspects with `share` of the remaining risk, and takes back what they leave. */
  private *tryInPairs(suspects: Suspect[], share: number): Steps {
    const risk = share * this.risk;
    const left = yield* tryInPairs(this.rounds, suspects, risk, this.isSettled);
    this.risk += left - risk;
  }

  private isProvenForSuite(kind: Signal['kind']): boolean {
    return kind !== 'behaviour' && this.sweep.proven.has(kind);
  }

  /**
   * The scenarios to report for a proven suite-wide drop: those that did worse in fresh pairs. The
   * screen's pair counts only if no later pair was run.
   */
  private scenariosInDrop(): Suspect[] {
    const { proven, laterPairs } = this.sweep;
    if (proven.size === 0) return [];
    const later = Map.groupBy(laterPairs, ({ record }) => record);
    const all = Map.groupBy(this.rounds.pairRounds.flatMap(finishedPairs), ({ record }) => record);
    const isWorse = (record: CaseRecord, trend: 'checks' | 'constraints') =>
      proven.has(trend) && netOf(later.get(record) ?? all.get(record) ?? [], trend) > 0;
    return suspectsIn(this.records, (record) =>
      flippedSignals(record, latestTrials).flatMap((signal): Signal | [] => {
        if (signal.kind === 'constraints' && isWorse(record, 'constraints')) return signal;
        return isWorse(record, 'checks') ? { ...signal, kind: 'checks' } : [];
      }),
    ).map(takeAsProven);
  }
}

/** Enough pairs to prove a drop across the suite in one round, if they all go against head. */
function toProveDrop(flips: Suspect[]): { pairsEach: number; copies: number } {
  const seen = flips.filter(({ record }) => record.base.fresh.length > 0).length;
  return { pairsEach: pairsEachToProveDrop(flips.length, seen), copies: MIN_BAD_COPIES };
}

function pairsEachToProveDrop(flips: number, freshPairs: number): number {
  return Math.max(1, Math.ceil((PAIRS_TO_PROVE_DROP - freshPairs) / flips));
}

/** How many trials the first round of `FailureTests.early` runs for these flips. */
export function earlyRecheckTrials(flips: number, withStoredBase: number): number {
  const suspects = Math.min(flips, MAX_EARLY_SUSPECTS);
  const freshPairs = Math.max(0, suspects - withStoredBase);
  const pairsEach = suspects >= MIN_BAD_COPIES ? pairsEachToProveDrop(suspects, freshPairs) : 1;
  return 2 * suspects * pairsEach;
}

/** Under `nit`, any change of behaviour blocks, so such a change has to reproduce as well. */
export function* confirmBehaviour(rounds: Rounds, all: CaseRecord[]): Steps<Suspect[]> {
  const { gate } = rounds.plan.subject;
  if (gate.block_on_reviewer_severity !== 'nit') return [];
  const records = comparable(rounds, all);
  if (!gate.confirm) return yield* acceptFlips(rounds, records, changedBehaviour);
  const suspects = suspectsIn(records, changedBehaviour);
  yield* recheck(rounds, suspects);
  yield* tryInPairs(rounds, suspects, RISK.behaviour);
  return suspects;
}

function comparable({ plan }: Rounds, records: CaseRecord[]): CaseRecord[] {
  if (!hasDistinctBase(plan)) return [];
  return records.filter(
    (record) =>
      isCompared(record) && screened(record.base).length > 0 && screened(record.head).length > 0,
  );
}

/** With `confirm: false`, a flip counts as proven once it shows in fresh trials. */
function* acceptFlips(
  rounds: Rounds,
  records: CaseRecord[],
  signalsOf: (record: CaseRecord) => Signal[],
): Steps<Suspect[]> {
  const flipped = recordsOf(suspectsIn(records, signalsOf));
  yield* refresh(rounds, flipped, ['base', 'head']);
  return suspectsIn(flipped, signalsOf).map(takeAsProven);
}
