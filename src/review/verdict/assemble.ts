// Builds the finished review from the trials: results, findings, verdict and notes.
import { type Case, INCOMPLETE, overridden, type Review } from '../../schema/review.js';
import type { SideName } from '../../schema/trial.js';
import { compareAll } from '../findings/compare.js';
import type { Confirmation } from '../confirm/failures.js';
import { findBaseProblem, findUncheckedCrash } from './faults.js';
import { findingsOf } from '../findings/findings.js';
import { applyGate, type GateResult } from './gate.js';
import { noteOnBreakdown, notesOn, notesOnReviewer } from './notes.js';
import { isGating, isHeadOnly, type Plan, type Results } from '../plan/plan.js';
import { type Rating, unsupportedOpinions } from '../findings/ratings.js';
import { type CaseRecord, latestTrials, rateOf, screened, tally } from '../plan/record.js';
import type { Rounds } from '../plan/rounds.js';
import {
  findIncompleteness,
  findUnrated,
  mayEndGreen,
  incompleteByBreakdown,
  type Incompleteness,
} from './incomplete.js';
import { usageOf } from './usage.js';

export interface ReviewState {
  plan: Plan;
  results: Results;
  records: CaseRecord[];
  rounds: Rounds;
  confirmation: Confirmation;
  /** How head's shared process keeps crashing, if it does and base's does not. */
  breakdown?: string;
  ratings: ReadonlyMap<CaseRecord, Rating>;
}

export interface FinishedReview {
  review: Review;
  records: CaseRecord[];
  /** The trials are trustworthy, so they may be stored for later reviews. */
  isTrustworthy: boolean;
  /** The review checked everything that it set out to. */
  isComplete: boolean;
  /** Head did worse more often than better, and fresh trials neither confirmed nor ruled that out. */
  looksWorse: boolean;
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
  const dropped = unsupportedOpinions(ratings);
  const gate = applyGate({ plan, records, cases, findings });
  const crash = gate.reasons.length > 0 ? undefined : findUncheckedCrash(plan, comparisons);
  const problems = [
    incompleteByBreakdown(breakdown),
    ...findIncompleteness(rounds, records, results),
    findUnrated(plan, findings, dropped),
    crash === undefined ? undefined : ({ kind: 'error', message: crash } as const),
  ].filter((each) => each !== undefined);
  const problem =
    problems.find(({ kind }) => kind === 'fault') ??
    problems.find((each) => !mayEndGreen(each)) ??
    problems[0];
  const status = statusOf(gate, problem);
  const incomplete = INCOMPLETE.find((kind) => kind === problem?.kind) ?? null;
  const baseProblem =
    problem?.kind === 'base' || status === 'error' ? undefined : findBaseProblem(records);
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
    error: status === 'error' ? (problem?.message ?? null) : null,
    blocking_reasons: status === 'blocked' ? gate.reasons : [],
    blocked_by: status === 'blocked' ? gate.blocks : [],
    notes: [
      ...(problem && status !== 'error' ? [problem.message] : []),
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
  const isTrustworthy =
    problem?.kind !== 'fault' &&
    (status !== 'error' ||
      incomplete !== null ||
      (problem?.kind === 'stall' && results.cancelled?.aborted === true));
  return {
    review: overridden(review, plan.subject.override),
    records,
    isTrustworthy,
    isComplete: !problem,
    looksWorse: confirmation.looksWorse,
  };
}

function statusOf(
  { canBlock, reasons, hasRegression }: GateResult,
  problem: Incompleteness | undefined,
): Review['status'] {
  if (problem?.kind === 'fault' && !hasRegression) return 'error';
  if (reasons.length > 0) return 'blocked';
  if (problem && !mayEndGreen(problem)) return 'error';
  return canBlock && !problem ? 'pass' : 'neutral';
}

function passRate(records: CaseRecord[], side: SideName): number | null {
  const rates = records
    .filter(isGating)
    // Prefer fresh trials of base to stored ones, since the provider's model may have changed.
    .map(({ [side]: trials }) =>
      tally(side === 'base' && trials.stored.length > 0 ? latestTrials(trials) : screened(trials)),
    )
    .filter(({ trials }) => trials > 0)
    .map(rateOf);
  return rates.length > 0 ? rates.reduce((total, rate) => total + rate) / rates.length : null;
}
