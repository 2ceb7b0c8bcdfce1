import { child } from '../../schema/json/json.js';
import { type Check, fault, warning } from './check.js';
import { fillIn, holds, type Run } from './expressions.js';
import { mergeGroupRun, pullRequestRun, pushRun } from './sample-runs.js';
import { CONCURRENCY } from '../workflow.js';
import { listed, textAt, triggersOf, type Use } from './workflow-use.js';

/** The other types of event fire on a commit whose review may be under way, and change nothing in it. */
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
  /** What starts the later run, and the name of the earlier one. */
  cause: string;
  victim: string;
  /** Nothing is blocked or left unchecked if the later run takes over. */
  isMinor?: boolean;
}

/** Tries the workflow's and the job's `concurrency` on runs that overlap in ordinary use. */
export function checkConcurrency({ workflow, job }: Use, branch = 'main'): Check[] {
  const overlaps = overlapsIn(triggersOf(workflow), branch);
  return [workflow, job].flatMap((owner) => {
    const setting = child(owner, 'concurrency');
    if (setting === undefined) return [];
    const mend = `Replace ${owner === job ? `the job's "concurrency" with this, at the top level` : '"concurrency" with'}:\n${CONCURRENCY}`;
    const found = overlaps.map((overlap) => ({ ...overlap, effect: effectOf(setting, overlap) }));
    if (found.some(({ effect }) => effect === 'unknown'))
      return warning(`An expression in "concurrency" cannot be evaluated. ${mend}`);

    const harmful = found.filter(
      ({ effect, isMinor }) => effect === 'running' || (effect === 'waiting' && !isMinor),
    );
    if (harmful.length === 0) return [];
    const sentences = harmful.map(
      ({ cause, victim, effect }) =>
        `${cause} cancels ${victim}${effect === 'waiting' ? ' while that waits to start' : ''}.`,
    );
    const isFault = harmful.some(({ effect, isMinor }) => effect === 'running' && !isMinor);
    return (isFault ? fault : warning)(`${sentences.join(' ')} ${mend}`);
  });
}

/** The state in which the earlier run is cancelled. By default, a group keeps only one run waiting. */
function effectOf(
  setting: unknown,
  { earlier, later }: Overlap,
): 'running' | 'waiting' | 'never' | 'unknown' {
  const group = typeof setting === 'string' ? setting : textAt(setting, 'group');
  const [first, second] = [earlier, later].map((run) => fillIn(group, run)?.toLowerCase());
  const cancels = holds(child(setting, 'cancel-in-progress'), later);
  if (first === undefined || second === undefined || cancels === undefined) return 'unknown';
  if (first !== second || first === '') return 'never';
  if (cancels) return 'running';
  return child(setting, 'queue') === 'max' ? 'never' : 'waiting';
}

function overlapsIn(on: Record<string, unknown>, branch: string): Overlap[] {
  const types = listed(child(on.pull_request, 'types')).map(String);
  const review = pullRequestRun(1, 'synchronize', branch);
  const afterMerge = ['edited', 'closed'].find((type) => types.includes(type));
  const overlaps: (Overlap | false)[] = [
    ...types
      .filter((type) => !TYPES_THAT_MAY_CANCEL.includes(type))
      .map((type) => ({
        earlier: review,
        later: pullRequestRun(2, type, branch),
        cause: type === 'edited' ? 'Editing a title' : `The event "${type}"`,
        victim: 'the required check',
      })),
    'push' in on &&
      afterMerge !== undefined && {
        earlier: pushRun(1, branch),
        later: pullRequestRun(2, afterMerge, branch, { merged: true }),
        cause: afterMerge === 'edited' ? 'Editing a merged pull request' : 'Merging a pull request',
        victim: `the run on ${branch}`,
      },
    'pull_request' in on && {
      earlier: review,
      later: pullRequestRun(2, 'synchronize', branch, { number: 2 }),
      cause: 'A push to one pull request',
      victim: 'the check of another',
    },
    'merge_group' in on && {
      earlier: mergeGroupRun(1, branch),
      later: mergeGroupRun(2, branch),
      cause: 'An entry in the merge queue',
      victim: 'the check of the one ahead',
    },
    'push' in on && {
      earlier: pushRun(1, branch),
      later: pushRun(2, branch, 'next'),
      cause: `A push to ${branch}`,
      victim: 'the run that stores the results of the commit before it',
      isMinor: true,
    },
  ];
  return overlaps.filter((each) => each !== false);
}
