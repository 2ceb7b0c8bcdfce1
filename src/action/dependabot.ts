import type { Environment } from '../agent/environment.js';
import type { ReviewRequest } from '../schema/request.js';
import { neededVariables, unmetNeed } from '../trial/needs.js';
import type { Job } from './job.js';
import type { Skip } from './outcome.js';
import { skip } from './skips.js';

/** Base's recipe has to want the secret too, or head could earn a skip by asking for one. */
export function dependabotSkip(
  { event }: Job,
  { base, head }: ReviewRequest,
  env: Environment,
): Skip | undefined {
  if (!event.byDependabot || ![base ?? head, head].every((side) => unmetNeed(side, env)))
    return undefined;
  return skip(
    'dependabot',
    `Dependabot's runs see only Dependabot secrets, and the review needs ${neededVariables(head).join(', ')}. Add what is missing under the repository's Dependabot secrets to check them.`,
  );
}
