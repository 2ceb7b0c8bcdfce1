import { child, valueAt } from '../../schema/json/json.js';
import { type Check, fault, holding, warning } from './check.js';
import { type Needs, PERMISSIONS } from '../workflow.js';
import { checkoutsIn, textAt, type Use } from './workflow-use.js';

export function checkStep({ workflow, job, step, earlier }: Use, { secrets }: Needs): Check[] {
  const action = textAt(step, 'uses');
  const checkouts = checkoutsIn(earlier);
  const granted = child(job, 'permissions') ?? child(workflow, 'permissions');
  const missing = Object.entries(PERMISSIONS)
    .filter(
      ([scope, level]) =>
        granted !== 'write-all' && ![level, 'write'].includes(textAt(granted, scope)),
    )
    .map((pair) => pair.join(': '));
  const onPlatform = ['api-key', 'platform-suite'].some((input) => valueAt(step, ['with', input]));
  const unpassed = (onPlatform ? [] : secrets).filter((name) =>
    [step, job, workflow].every((each) => valueAt(each, ['env', name]) === undefined),
  );
  return holding([
    [
      checkouts.length === 0 && (!onPlatform || action.startsWith('./')),
      fault('Put actions/checkout before the step.'),
    ],
    [
      checkouts.length > 0 && checkouts.every((each) => textAt(each, 'with', 'path')),
      fault(
        'The checkout is in a subfolder, where the config is not looked for. Remove its "path".',
      ),
    ],
    [
      [step, job].some((each) => Boolean(child(each, 'continue-on-error'))),
      fault('continue-on-error hides a blocked review. Remove it.'),
    ],
    [
      unpassed.length > 0,
      fault(
        `The step is not given ${unpassed.join(', ')}. Add each under its "env", as \${{ secrets.NAME }}.`,
      ),
    ],
    [
      missing.length > 0,
      warning(
        `It may not be able to fetch, comment or post its check. Add to "permissions": ${missing.join(', ')}.`,
      ),
    ],
  ]);
}
