import * as z from 'zod';
import { attributes, flag, listOf, text } from './fields.js';
import { LIMITS } from './limits.js';

/** Scorers and constraints are read one by one, since their shape depends on their kind. */
const checks = z.unknown().optional();

const conversationSchema = z.strictObject({
  turn_mode: z.enum(['single_shot', 'model_as_user']).optional(),
  simulator_mode: z.enum(['persona', 'scripted']).optional(),
  memory_mode: z.enum(['replay', 'stateful']).optional(),
  max_turns: z.int().min(1).max(LIMITS.turns).optional(),
  user_simulator_persona: text.optional(),
  scripted_user_turns: listOf(text).default([]),
  tracked_constraints: checks,
  termination_keyword: text.optional(),
});

const shortForm = listOf(text).default([]);

export const scenarioSchema = z.strictObject({
  name: text,
  group: text.optional(),
  scenario_group: text.optional(),
  user_instruction: text.optional(),
  input: z.unknown().optional(),
  initial_state: attributes.optional(),
  conversation: conversationSchema.optional(),
  scorers: checks,
  constraints: checks,
  failure_rules: checks,
  must_say: shortForm,
  must_not_say: shortForm,
  must_call: shortForm,
  must_not_call: shortForm,
  xfail: flag.default(false),
  expected_outcome: z.enum(['completion', 'refusal']).optional(),
  expected_outcome_detail: z.string().optional(),
  expected_tool_sequence: listOf(text).optional(),
  user_goal: z.string().optional(),
  behavior_instructions: z.string().optional(),
});

export type ScenarioSpec = z.infer<typeof scenarioSchema>;

export const scenarioFileSchema = z.strictObject({ scenarios: z.unknown() });
