import {
  cliEnvironment,
  type Environment,
  passedVariables,
  withoutCredentials,
} from '../../agent/environment.js';
import { keyVariables } from '../../schema/config/model.js';
import type { ReviewRequest } from '../../schema/request.js';
import { dotenv } from '../dotenv.js';

/**
 * The environment for a local review. From `.env` it takes only the variables that the agent and
 * the models are given, since the rest may point at production.
 */
export function environmentFor({ base, head, proposed }: ReviewRequest): Environment {
  const available = withoutCredentials(dotenv);
  const wanted = [base ?? head, head, proposed].flatMap(({ recipe, harness }) => {
    const named = { ...recipe, pass_env: [...recipe.pass_env, ...keyVariables(harness.models)] };
    return Object.values(passedVariables(named, available)).flat();
  });
  return { ...Object.fromEntries(wanted), ...cliEnvironment() };
}
