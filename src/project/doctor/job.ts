import { child, valueAt } from '../../schema/json/json.js';
import { type Check, fault, applicableChecks, warning } from './check.js';
import { evaluateCondition } from './expressions.js';
import { pullRequestRun } from './sample-runs.js';
import { LONGEST_REVIEW_MINUTES } from '../../schema/time-budget.js';
import { JOB_MINUTES } from '../workflow.js';
import { asList, textAt, triggersOf, type ActionStep } from './workflow-use.js';

/** Time for the checkout before a review and the reports after it. */
const SPARE_MINUTES = 5;

const SLIM_RUNNER_MINUTES = 15;

const ALWAYS = /^\s*(\$\{\{)?\s*(always\(\)|!\s*cancelled\(\))\s*(\}\})?\s*$/;

/**
 * Looks for an `if` or `needs` that could skip the review. GitHub counts a skipped job as passed.
 */
export function checkConditions({ workflow, job, step }: ActionStep, branch = 'main'): Check[] {
  const conditions = [job, step]
    .map((each) => child(each, 'if'))
    .filter((each) => each !== undefined && !(typeof each === 'string' && ALWAYS.test(each)));
  const holdsOn = (condition: unknown, type: string) =>
    evaluateCondition(condition, pullRequestRun(1, type, branch));
  const skippedType = asList(child(triggersOf(workflow).pull_request, 'types'))
    .map(String)
    .filter((type) => type !== 'closed')
    .find((type) =>
      conditions.some((each) => holdsOn(each, 'synchronize') && holdsOn(each, type) === false),
    );
  return applicableChecks([
    [
      skippedType !== undefined,
      fault(
        `"if" skips the review on the event "${skippedType ?? ''}". A skip counts as passed, so that event turns a red check green. Remove the "if".`,
      ),
    ],
    [
      skippedType === undefined && conditions.length > 0,
      warning(
        'A job or step skipped by "if" counts as passed. Make sure that the condition is true for every pull request and merge queue run.',
      ),
    ],
    [
      asList(child(job, 'needs')).length > 0 && !/always\(\)|cancelled\(\)/.test(textAt(job, 'if')),
      warning(
        'When a job under "needs" fails, this job is skipped, which counts as passed. Remove "needs", or add "if: ${{ !cancelled() }}".',
      ),
    ],
  ]);
}

/** Looks for a timeout that would kill the job mid-review, leaving no verdict and no report. */
export function checkTimeLimits({ job, step }: ActionStep): Check[] {
  const input = valueAt(step, ['with', 'timeout-minutes']);
  const isGiven = Boolean(input);
  // A `${{ }}` expression becomes NaN, so the comparisons below never flag it.
  const budget = isGiven ? Number(input) : LONGEST_REVIEW_MINUTES;
  const needed = isGiven ? Math.ceil(budget) + SPARE_MINUTES : JOB_MINUTES;
  const tooShort = (limit: string, minutes: number, remedy: string) =>
    (isGiven ? fault : warning)(
      `${limit} is ${minutes} minutes, but a review may take ${budget}, and would be cut short with no verdict. ${remedy}, or give the step ${isGiven ? 'a lower' : 'the input'} "timeout-minutes" under "with".`,
    );

  const runner = textAt(job, 'runs-on');
  const runnerLimit =
    runner === 'ubuntu-slim'
      ? SLIM_RUNNER_MINUTES
      : /^(ubuntu|macos|windows)-(latest|\d)/.test(runner)
        ? JOB_MINUTES
        : Infinity;
  if (runnerLimit <= budget)
    return [tooShort(`GitHub's limit for a job on ${runner}`, runnerLimit, 'Use another runner')];

  return Object.entries({
    job: Number(child(job, 'timeout-minutes') ?? JOB_MINUTES),
    step: Number(child(step, 'timeout-minutes') ?? Infinity),
  })
    .filter(([, minutes]) => minutes <= budget)
    .map(([owner, minutes]) =>
      tooShort(`The ${owner}'s "timeout-minutes"`, minutes, `Raise it to ${needed}`),
    );
}
