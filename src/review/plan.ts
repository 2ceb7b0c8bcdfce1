import { scorerName } from '../schema/harness.js';
import type { RequestedCase, ReviewRequest } from '../schema/request.js';
import type { Phase, SideName, TrialResult, TrialSpec } from '../schema/trial.js';

export interface PlannedCase extends Omit<RequestedCase, 'scenario'> {
  name: string;
  xfail: boolean;
  /** The names of its scorers and constraints. */
  checks: string[];
}

/** The part of a request that decisions rest on. */
export interface Plan extends Pick<
  ReviewRequest,
  'subject' | 'harnessDiff' | 'notes' | 'scorersElsewhere'
> {
  reviewId: string;
  cases: PlannedCase[];
  maxTrials: number;
}

export interface Results {
  /** By trial id. */
  trials: ReadonlyMap<string, TrialResult>;
  elapsedMs: number;
}

/** How many times a suite is run at most, when its first run settles too little. */
export const MOST_RUNS = 3;

export function planReview(request: ReviewRequest, reviewId: string, maxTrials?: number): Plan {
  const { subject, harnessDiff, notes, scorersElsewhere, cases, head } = request;
  return {
    reviewId,
    subject,
    harnessDiff,
    notes,
    scorersElsewhere,
    cases: cases.map(({ scenario, ...rest }) => ({
      ...rest,
      name: scenario.name,
      xfail: scenario.xfail,
      checks: [...head.harness.constraints, ...scenario.constraints, ...scenario.scorers].map(
        scorerName,
      ),
    })),
    maxTrials: maxTrials ?? 5 * 2 * cases.length * subject.repeats + 100,
  };
}

export function isHeadOnly(plan: Plan): boolean {
  return plan.subject.base_sha === null;
}

export function gates({ xfail, isNew }: PlannedCase): boolean {
  return !xfail && !isNew;
}

export function trialSpec(
  side: SideName,
  scenario: string,
  phase: Phase,
  index: number,
): TrialSpec {
  return { id: `${side}/${phase}/${index}/${scenario}`, side, scenario, phase, index };
}
