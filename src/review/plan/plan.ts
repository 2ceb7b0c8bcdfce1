// The planner's inputs: the plan of a review, and the results that the driver has collected.
import { describeScorer } from '../../harness/describe-scorer.js';
import { isAtLeast, type Severity, sharesProcess } from '../../schema/config/config.js';
import { checkId, checksOf, scorerName } from '../../schema/harness.js';
import type { ReviewerAnswer } from '../../schema/opinion.js';
import type { RequestedCase, ReviewRequest } from '../../schema/request.js';
import type { ModelTokens } from '../../schema/review.js';
import type { Trace } from '../../schema/trace.js';
import type { SideName, TrialResult } from '../../schema/trial.js';

/**
 * Where a scenario's trial ran: on base, on head, or on head with test changes that are not yet
 * accepted.
 */
export type Column = SideName | 'preview';

/** The traces that earlier reviews stored for the same code and scenario. */
export interface Recalled extends Partial<Record<Column, Trace[]>> {
  /** What an earlier review of the same base and head concluded about the scenario. */
  judged?: 'cleared' | 'regressed';
}

export interface PlannedCase extends Omit<RequestedCase, 'scenario' | 'original'> {
  name: string;
  xfail: boolean;
  hasFaults: boolean;
  hasRandomFaults: boolean;
  /** The names of its scorers and constraints. */
  checks: string[];
  /** A description of each check. */
  criteria: string[];
  /** The stable id of each check. */
  checkIds: string[];
  hasConstraints: boolean;
  recalled: Recalled;
}

/** The parts of a review request that the planner needs. */
export interface Plan extends Pick<
  ReviewRequest,
  'subject' | 'harnessDiff' | 'notes' | 'scorersElsewhere'
> {
  reviewId: string;
  createdAt: string;
  cases: PlannedCase[];
  maxTrials: number;
  /** Base and head have the same content, so head's trials stand for both. */
  equalSides: boolean;
  /** One of head's processes serves many trials, so state can leak between them. */
  sharesProcess: boolean;
  hasReviewer: boolean;
}

export interface Results {
  /** By trial id. */
  trials: ReadonlyMap<string, TrialResult>;
  /** The reviewer's answers, by question id. */
  opinions?: ReadonlyMap<string, ReviewerAnswer>;
  modelTokens?: ModelTokens;
  elapsedMs: number;
  /** Set when the review was cancelled, so that head is not blamed for unfinished trials. */
  cancelled?: { aborted: boolean };
}

export interface StoredResultSource {
  equalSides: boolean;
  recall(each: RequestedCase): Recalled;
}

/** The most times that the suite is run, when the first run is not enough to decide. */
export const MAX_RUNS = 3;

export function planReview(
  request: ReviewRequest,
  reviewId: string,
  storedResults: StoredResultSource,
  maxTrials?: number,
): Plan {
  const { subject, harnessDiff, notes, scorersElsewhere, cases, head, own } = request;
  return {
    reviewId,
    createdAt: new Date().toISOString(),
    subject,
    harnessDiff,
    notes,
    scorersElsewhere,
    cases: cases.map((each) => {
      const { scenario, original, ...rest } = each;
      const checks = checksOf(head.harness, scenario);
      return {
        ...rest,
        name: scenario.name,
        xfail: scenario.xfail,
        hasFaults: scenario.faults.length > 0,
        hasRandomFaults: scenario.faults.some(({ trigger }) => trigger === 'random'),
        checks: checks.map(scorerName),
        criteria: checksOf((each.origin === 'trusted' ? head : own).harness, scenario).map(
          describeScorer,
        ),
        checkIds: checks.map(checkId),
        hasConstraints: head.harness.constraints.length + scenario.constraints.length > 0,
        recalled: storedResults.recall(each),
      };
    }),
    maxTrials: maxTrials ?? defaultMaxTrials(cases.length, subject.repeats),
    equalSides: storedResults.equalSides,
    sharesProcess: sharesProcess(head.recipe),
    hasReviewer: head.harness.models.reviewer !== undefined,
  };
}

export function defaultMaxTrials(scenarios: number, repeats: number): number {
  return 5 * 2 * scenarios * repeats + 100;
}

export function isHeadOnly(plan: Plan): boolean {
  return plan.subject.base_sha === null;
}

/** Whether there is a base, and it could behave differently from head. */
export function hasDistinctBase(plan: Plan): boolean {
  return !isHeadOnly(plan) && !plan.equalSides;
}

/** The severity at which the reviewer's rating blocks. Under `nit`, any change does, whatever its rating. */
export function decidingSeverity({ subject }: Plan): Severity | undefined {
  const threshold = subject.gate.block_on_reviewer_severity;
  return threshold === 'nit' ? undefined : threshold;
}

/** Whether the gate blocks once head is proven to be worse at this kind of signal. */
export function blocksOn(
  { subject: { gate } }: Plan,
  kind: 'checks' | 'constraints' | 'behaviour',
): boolean {
  if (kind === 'behaviour') return false;
  const severity = kind === 'constraints' ? 'critical' : 'warning';
  return (
    gate.block_on_regression ||
    (gate.block_on_constraint && kind === 'constraints') ||
    isAtLeast(severity, gate.block_on_reviewer_severity)
  );
}

/** Whether the scenario counts towards the verdict. */
export function isGating({ xfail, origin }: PlannedCase): boolean {
  return !xfail && origin !== 'new';
}

/** Whether a difference between base and head in this scenario can block. */
export function isCompared({ xfail, origin }: PlannedCase): boolean {
  return !xfail && origin === 'trusted';
}
