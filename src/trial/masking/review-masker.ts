import { namedBy } from '../../agent/environment.js';
import type { Machine } from '../../agent/start.js';
import { keyVariables } from '../../schema/config/model.js';
import type { ReviewRequest } from '../../schema/request.js';
import { isOrdinaryVariable } from './harmless.js';
import { Masker } from './masker.js';
import { looksLikeToken } from './secrets.js';

/**
 * Builds the masker for a review. `credentials` are masked in addition to the machine's
 * environment.
 */
export function maskerFor(
  { base, head, proposed, cases }: ReviewRequest,
  { env, scratch }: Machine,
  credentials: string[],
): Masker {
  const sides = [head, proposed, ...(base ? [base] : [])];
  const keys = sides
    .flatMap(({ harness }) => keyVariables(harness.models))
    .flatMap((name) => env[name] ?? []);
  // A token in agent.required_env or agent.pass_env is masked even if a committed fixture holds it
  // too.
  const named = sides.map(({ recipe }) => namedBy(recipe));
  const tokens = Object.entries(env)
    .filter(([name]) => !isOrdinaryVariable(name) && named.some((isNamed) => isNamed(name)))
    .map(([, value]) => value)
    .filter(looksLikeToken);
  const committed = [
    cases.map(({ scenario }) => scenario),
    head.harness.world,
    sides.map(({ recipe, harness: { tools, constraints, models } }) => [
      recipe,
      tools,
      constraints,
      models,
    ]),
  ];
  return new Masker({
    env,
    credentials: [...credentials, ...keys, ...tokens],
    committedText: () => wordsIn(committed).join('\n'),
    scratchRoot: scratch.root,
  });
}

/** Every key, string and number in plain data. */
function wordsIn(value: unknown, found: string[] = []): string[] {
  if (typeof value !== 'object' || value === null) found.push(String(value));
  else if (Array.isArray(value)) for (const item of value) wordsIn(item, found);
  else for (const pair of Object.entries(value)) wordsIn(pair, found);
  return found;
}
