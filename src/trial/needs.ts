import { type Environment, missingVariables } from '../agent/environment.js';
import { missingKey } from '../model/client.js';
import { keyVariables } from '../schema/config/model.js';
import type { Side } from '../schema/request.js';

type Needy = Pick<Side, 'recipe' | 'harness'>;

/** What a side's trials need from the environment: the agent's variables, and the models' keys. */
export function neededVariables({ recipe, harness }: Needy): string[] {
  const names = new Set([...recipe.required_env, ...keyVariables(harness.models)]);
  return [...names].filter((name) => !recipe.env[name]);
}

/** Which of them `env` lacks, if any, and what to do. */
export function unmetNeed({ recipe, harness }: Needy, env: Environment): string | undefined {
  return missingVariables(recipe, env) ?? missingKey(harness.models, env);
}
