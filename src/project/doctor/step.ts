import { child, valueAt } from '../../schema/json/json.js';
import { type Check, fault, applicableChecks, warning } from './check.js';
import { type WorkflowRequirements, PERMISSIONS } from '../workflow.js';
import { checkoutsIn, textAt, type ActionStep } from './workflow-use.js';

/** Checks the step's checkout, secrets and permissions, and that a failure fails the job. */
export function checkStep(
  { workflow, job, step, earlier }: ActionStep,
  { secrets }: WorkflowRequirements,
): Check[] {
  const action = textAt(step, 'uses');
  const checkouts = checkoutsIn(earlier);
  const granted = child(job, 'permissions') ?? child(workflow, 'permissions');
  const missing = Object.entries(PERMISSIONS)
    .filter(
      ([scope, level]) =>
        granted !== 'write-all' && ![level, 'write'].includes(textAt(granted, scope)),
    )
    .map((pair) => pair.join(': '));
  const onPlatform = ['api-key', 'base-url', 'platform-suite'].some(
    (input) => valueAt(step, ['with', input]) && !/^false$/i.test(textAt(step, 'with', input)),
  );
  const unpassed = (onPlatform ? [] : secrets).filter((name) =>
    [step, job, workflow].every((each) => valueAt(each, ['env', name]) === undefined),
  );
  return applicableChecks([
    [
      checkouts.length === 0 && (!onPlatform || action.startsWith('./')),
      fault('Put actions/checkout before the Dystopic step.'),
    ],
    [
      checkouts.length > 0 && checkouts.every((each) => textAt(each, 'with', 'path')),
      fault(
        'The repository is checked out into a subfolder, where the Action does not look for the config. Remove "path" from the checkout step.',
      ),
    ],
    [
      [step, job].some((each) => Boolean(child(each, 'continue-on-error'))),
      fault('continue-on-error hides a blocked review. Remove it.'),
    ],
    [
      unpassed.length > 0,
      fault(
        `The Dystopic step is not given ${unpassed.join(', ')}. Add each under its "env", as \${{ secrets.NAME }}.`,
      ),
    ],
    [
      missing.length > 0,
      warning(
        `The job may lack permission to fetch commits, comment or post its check. Add to "permissions": ${missing.join(', ')}.`,
      ),
    ],
  ]);
}
