import { child, valueAt } from '../../schema/json/json.js';
import { type Check, fault, holding, warning } from './check.js';
import { holds } from './expressions.js';
import { pullRequestRun } from './sample-runs.js';
import { LONGEST_REVIEW_MINUTES } from '../../schema/time-budget.js';
import { JOB_MINUTES } from '../workflow.js';
import { listed, textAt, triggersOf, type Use } from './workflow-use.js';

/** For the checkout before a review, and the reports after it. */
const SPARE_MINUTES = 5;

const SLIM_RUNNER_MINUTES = 15;

const ALWAYS = /^\s*(\$\{\{)?\s*(always\(\)|!\s*cancelled\(\))\s*(\}\})?\s*$/;

/** GitHub counts a job that is skipped as passed. */
export function checkConditions({ workflow, job, step }: Use, branch = 'main'): Check[] {
  const conditions = [job, step]
    .map((each) => child(each, 'if'))
    .filter((each) => each !== undefined && !(typeof each === 'string' && ALWAYS.test(each)));
  const holdsOn = (condition: unknown, type: string) =>
    holds(condition, pullRequestRun(1, type, branch));
  const skippedType = listed(child(triggersOf(workflow).pull_request, 'types'))
    .map(String)
    .filter((type) => type !== 'closed')
    .find((type) =>
      conditions.some((each) => holdsOn(each, 'synchronize') && holdsOn(each, type) === false),
    );
  return holding([
    [
      skippedType !== undefined,
      fault(
        `"if" skips the review on the event "${skippedType ?? ''}". A skip counts as passed, so that event turns a red check green. Remove the "if".`,
      ),
    ],
    [
      skippedType === undefined && conditions.length > 0,
      warning(
        'A job or step that "if" skips counts as passed. Make sure that it holds for every pull request and merge queue.',
      ),
    ],
    [
      listed(child(job, 'needs')).length > 0 && !/always\(\)|cancelled\(\)/.test(textAt(job, 'if')),
      warning(
        'When a job under "needs" fails, this one is skipped, which counts as passed. Remove "needs", or add "if: ${{ !cancelled() }}".',
      ),
    ],
  ]);
}

/** When GitHub ends a job, there is no verdict and no report. */
export function checkTimeLimits({ job, step }: Use): Check[] {
  const input = valueAt(step, ['with', 'timeout-minutes']);
  const isGiven = Boolean(input);
  // An expression is NaN here, and so is never found too short or too long.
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
