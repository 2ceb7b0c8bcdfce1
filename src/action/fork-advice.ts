import type { Environment } from '../agent/environment.js';
import { keyVariables } from '../schema/config/model.js';
import { PreflightError } from '../schema/preflight.js';
import type { ReviewRequest } from '../schema/request.js';

/** The usual advice for a missing secret is to pass it to the step, which cannot help a fork. */
export const FORK_ADVICE =
  'GitHub gives no secrets to a pull request from a fork. To review it, push its branch to this repository.';

/** Rewords a `required_env_missing` error for a fork. Any other error is returned unchanged. */
export function withForkAdvice(
  error: unknown,
  { head, proposed }: ReviewRequest,
  env: Environment,
): unknown {
  if (!(error instanceof PreflightError) || error.code !== 'required_env_missing') return error;
  const needed = [head, proposed].flatMap(({ recipe, harness }) => [
    ...recipe.required_env.filter((name) => !recipe.env[name]),
    ...keyVariables(harness.models),
  ]);
  const missing = [...new Set(needed)].filter((name) => !env[name]?.trim());
  if (missing.length === 0) return error;
  return new PreflightError(
    error.code,
    `Required variables are empty or unset: ${missing.join(', ')}. ${FORK_ADVICE}`,
  );
}
