import { readFileSync, statSync } from 'node:fs';
import {
  cliEnvironment,
  type Environment,
  passedVariables,
  withoutCredentials,
} from '../agent/environment.js';
import { keyVariables } from '../schema/model.js';
import type { ReviewRequest } from '../schema/request.js';

let loaded: Environment = {};

/** Reads `.env` in the current folder. Our own settings apply at once; the shell's win. */
export async function loadDotenv(): Promise<void> {
  // Some people give that name to a virtual environment.
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  loaded = (await import('dotenv')).parse(new TextDecoder().decode(readFileSync('.env')));
  for (const [name, value] of Object.entries(loaded))
    if (name.startsWith('DYSTOPIC_')) process.env[name] ||= value;
}

/** Takes from `.env` only what agents and models are given, since the rest may point at production. */
export function environmentFor({ base, head, proposed }: ReviewRequest): Environment {
  const available = withoutCredentials(loaded);
  const wanted = [base ?? head, head, proposed].flatMap(({ recipe, harness }) => {
    const named = { ...recipe, pass_env: [...recipe.pass_env, ...keyVariables(harness.models)] };
    return Object.values(passedVariables(named, available)).flat();
  });
  return { ...Object.fromEntries(wanted), ...cliEnvironment() };
}
