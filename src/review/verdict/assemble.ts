import { type Case, INCOMPLETE, overridden, type Review } from '../../schema/review.js';
import type { SideName } from '../../schema/trial.js';
import { compareAll } from '../findings/compare.js';
import type { Confirmation } from '../confirm/failures.js';
import { findBaseProblem, findUncheckedCrash } from './faults.js';
import { findingsOf } from '../findings/findings.js';
import { applyGate, type GateResult } from './gate.js';
import { noteOnBreakdown, notesOn, notesOnReviewer } from './notes.js';
import { gates, isHeadOnly, type Plan, type Results } from '../plan/plan.js';
import { type Rating, unfounded } from '../findings/ratings.js';
import { type CaseRecord, current, rateOf, screened, tally } from '../plan/record.js';
import type { Rounds } from '../plan/rounds.js';
import {
  findIncompleteness,
  findUnrated,
  isExcusable,
  ofBreakdown,
  type Incompleteness,
} from './incomplete.js';
import { usageOf } from './usage.js';

export interface ReviewState {
  plan: Plan;
  results: Results;
  records: CaseRecord[];
  rounds: Rounds;
  confirmation: Confirmation;
  /** How head's process keeps ending, where base's does not. */
  breakdown?: string;
  ratings: ReadonlyMap<CaseRecord, Rating>;
}

export interface FinishedReview {
  review: Review;
  records: CaseRecord[];
  /** Its trials can be believed, and so be stored. */
  isSound: boolean;
  /** Nothing cut it short. */
  isWhole: boolean;
  leansBad: boolean;
}

export function assembleReview({
  plan,
  results,
  records,
  rounds,
  confirmation,
  breakdown,
  ratings,
}: ReviewState): FinishedReview {
  const comparisons = compareAll(plan, records, confirmation.suspects);
  const cases = comparisons.map((comparison) => comparison.case);
  const findings = findingsOf(comparisons, ratings);
  const dropped = unfounded(ratings);
  const gate = applyGate({ plan, records, cases, findings });
  const crash = gate.reasons.length > 0 ? undefined : findUncheckedCrash(plan, comparisons);
  const shortfalls = [
    ofBreakdown(breakdown),
    ...findIncompleteness(rounds, records, results),
    findUnrated(plan, findings, dropped),
    crash === undefined ? undefined : ({ kind: 'error', message: crash } as const),
  ].filter((each) => each !== undefined);
  const shortfall =
    shortfalls.find(({ kind }) => kind === 'fault') ??
    shortfalls.find((each) => !isExcusable(each)) ??
    shortfalls[0];
  const status = statusOf(gate, shortfall);
  const incomplete = INCOMPLETE.find((kind) => kind === shortfall?.kind) ?? null;
  const baseProblem =
    shortfall?.kind === 'base' || status === 'error' ? undefined : findBaseProblem(records);
  const changed = (change: Case['change']) => cases.filter((each) => each.change === change).length;

  const review: Review = {
    schema_version: 1,
    review_id: plan.reviewId,
    created_at: plan.createdAt,
    report_url: null,
    status,
    ...plan.subject,
    head_only: isHeadOnly(plan),
    incomplete,
    quota_deferred: incomplete === 'quota',
    error: status === 'error' ? (shortfall?.message ?? null) : null,
    blocking_reasons: status === 'blocked' ? gate.reasons : [],
    notes: [
      ...(shortfall && status !== 'error' ? [shortfall.message] : []),
      ...plan.notes,
      ...(baseProblem === undefined ? [] : [baseProblem]),
      ...notesOn(plan, records, cases, confirmation),
      ...(breakdown === undefined ? noteOnBreakdown(records) : []),
      ...(status === 'error' ? [] : notesOnReviewer(rounds, [...dropped.keys()])),
    ],
    pass_rate: { base: passRate(records, 'base'), head: passRate(records, 'head') },
    findings,
    cases,
    diff: {
      intersecting: comparisons.filter(({ shownTraces }) => shownTraces).length,
      regressions: changed('regressed'),
      constraint_regressions: cases.filter((each) => each.new_violations.length > 0).length,
      broad_drop: confirmation.broadDrop,
      improvements: changed('improved'),
      ...plan.harnessDiff,
    },
    usage: usageOf(results, records),
  };
  const isSound =
    shortfall?.kind !== 'fault' &&
    (status !== 'error' ||
      incomplete !== null ||
      (shortfall?.kind === 'stall' && results.cancelled?.aborted === true));
  return {
    review: overridden(review, plan.subject.override),
    records,
    isSound,
    isWhole: !shortfall,
    leansBad: confirmation.leansBad,
  };
}

function statusOf(
  { armed, reasons, hasRegression }: GateResult,
  shortfall: Incompleteness | undefined,
): Review['status'] {
  if (shortfall?.kind === 'fault' && !hasRegression) return 'error';
  if (reasons.length > 0) return 'blocked';
  if (shortfall && !isExcusable(shortfall)) return 'error';
  return armed && !shortfall ? 'pass' : 'neutral';
}

function passRate(records: CaseRecord[], side: SideName): number | null {
  const rates = records
    .filter(gates)
    // A stored base may predate a provider's drift, which fresh trials of it show.
    .map(({ [side]: trials }) =>
      tally(side === 'base' && trials.stored.length > 0 ? current(trials) : screened(trials)),
    )
    .filter(({ trials }) => trials > 0)
    .map(rateOf);
  return rates.length > 0 ? rates.reduce((total, rate) => total + rate) / rates.length : null;
}
