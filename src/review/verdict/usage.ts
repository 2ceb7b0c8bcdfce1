import { noModelTokens, type Review } from '../../schema/review.js';
import type { Results } from '../plan/plan.js';
import type { CaseRecord } from '../plan/record.js';

export function usageOf(
  { trials, modelTokens = noModelTokens(), elapsedMs }: Results,
  records: CaseRecord[],
): Review['usage'] {
  const agent = { base: 0, head: 0 };
  let run = 0;
  for (const result of trials.values()) {
    if (!('trace' in result)) continue;
    agent[result.spec.side] += result.trace.tokens;
    run++;
  }
  const byRole = { agent, ...structuredClone(modelTokens) };
  const sides = new Set(records.flatMap(({ base, head, preview }) => [base, head, preview]));
  return {
    trials_run: run,
    trials_reused: [...sides].reduce((total, { stored }) => total + stored.length, 0),
    tokens: Object.values(byRole).reduce((total, { base, head }) => total + base + head, 0),
    tokens_by_role: byRole,
    duration_ms: Math.round(elapsedMs),
  };
}
