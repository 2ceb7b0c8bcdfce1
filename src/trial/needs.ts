import { type Environment, missingVariables } from '../agent/environment.js';
import { missingKey } from '../model/client.js';
import { keyVariables } from '../schema/config/model.js';
import type { Side } from '../schema/request.js';

type SideConfig = Pick<Side, 'recipe' | 'harness'>;

/** What a side's trials need from the environment: the agent's variables, and the models' keys. */
export function neededVariables({ recipe, harness }: SideConfig): string[] {
  const names = new Set([...recipe.required_env, ...keyVariables(harness.models)]);
  return [...names].filter((name) => !recipe.env[name]);
}

/** Returns an error message if `env` lacks one of those variables. */
export function missingVariableMessage(
  { recipe, harness }: SideConfig,
  env: Environment,
): string | undefined {
  return missingVariables(recipe, env) ?? missingKey(harness.models, env);
}
