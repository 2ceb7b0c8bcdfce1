import { PreflightError } from '../schema/preflight.js';
import type { Outcome } from './outcome.js';

/** The usual advice on a missing secret is to pass it to the step, which cannot help a fork. */
export function withForkAdvice(outcome: Outcome): Outcome {
  if (outcome.kind !== 'failure' || !(outcome.error instanceof PreflightError)) return outcome;
  const { code, message } = outcome.error;
  if (code !== 'required_env_missing' && !message.includes('"api-key" is empty')) return outcome;
  const [whatIsMissing = ''] = message.split(/(?<=\.) /);
  const error = new PreflightError(
    code,
    `${whatIsMissing} GitHub gives a pull request from a fork no secrets. To check it, push its branch to this repository.`,
  );
  return { ...outcome, error };
}
