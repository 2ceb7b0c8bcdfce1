import type { Scenario } from '../../schema/harness.js';
import { LIMITS } from '../../schema/limits.js';
import type { Models } from '../../schema/config/model.js';
import type { ScenarioSpec } from '../../schema/config/scenario.js';
import type { Entry } from '../parse/entry.js';
import { requireModel } from './models.js';

const DEFAULT_PERSONA_TURNS = 10;

export function loadConversation(
  entry: Entry,
  spec: ScenarioSpec,
  models: Models,
): Pick<Scenario, 'turns' | 'persona' | 'isConversation' | 'isStateful' | 'terminationKeyword'> {
  const { conversation, user_instruction: opening, input } = spec;
  const script = conversation?.scripted_user_turns ?? [];
  const block = entry.at('conversation');
  if (conversation?.turn_mode === 'single_shot' && script.length > 0) {
    throw block
      .at('turn_mode')
      .error(
        'config_invalid',
        '"single_shot" would drop the scripted turns. Remove one or the other.',
      );
  }
  const persona = loadPersona(block, spec, models);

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
  if (turns.length === 0 && !persona && (input === undefined || input === null)) {
    throw entry.error(
      'config_invalid',
      'The scenario gives the agent nothing to do. Add a user_instruction.',
    );
  }
  return {
    turns: turns.length > 0 || persona ? turns : [''],
    persona,
    isConversation: script.length > 0 || persona !== undefined,
    isStateful: conversation?.memory_mode === 'stateful',
    terminationKeyword: conversation?.termination_keyword,
  };
}

function loadPersona(
  block: Entry,
  { conversation, user_goal: goal }: ScenarioSpec,
  models: Models,
): Scenario['persona'] {
  if (!conversation || conversation.turn_mode === 'single_shot') return undefined;
  const { user_simulator_persona: description, scripted_user_turns: script } = conversation;
  const isImplied =
    description !== undefined ||
    (conversation.turn_mode === 'model_as_user' && script.length === 0);
  if ((conversation.simulator_mode ?? (isImplied ? 'persona' : 'scripted')) === 'scripted')
    return undefined;

  requireModel(
    block,
    models,
    'user',
    'Playing a persona',
    'write what the user says in scripted_user_turns',
  );
  if ((description ?? goal) === undefined) {
    throw block.error(
      'config_invalid',
      'The simulated user has no persona or goal. Add user_simulator_persona, or a user_goal to the scenario.',
    );
  }
  return { description, maxTurns: conversation.max_turns ?? DEFAULT_PERSONA_TURNS };
}
