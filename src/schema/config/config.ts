import * as z from 'zod';
import { flag, hasOneOf, listOf, seconds, text } from './fields.js';

export const SEVERITIES = ['critical', 'warning', 'nit'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** In a run_command, this prefix stands for the root of the side's checkout. */
export const HOSTED_CHECKOUT = '/home/user/agent';

const variableName = z
  .string()
  .regex(
    /^(?=.)[^\s=*]*(\*[^\s=*]*)?$/,
    'must be the name of a variable, with no value and at most one "*"',
  );

const recipeSchema = z
  .strictObject({
    name: text.optional(),
    entrypoint_file: text
      .optional()
      .describe('A JS, TS or Python file that exports the entrypoint.'),
    entrypoint: text.default('run'),
    run_command: text.optional().describe('A shell command, instead of an entrypoint.'),
    setup: text.optional().describe('Runs once per side, in a clean checkout.'),
    python: text.optional(),
    env: z.record(z.string(), z.string()).default({}),
    required_env: listOf(variableName)
      .default([])
      .describe('Environment variables for the agent. The review stops if one is empty.'),
    pass_env: listOf(variableName)
      .default([])
      .describe('Environment variables for the agent, passed only if they are set.'),
    isolate: flag.default(false).describe('A new process for each trial.'),
  })
  .refine(...hasOneOf('entrypoint_file', 'run_command'));
/** The config's `agent` block: how to set up and start the agent. */
export type Recipe = z.infer<typeof recipeSchema>;

export const gateSchema = z.strictObject({
  block_on_regression: flag
    .default(false)
    .describe('Block when a scenario passes on base and keeps failing on head.'),
  block_on_constraint: flag
    .default(false)
    .describe('Block when head breaks a constraint that base keeps.'),
  block_on_reviewer_severity: z.enum(SEVERITIES).optional(),
  block_on_min_pass_rate: z
    .number()
    .min(0)
    .max(1, 'must be a fraction from 0 to 1, such as 0.8 for 80%')
    .optional(),
  block_on_scorers: listOf(text).default([]),
  confirm: flag
    .default(true)
    .describe('Re-run a scenario that passed on base and failed on head before blocking.'),
  accept_by: z
    .union([z.enum(['writers', 'not_author']), z.array(text)], {
      error: 'must be writers, not_author or a list of logins',
    })
    .default('writers'),
});
export type Gate = z.infer<typeof gateSchema>;

export const repeatsSchema = z.int().min(1).max(1000);

const suiteSchema = z.strictObject({
  groups: listOf(text).optional(),
  scenarios: listOf(text).optional(),
  repeats: repeatsSchema.optional(),
});
export type SuiteSpec = z.infer<typeof suiteSchema>;

/** A section that may be inline or in other files. Its loader in harness/load validates it. */
const part = z.unknown().optional();

export const configSchema = z.strictObject({
  agent: recipeSchema.describe('How to start the agent. Each side uses its own.'),
  paths: listOf(text).optional().describe('The files that can change the agent. By default, all.'),
  run_timeout_s: seconds.default(120),
  setup_timeout_s: seconds.default(900),
  harness_setup: text.optional().describe('Installs what handlers and custom scorers import.'),
  tools: part.describe('The tools that the agent may call, or a file of them.'),
  world: part.describe('What the tools read and change: entities by type and id, or a file.'),
  ledger_schema: part,
  scenarios: part.describe('Inline, or files, folders and globs: YAML, JSON, JSON Lines or CSV.'),
  constraints: part.describe('Scorers that must hold in every scenario.'),
  model: part.describe(
    'The model that judges, reviews and simulates: openai/<id>, anthropic/<id> or a server.',
  ),
  models: z.strictObject({ judge: part, reviewer: part, user: part, world: part }).optional(),
  suites: z.record(z.string(), suiteSchema).default({}),
  gate: gateSchema.prefault({}).describe('What blocks a merge. With none, the review is advisory.'),
});

export function isAdvisory(gate: Gate): boolean {
  return (
    !gate.block_on_regression &&
    !gate.block_on_constraint &&
    !gate.block_on_reviewer_severity &&
    !gate.block_on_min_pass_rate &&
    gate.block_on_scorers.length === 0
  );
}

export function isAtLeast(severity: Severity, threshold: Severity | undefined): boolean {
  return threshold !== undefined && SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
}

export function isPythonEntrypoint({ entrypoint_file: file }: Recipe): boolean {
  return file?.endsWith('.py') ?? false;
}

export function sharesProcess(recipe: Recipe): boolean {
  return !recipe.isolate && recipe.run_command === undefined && !isPythonEntrypoint(recipe);
}
