import { child } from '../../schema/json/json.js';
import { type Check, fault, warning } from './check.js';
import { interpolate, evaluateCondition, type Run } from './expressions.js';
import { mergeGroupRun, pullRequestRun, pushRun } from './sample-runs.js';
import { CONCURRENCY } from '../workflow.js';
import { asList, textAt, triggersOf, type ActionStep } from './workflow-use.js';

/**
 * The pull_request types that may cancel a review in progress. Other types, such as `edited` or
 * `labeled`, leave the commit unchanged, so its review must be allowed to finish.
 */
const TYPES_THAT_MAY_CANCEL = [
  'opened',
  'synchronize',
  'reopened',
  'ready_for_review',
  'converted_to_draft',
  'closed',
];

/** A run that starts while another has not finished, and must not cancel it. */
interface Overlap {
  earlier: Run;
  later: Run;
  /** For the message: what starts the later run, and what to call the earlier run. */
  cause: string;
  cancelled: string;
  /** Cancelling the earlier run neither blocks a merge nor leaves a commit unchecked. */
  isMinor?: boolean;
}

/** Evaluates the workflow's and the job's `concurrency` against runs that commonly overlap. */
export function checkConcurrency({ workflow, job }: ActionStep, branch = 'main'): Check[] {
  const overlaps = overlapsIn(triggersOf(workflow), branch);
  return [workflow, job].flatMap((owner) => {
    const setting = child(owner, 'concurrency');
    if (setting === undefined) return [];
    const fix = `Replace ${owner === job ? `the job's "concurrency" with this, at the top level` : '"concurrency" with'}:\n${CONCURRENCY}`;
    const found = overlaps.map((overlap) => ({ ...overlap, effect: effectOf(setting, overlap) }));
    if (found.some(({ effect }) => effect === 'unknown'))
      return warning(`An expression in "concurrency" cannot be evaluated. ${fix}`);

    const harmful = found.filter(
      ({ effect, isMinor }) => effect === 'running' || (effect === 'waiting' && !isMinor),
    );
    if (harmful.length === 0) return [];
    const sentences = harmful.map(
      ({ cause, cancelled, effect }) =>
        `${cause} cancels ${cancelled}${effect === 'waiting' ? ' if it is still queued' : ''}.`,
    );
    const isFault = harmful.some(({ effect, isMinor }) => effect === 'running' && !isMinor);
    return (isFault ? fault : warning)(`${sentences.join(' ')} ${fix}`);
  });
}

/**
 * Whether the earlier run is cancelled even while `running`, only while `waiting`, or `never`. By
 * default, a group queues only one run.
 */
function effectOf(
  setting: unknown,
  { earlier, later }: Overlap,
): 'running' | 'waiting' | 'never' | 'unknown' {
  const group = typeof setting === 'string' ? setting : textAt(setting, 'group');
  const [first, second] = [earlier, later].map((run) => interpolate(group, run)?.toLowerCase());
  const cancels = evaluateCondition(child(setting, 'cancel-in-progress'), later);
  if (first === undefined || second === undefined || cancels === undefined) return 'unknown';
  if (first !== second || first === '') return 'never';
  if (cancels) return 'running';
  return child(setting, 'queue') === 'max' ? 'never' : 'waiting';
}

function overlapsIn(on: Record<string, unknown>, branch: string): Overlap[] {
  const types = asList(child(on.pull_request, 'types')).map(String);
  const review = pullRequestRun(1, 'synchronize', branch);
  const afterMerge = ['edited', 'closed'].find((type) => types.includes(type));
  const overlaps: (Overlap | false)[] = [
    ...types
      .filter((type) => !TYPES_THAT_MAY_CANCEL.includes(type))
      .map((type) => ({
        earlier: review,
        later: pullRequestRun(2, type, branch),
        cause: type === 'edited' ? 'Editing a title' : `The event "${type}"`,
        cancelled: 'the required check',
      })),
    'push' in on &&
      afterMerge !== undefined && {
        earlier: pushRun(1, branch),
        later: pullRequestRun(2, afterMerge, branch, { merged: true }),
        cause: afterMerge === 'edited' ? 'Editing a merged pull request' : 'Merging a pull request',
        cancelled: `the run on ${branch}`,
      },
    'pull_request' in on && {
      earlier: review,
      later: pullRequestRun(2, 'synchronize', branch, { number: 2 }),
      cause: 'A push to one pull request',
      cancelled: 'the check of another pull request',
    },
    'merge_group' in on && {
      earlier: mergeGroupRun(1, branch),
      later: mergeGroupRun(2, branch),
      cause: 'An entry in the merge queue',
      cancelled: 'the check of the entry ahead of it',
    },
    'push' in on && {
      earlier: pushRun(1, branch),
      later: pushRun(2, branch, 'next'),
      cause: `A push to ${branch}`,
      cancelled: "the run that stores the previous commit's results",
      isMinor: true,
    },
  ];
  return overlaps.filter((each) => each !== false);
}
