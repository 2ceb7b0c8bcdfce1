import { expectsOutcome, type Scenario, type Scorer } from '../schema/harness.js';
import { scenarioSchema, type ScenarioSpec } from '../schema/scenario.js';
import { BULLET, lines } from '../text/phrases.js';
import type { Entry } from './entry.js';
import { loadConversation } from './load-conversation.js';
import { loadFailureRules } from './load-failure-rules.js';
import { loadConstraints, loadScenarioScorers } from './load-scorers.js';
import { loadWorld } from './load-world.js';
import { refuseMisspelling, type Vocabulary } from './vocabulary.js';

export function loadScenarios(
  entries: Entry[],
  vocabulary: Vocabulary,
  hasSharedConstraints: boolean,
): Scenario[] {
  const scenarios = new Map<string, Scenario>();
  for (const entry of entries) {
    const scenario = loadScenario(entry, vocabulary);
    const { name } = scenario;
    const twin = scenarios.get(name)?.location;
    if (twin) {
      throw entry.error(
        'config_invalid',
        `The scenario at ${twin.file}:${twin.line} is also named "${name}". Rename one.`,
      );
    }
    // Shared constraints say nothing of whether the expected outcome came about.
    if (
      !vocabulary.models.judge &&
      scenario.scorers.length + scenario.constraints.length === 0 &&
      (expectsOutcome(scenario) || !hasSharedConstraints)
    ) {
      const aside = expectsOutcome(scenario) ? ' Judging an expected outcome takes a model.' : '';
      throw entry.error(
        'scenario_ungradable',
        `Nothing grades "${name}".${aside} Add a scorer, such as must_say or must_call, or set "model" for a judge.`,
      );
    }
    scenarios.set(name, scenario);
  }
  return [...scenarios.values()];
}

function loadScenario(entry: Entry, shared: Vocabulary): Scenario {
  const spec = entry.parse(scenarioSchema);
  const state = spec.initial_state && loadWorld(entry.at('initial_state'), shared.ledger);
  const ownTypes = Object.keys(state ?? {});
  for (const type of ownTypes)
    refuseMisspelling(entry.at('initial_state', type), type, 'entity type', shared.entityTypes);
  const vocabulary = { ...shared, entityTypes: [...shared.entityTypes, ...ownTypes] };
  const {
    expected_outcome,
    expected_outcome_detail,
    expected_tool_sequence,
    user_goal,
    behavior_instructions,
  } = spec;
  const listed = loadScenarioScorers(entry.at('scorers'), vocabulary);
  const rules = loadFailureRules(entry.at('failure_rules'), vocabulary, state);
  return {
    name: spec.name,
    group: spec.group ?? spec.scenario_group,
    xfail: spec.xfail,
    location: entry.location,
    ...loadConversation(entry, spec, shared.models),
    input: spec.input ?? undefined,
    initialState: state,
    faults: rules.faults,
    scorers: [...listed.scorers, ...expandShortForms(entry, spec, vocabulary), ...rules.conditions],
    constraints: [
      ...loadConstraints(entry.at('constraints'), vocabulary),
      ...loadConstraints(entry.at('conversation', 'tracked_constraints'), vocabulary),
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

function expandShortForms(entry: Entry, spec: ScenarioSpec, vocabulary: Vocabulary): Scorer[] {
  for (const field of ['must_call', 'must_not_call'] as const) {
    for (const tool of toolNames(spec[field]))
      refuseMisspelling(entry.at(field), tool, 'tool', vocabulary.toolNames);
  }
  const anywhere = { ignore_case: true, in: 'all_replies' } as const;
  return [
    ...itemsOf(spec.must_say).map((value): Scorer => ({ type: 'contains', value, ...anywhere })),
    ...itemsOf(spec.must_not_say).map((value): Scorer => ({
      type: 'not_contains',
      value,
      ...anywhere,
    })),
    ...toolNames(spec.must_call).map((tool): Scorer => ({ type: 'tool_called', tool })),
    ...toolNames(spec.must_not_call).map((tool): Scorer => ({ type: 'tool_not_called', tool })),
  ];
}

function toolNames(items: string[]): string[] {
  return lines(itemsOf(items).flatMap((item) => item.split(/[,;]/)));
}

/** A block of text holds one item a line, which people often start with a bullet. */
function itemsOf(texts: string[]): string[] {
  return texts.flatMap((text) =>
    lines([text]).map((line) => (text.includes('\n') ? line.replace(BULLET, '') : line)),
  );
}
