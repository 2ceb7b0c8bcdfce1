import { type Environment, missingVariables } from '../agent/environment.js';
import { missingKey } from '../model/door.js';
import { keyVariables } from '../schema/model.js';
import type { ReviewRequest, Side } from '../schema/request.js';
import type { Job } from './job.js';
import type { Skip } from './outcome.js';
import { skip } from './skips.js';

/** Base's recipe has to want the secret too, or head could earn a skip by asking for one. */
export function dependabotSkip(
  { event }: Job,
  { base, head }: ReviewRequest,
  env: Environment,
): Skip | undefined {
  const lacksSecret = ({ recipe, harness }: Side) =>
    (missingVariables(recipe, env) ?? missingKey(harness.models, env)) !== undefined;
  if (!event.byDependabot || ![base ?? head, head].every(lacksSecret)) return undefined;
  const needed = new Set([...head.recipe.required_env, ...keyVariables(head.harness.models)]);
  return skip(
    'dependabot',
    `Dependabot's runs see only Dependabot secrets, and the review needs ${[...needed].join(', ')}. Add what is missing under the repository's Dependabot secrets to check them.`,
  );
}
