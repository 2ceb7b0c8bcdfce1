import picomatch from 'picomatch';
import { child } from '../../schema/json/json.js';
import { type Check, fault, holding, warning } from './check.js';
import { listed, triggersOf, type Use } from './workflow-use.js';

/** `all` are the uses for this config, of which one may be only for a schedule. */
export function checkTriggers(
  { workflow, check }: Use,
  all: Use[],
  branch: string | undefined,
): Check[] {
  const on = triggersOf(workflow);
  const runsOn = (event: string) => all.filter((each) => event in triggersOf(each.workflow));
  const types = listed(child(on.pull_request, 'types'));
  const lacksType = (type: string) => 'pull_request' in on && !types.includes(type);
  const filter = (event: string, key: string) => listed(child(on[event], key)).map(String);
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
  return holding([
    [
      'pull_request_target' in on,
      fault(
        'pull_request_target is refused, since it hands secrets to unreviewed code. Use pull_request.',
      ),
    ],
    [
      runsOn('pull_request').length === 0,
      fault('It does not run on pull_request, so it gates nothing. Add that under "on".'),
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
        "A draft's green skip would stand once it is ready. Add ready_for_review to the types of pull_request.",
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
        'A retargeted pull request would keep its old verdict. Add edited to the types of pull_request.',
      ),
    ],
    [
      ['paths', 'paths-ignore'].some((key) => child(on.pull_request, key)),
      warning(
        'A required check that a path filter skips stays pending. Remove the filter, and set "paths" in the config.',
      ),
    ],
    [
      'pull_request' in on && !runsOn('merge_group').some((each) => each.check === check),
      warning('A merge queue would wait for ever. Add merge_group under "on".'),
    ],
    [
      'push' in on && takesOtherBranches,
      fault(
        `On a pull request's branch, push posts a second, weaker check. Limit it with "branches: [${branch ?? 'main'}]".`,
      ),
    ],
    [
      skipsDefault('push'),
      warning(`push does not name the default branch. Add ${branch ?? ''} to its branches.`),
    ],
  ]);
}
