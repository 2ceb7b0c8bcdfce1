import type { Scorer } from '../schema/harness.js';
import { showValue } from '../schema/json/json.js';
import { showRegex } from '../text/regex-syntax.js';

/** Describes what a scorer checks. Reports need this because a passing check has no reason text. */
export function describeScorer(scorer: Scorer): string {
  switch (scorer.type) {
    case 'contains':
      return `says ${showValue(scorer.value)}`;
    case 'not_contains':
      return `does not say ${showValue(scorer.value)}`;
    case 'equals':
      return `replies exactly ${showValue(scorer.value)}`;
    case 'regex':
      return `replies to match ${showRegex(scorer.value)}`;
    case 'not_regex':
      return `says nothing that matches ${showRegex(scorer.value)}`;
    case 'json_schema':
      return 'replies with JSON that fits the schema';
    case 'tool_called':
    case 'tool_not_called': {
      const { type, name, tool, ...conditions } = scorer;
      return `${type === 'tool_called' ? 'calls' : 'does not call'} ${[tool, ...listed(conditions)].join(', ')}`;
    }
    case 'tool_sequence':
      return `calls ${scorer.exact ? 'only ' : ''}${scorer.tools.join(', then ') || 'nothing'}`;
    case 'state':
      return `leaves ${scorer.entity_type} ${scorer.id} with ${listed(scorer.matches).join(', ')}`;
    case 'state_unchanged':
      return `leaves ${scorer.entity_type ?? 'the world'} as it was`;
    case 'state_equals_replay':
      return `leaves the world as after ${scorer.actions.map(({ name }) => name).join(', ') || 'no call'}`;
    case 'budget': {
      const { type, name, ...limits } = scorer;
      return `stays within ${listed(limits).join(', ')}`;
    }
    case 'custom':
      return `satisfies ${scorer.module.file}#${scorer.module.export}`;
    case 'llm_judge':
      return scorer.criteria;
    case 'failure_rule':
      return `avoids: ${scorer.condition}`;
    case 'expected_outcome':
      return 'brings about the expected outcome';
  }
}

function listed(fields: object): string[] {
  return Object.entries(fields).map(([key, value]) => `${key} ${showValue(value)}`);
}
