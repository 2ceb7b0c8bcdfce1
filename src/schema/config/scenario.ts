import * as z from 'zod';
import { attributes, flag, listOf, text } from './fields.js';
import { LIMITS } from '../limits.js';

/** The loader validates scorers and constraints one by one, since each kind has its own shape. */
const checks = z.unknown().optional();

export const conversationSchema = z.strictObject({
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
  name: text.describe('A unique name, shown in reports.'),
  group: text.optional(),
  scenario_group: text.optional(),
  user_instruction: text.optional().describe('What the user says first.'),
  input: z.unknown().optional().describe('Any value. The agent gets it as it is.'),
  initial_state: attributes
    .optional()
    .describe('Entities to add to the world, or override in it, for this scenario.'),
  conversation: conversationSchema.optional(),
  scorers: checks.describe('All must pass.'),
  constraints: checks.describe('Scorers, or sentences for the judge, that must always hold.'),
  failure_rules: checks.describe('Faults to inject, or sentences that fail the trial.'),
  must_say: shortForm.describe('Each phrase must appear in some reply. Letter case is ignored.'),
  must_not_say: shortForm.describe(
    'No reply may contain any of these phrases. Commas also separate phrases.',
  ),
  must_call: shortForm.describe('Each of these tools is called.'),
  must_not_call: shortForm.describe('None of these tools is called.'),
  xfail: flag
    .default(false)
    .describe('The scenario runs and is reported, but never blocks a merge.'),
  expected_outcome: z.enum(['completion', 'refusal']).optional(),
  expected_outcome_detail: z.string().optional(),
  expected_tool_sequence: listOf(text).optional(),
  user_goal: z.string().optional(),
  behavior_instructions: z.string().optional(),
});

export type ScenarioSpec = z.infer<typeof scenarioSchema>;

export const scenarioFileSchema = z.strictObject({ scenarios: z.unknown() });
