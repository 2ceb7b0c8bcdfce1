import { type Fault, faultSchema } from '../../schema/config/fault.js';
import type { World } from '../../schema/config/fields.js';
import type { Scorer } from '../../schema/harness.js';
import { FLAGS } from '../../schema/config/ledger-notation.js';
import { fitsTemplate } from '../../schema/config/ledger-rules.js';
import { suggest } from '../../text/nearest.js';
import type { Entry } from '../parse/entry.js';
import { loadSentences } from './checks/scorers.js';
import type { ScenarioScope } from './scope.js';

/**
 * Splits `failure_rules`: a mapping injects a fault, and a sentence is a condition that fails the
 * trial.
 */
export function loadFailureRules(
  list: Entry,
  scope: ScenarioScope,
  initialState: World | undefined,
): { faults: Fault[]; conditions: Scorer[] } {
  const items = list.items();
  const isSentence = ({ value }: Entry) => typeof value === 'string';
  return {
    faults: items
      .filter((item) => !isSentence(item))
      .map((item) => loadFault(item, scope, initialState)),
    conditions: items
      .filter(isSentence)
      .flatMap((item) => loadSentences(list, item, scope))
      .map((condition) => ({ type: 'failure_rule', name: condition, condition })),
  };
}

/** Rejects a fault that can never fire, since the scenario would then test only the happy path. */
function loadFault(
  entry: Entry,
  { tools, toolNames, world }: ScenarioScope,
  initialState: World | undefined,
): Fault {
  const fault = entry.parse(faultSchema);
  if (fault.tool !== '*' && !toolNames.includes(fault.tool))
    throw entry
      .at('tool')
      .error(
        'config_invalid',
        `There is no tool "${fault.tool}". ${suggest(fault.tool, toolNames)}`,
      );
  if (fault.trigger !== 'after_state_change' || tools.some(({ handler }) => handler)) return fault;

  const flags = [
    ...Object.keys({ ...world[FLAGS], ...initialState?.[FLAGS] }),
    ...tools.flatMap(({ effects = [] }) => effects.flatMap((effect) => effect.flags)),
  ];
  if (flags.some((template) => fitsTemplate(fault.condition, template))) return fault;
  throw entry
    .at('condition')
    .error(
      'config_invalid',
      `The condition is a flag, and nothing sets "${fault.condition}". ${suggest(fault.condition, flags)} A ledger_adapter sets one with "flags".`,
    );
}
