import { expectsOutcome, type Scenario } from '../../schema/harness.js';
import { scenarioSchema, type ScenarioSpec } from '../../schema/config/scenario.js';
import { isRecord } from '../../schema/json/json.js';
import { memo } from '../../schema/memo.js';
import { onlyForbids } from './checks/constant-checks.js';
import type { Entry } from '../parse/entry.js';
import { loadConversation } from './conversation.js';
import { loadFailureRules } from './failure-rules.js';
import { loadConstraints, loadScenarioScorers } from './checks/scorers.js';
import { loadWorld } from './world.js';
import { expandShortForms } from './checks/short-forms.js';
import { refuseMisspelling, type ScenarioScope } from './scope.js';

export function loadScenarios(
  entries: Entry[],
  scope: ScenarioScope,
  hasSharedConstraints: boolean,
): Scenario[] {
  const scenarios = new Map<string, Scenario>();
  for (const entry of entries) {
    const scenario = loadScenario(entry, scope);
    const { name } = scenario;
    const duplicate = scenarios.get(name)?.location;
    if (duplicate) {
      throw entry.error(
        'config_invalid',
        `The scenario at ${duplicate.file}:${duplicate.line} is also named "${name}". Rename one.`,
      );
    }
    // Suite-wide constraints can grade a scenario, but not one that states an expected outcome.
    if (
      !scope.models.judge &&
      scope.checkErrors.length === 0 &&
      scenario.scorers.length + scenario.constraints.length === 0 &&
      (expectsOutcome(scenario) || !hasSharedConstraints)
    ) {
      const aside = expectsOutcome(scenario) ? ' Judging an expected outcome needs a model.' : '';
      throw entry.error(
        'scenario_ungradable',
        `Nothing grades "${name}".${aside} Add a scorer, such as must_say or must_call, or set "model" for a judge.`,
      );
    }
    if (!scope.models.judge && wantsUncheckedCompletion(scenario))
      scope.checkErrors.push(
        entry.error(
          'scenario_ungradable',
          `Nothing checks that "${name}" is completed, so an agent that does nothing would pass. Add a scorer, such as must_say or must_call, or set "model" for a judge.`,
        ),
      );
    scenarios.set(name, scenario);
  }
  return [...scenarios.values()];
}

function wantsUncheckedCompletion({ expectations, scorers, constraints }: Scenario): boolean {
  return (
    expectations.expected_outcome === 'completion' &&
    [...scorers, ...constraints].every(onlyForbids)
  );
}

/** Base and head share a file that is the same in both, so each scenario in it is validated once. */
const validated = new WeakMap<object, ScenarioSpec>();

function specOf(entry: Entry): ScenarioSpec {
  const validate = () => entry.parse(scenarioSchema);
  return isRecord(entry.value) ? memo(validated, entry.value, validate) : validate();
}

function loadScenario(entry: Entry, shared: ScenarioScope): Scenario {
  const spec = specOf(entry);
  const state = spec.initial_state && loadWorld(entry.at('initial_state'), shared.ledger);
  const ownTypes = Object.keys(state ?? {});
  for (const type of ownTypes)
    refuseMisspelling(entry.at('initial_state', type), type, 'entity type', shared.entityTypes);
  const conversation = loadConversation(entry, spec, shared.models);
  const scope = {
    ...shared,
    entityTypes: [...shared.entityTypes, ...ownTypes],
    mostTurns: conversation.persona?.maxTurns ?? conversation.turns.length,
  };
  const {
    expected_outcome,
    expected_outcome_detail,
    expected_tool_sequence,
    user_goal,
    behavior_instructions,
  } = spec;
  const listed = loadScenarioScorers(entry.at('scorers'), scope);
  const rules = loadFailureRules(entry.at('failure_rules'), scope, state);
  return {
    name: spec.name,
    group: spec.group ?? spec.scenario_group,
    xfail: spec.xfail,
    location: entry.location,
    ...conversation,
    input: spec.input ?? undefined,
    initialState: state,
    faults: rules.faults,
    scorers: [...listed.scorers, ...expandShortForms(entry, spec, scope), ...rules.conditions],
    constraints: [
      ...loadConstraints(entry.at('constraints'), scope),
      ...loadConstraints(entry.at('conversation', 'tracked_constraints'), scope),
      ...listed.constraints,
    ],
    expectations: {
      expected_outcome,
      expected_outcome_detail,
      expected_tool_sequence,
      user_goal,
      behavior_instructions,
    },
  };
}
