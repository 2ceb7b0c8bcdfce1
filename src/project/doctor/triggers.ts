import picomatch from 'picomatch';
import { child } from '../../schema/json/json.js';
import { type Check, fault, applicableChecks, warning } from './check.js';
import { asList, triggersOf, type ActionStep } from './workflow-use.js';

/**
 * Checks the workflow's `on` section. `all` is every step that runs this config, since one workflow
 * may cover only some events, such as a schedule.
 */
export function checkTriggers(
  { workflow, check }: ActionStep,
  all: ActionStep[],
  branch: string | undefined,
): Check[] {
  const on = triggersOf(workflow);
  const runsOn = (event: string) => all.filter((each) => event in triggersOf(each.workflow));
  const types = asList(child(on.pull_request, 'types'));
  const lacksType = (type: string) => 'pull_request' in on && !types.includes(type);
  const filter = (event: string, key: string) => asList(child(on[event], key)).map(String);
  const matches = (globs: string[]) =>
    branch !== undefined && globs.some((glob) => glob !== '' && picomatch.isMatch(branch, glob));
  const skipsDefault = (event: string) =>
    (branch !== undefined &&
      filter(event, 'branches').length > 0 &&
      !matches(filter(event, 'branches'))) ||
    matches(filter(event, 'branches-ignore'));
  const pushed = filter('push', 'branches');
  const isOnlyTags =
    filter('push', 'tags').length > 0 && filter('push', 'branches-ignore').length === 0;
  const takesOtherBranches =
    pushed.length === 0 ? !isOnlyTags : pushed.some((each) => each.includes('*'));
  return applicableChecks([
    [
      'pull_request_target' in on,
      fault(
        'pull_request_target is refused, since it hands secrets to unreviewed code. Use pull_request.',
      ),
    ],
    [
      runsOn('pull_request').length === 0,
      fault(
        'The workflow does not run on pull requests, so it cannot block them. Add pull_request under "on".',
      ),
    ],
    [
      types.length > 0 && (lacksType('opened') || lacksType('synchronize')),
      fault(
        'Some commits would go unchecked. Add opened and synchronize to the types of pull_request.',
      ),
    ],
    [
      types.length > 0 && lacksType('reopened'),
      fault(
        'A pull request that is reopened would not be reviewed. Add reopened to the types of pull_request.',
      ),
    ],
    [
      lacksType('ready_for_review'),
      fault(
        'Drafts are skipped and pass, so a draft that is marked ready could merge without a review. Add ready_for_review to the types of pull_request.',
      ),
    ],
    [
      skipsDefault('pull_request'),
      fault(
        `Pull requests into ${branch ?? ''} are not checked. Remove the branch filter of pull_request.`,
      ),
    ],
    [
      lacksType('edited'),
      warning(
        'A pull request would keep its old verdict when its base branch is changed. Add edited to the types of pull_request.',
      ),
    ],
    [
      ['paths', 'paths-ignore'].some((key) => child(on.pull_request, key)),
      warning(
        'When a path filter skips the workflow, the required check stays pending and blocks the merge. Remove the filter, and set "paths" in the config instead.',
      ),
    ],
    [
      'pull_request' in on && !runsOn('merge_group').some((each) => each.check === check),
      warning('A merge queue would wait forever for this check. Add merge_group under "on".'),
    ],
    [
      'push' in on && takesOtherBranches,
      fault(
        `On a pull request's branch, the push trigger posts a second, weaker check that has no base to compare with. Limit push with "branches: [${branch ?? 'main'}]".`,
      ),
    ],
    [
      skipsDefault('push'),
      warning(
        `The push trigger skips the default branch, so no results are stored for pull requests to reuse. Add ${branch ?? ''} to its branches.`,
      ),
    ],
  ]);
}
