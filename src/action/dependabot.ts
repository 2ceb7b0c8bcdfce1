import type { Environment } from '../agent/environment.js';
import type { ReviewRequest } from '../schema/request.js';
import { neededVariables, missingVariableMessage } from '../trial/needs.js';
import type { Job } from './job.js';
import type { Skip } from './outcome.js';
import { skip } from './skips.js';

/**
 * Skips a Dependabot run that lacks a required secret. Base must lack one too; otherwise a pull
 * request could get itself skipped by requiring a new secret.
 */
export function dependabotSkip(
  { event }: Job,
  { base, head }: ReviewRequest,
  env: Environment,
): Skip | undefined {
  if (
    !event.byDependabot ||
    ![base ?? head, head].every((side) => missingVariableMessage(side, env))
  )
    return undefined;
  return skip(
    'dependabot',
    `Dependabot's runs see only Dependabot secrets, and the review needs ${neededVariables(head).join(', ')}. To review them, add the missing values to the repository's Dependabot secrets.`,
  );
}
