import type { Scorer } from '../schema/harness.js';
import { showValue } from '../schema/json.js';

/** What a scorer asks for, since one that passes gives no reason. */
export function describeScorer(scorer: Scorer): string {
  switch (scorer.type) {
    case 'llm_judge':
      return scorer.criteria;
    case 'failure_rule':
      return scorer.condition;
    case 'custom':
      return `${scorer.module.file}#${scorer.module.export}`;
    case 'state_equals_replay':
      return `the world as after: ${scorer.actions.map(({ name }) => name).join(', ') || 'no call'}`;
    case 'contains':
    case 'not_contains':
    case 'equals':
    case 'regex':
      return showValue(scorer.value);
    default: {
      const { type, name, ...fields } = scorer;
      return Object.entries<unknown>(fields)
        .map(([key, value]) => (typeof value === 'string' ? value : `${key} ${showValue(value)}`))
        .join(', ');
    }
  }
}
