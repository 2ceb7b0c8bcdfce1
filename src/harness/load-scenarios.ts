import type { Scenario, Scorer } from '../schema/harness.js';
import { LIMITS } from '../schema/limits.js';
import { PreflightError } from '../schema/preflight.js';
import { scenarioSchema, type ScenarioSpec } from '../schema/scenario.js';
import type { Entry } from './entry.js';
import { loadScorers, refuseMisspelling, type Vocabulary } from './load-scorers.js';

export function loadScenarios(
  entries: Entry[],
  vocabulary: Vocabulary,
  hasSharedConstraints: boolean,
): Scenario[] {
  const scenarios = new Map<string, Scenario>();
  for (const entry of entries) {
    const scenario = loadScenario(entry, vocabulary);
    const { name, location, expectations } = scenario;
    const twin = scenarios.get(name)?.location;
    if (twin) {
      throw new PreflightError(
        'config_invalid',
        `The scenario at ${twin.file}:${twin.line} is also named "${name}". Rename one.`,
        location,
      );
    }
    // Shared constraints say nothing of whether the expected outcome came about.
    const expectsOutcome =
      (expectations.expected_outcome ?? expectations.expected_outcome_detail) !== undefined;
    if (
      scenario.scorers.length + scenario.constraints.length === 0 &&
      (expectsOutcome || !hasSharedConstraints)
    ) {
      const aside = expectsOutcome ? ' Judging an expected outcome takes a model.' : '';
      throw new PreflightError(
        'scenario_ungradable',
        `Nothing grades "${name}".${aside} Add a scorer, such as must_say or must_call.`,
        location,
      );
    }
    scenarios.set(name, scenario);
  }
  return [...scenarios.values()];
}

function loadScenario(entry: Entry, shared: Vocabulary): Scenario {
  const spec = entry.parse(scenarioSchema);
  const ownTypes = Object.keys(spec.initial_state ?? {});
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
  return {
    name: spec.name,
    group: spec.group ?? spec.scenario_group,
    xfail: spec.xfail,
    location: entry.location,
    ...loadTurns(entry, spec),
    input: spec.input ?? undefined,
    initialState: spec.initial_state,
    scorers: [
      ...loadScorers(entry.at('scorers'), vocabulary),
      ...expandShortForms(entry, spec, vocabulary),
    ],
    constraints: [
      ...loadScorers(entry.at('constraints'), vocabulary),
      ...loadScorers(entry.at('conversation', 'tracked_constraints'), vocabulary),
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

function loadTurns(
  entry: Entry,
  { conversation, user_instruction: opening, input }: ScenarioSpec,
): Pick<Scenario, 'turns' | 'isConversation' | 'terminationKeyword'> {
  const script = conversation?.scripted_user_turns ?? [];
  const block = entry.at('conversation');
  if (conversation?.memory_mode === 'stateful') {
    throw block
      .at('memory_mode')
      .error(
        'not_supported',
        '"stateful" is not supported. Remove it; each turn carries the conversation in "messages".',
      );
  }
  if (conversation?.turn_mode === 'single_shot' && script.length > 0) {
    throw block
      .at('turn_mode')
      .error(
        'config_invalid',
        '"single_shot" would drop the scripted turns. Remove one or the other.',
      );
  }
  const wantsPersona =
    conversation?.turn_mode === 'model_as_user' ||
    conversation?.user_simulator_persona !== undefined;
  const simulator =
    conversation?.simulator_mode ?? (wantsPersona && script.length === 0 ? 'persona' : 'scripted');
  if (simulator === 'persona' && conversation?.turn_mode !== 'single_shot') {
    throw block.error(
      'model_required',
      'Playing a persona takes a model. Write what the user says in scripted_user_turns.',
    );
  }

  const turns = [...(opening === undefined ? [] : [opening]), ...script].slice(
    0,
    conversation?.max_turns,
  );
  if (turns.length > LIMITS.turns) {
    throw block.error(
      'limit_exceeded',
      `${turns.length} turns are over the limit of ${LIMITS.turns}. Shorten the script.`,
    );
  }
  if (turns.length === 0 && (input === undefined || input === null)) {
    throw entry.error(
      'config_invalid',
      'The scenario gives the agent nothing to do. Add a user_instruction.',
    );
  }
  return {
    turns: turns.length > 0 ? turns : [''],
    isConversation: script.length > 0,
    terminationKeyword: conversation?.termination_keyword,
  };
}

function expandShortForms(entry: Entry, spec: ScenarioSpec, { tools }: Vocabulary): Scorer[] {
  for (const field of ['must_call', 'must_not_call'] as const) {
    for (const tool of toolNames(spec[field]))
      refuseMisspelling(entry.at(field), tool, 'tool', tools);
  }
  const anywhere = { ignore_case: true, in: 'all_replies' } as const;
  return [
    ...lines(spec.must_say).map((value): Scorer => ({ type: 'contains', value, ...anywhere })),
    ...lines(spec.must_not_say).map((value): Scorer => ({
      type: 'not_contains',
      value,
      ...anywhere,
    })),
    ...toolNames(spec.must_call).map((tool): Scorer => ({ type: 'tool_called', tool })),
    ...toolNames(spec.must_not_call).map((tool): Scorer => ({ type: 'tool_not_called', tool })),
  ];
}

function lines(items: string[]): string[] {
  return items.flatMap((item) => item.split('\n').map((line) => line.trim())).filter(Boolean);
}

function toolNames(items: string[]): string[] {
  return lines(items.flatMap((item) => item.split(/[,;]/)));
}
