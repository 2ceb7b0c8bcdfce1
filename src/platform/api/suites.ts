import * as z from 'zod';
import { repeatsSchema } from '../../schema/config/config.js';
import { LIMITS } from '../../schema/limits.js';
import { scenarioSchema } from '../../schema/config/scenario.js';
import { EDITORS, id, label, pageOf, paging, prose, READERS, type Routes, time } from './route.js';

export const scenarioBody = scenarioSchema.extend({
  name: label,
  group: label.optional(),
  scenario_group: label.optional(),
  world_id: id
    .optional()
    .describe("A world that is merged over the suite's world. initial_state overrides both."),
});
export type ScenarioBody = z.input<typeof scenarioBody>;

const scenario = z.looseObject({
  id,
  name: z.string(),
  group: z.string().nullable(),
  world_id: id.nullable(),
  updated_at: time,
});
export type HeldScenario = z.infer<typeof scenario>;

const trend = z.object({
  scenario,
  points: z
    .array(
      z.object({
        trace_id: id,
        day: z.iso.date(),
        passed: z.int(),
        trials: z.int(),
        is_flaky: z.boolean(),
      }),
    )
    .describe(
      'One point per review, oldest first. If a pull request changed the result, only base counts.',
    ),
  pass_rate: z.number().nullable(),
  flakiness: z
    .number()
    .nullable()
    .describe('The share of reviews in which one commit both passed and failed.'),
});
export type Trend = z.infer<typeof trend>;

export const TREND_ORDERS = ['added', 'flakiest', 'weakest'] as const;

const suiteBody = z.strictObject({
  name: label,
  description: prose.default(''),
  world_id: id.optional().describe("Takes the place of the agent's own world."),
  config: z.strictObject({ repeats: repeatsSchema.optional() }).default({}),
});

const suite = z.object({
  id,
  name: z.string(),
  description: z.string(),
  world_id: id.nullable(),
  config: z.object({ repeats: z.int().optional() }),
  scenario_count: z.int(),
});
export type HeldSuite = z.infer<typeof suite>;

/** The PATCH body for a schema: only the fields that are sent change, and null clears a field. */
function patchOf<Shape extends z.ZodRawShape>({ shape }: z.ZodObject<Shape>) {
  const fields = Object.entries(shape).map(([name, field]) => [name, z.nullish(field)]);
  return z.strictObject(
    Object.fromEntries(fields) as {
      [Name in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Name]>>;
    },
  );
}

const SCENARIOS = '/api/agents/{agent_id}/scenarios';
const SUITES = '/api/agents/{agent_id}/suites';

export const suiteRoutes = {
  listScenarios: {
    method: 'GET',
    path: SCENARIOS,
    roles: READERS,
    summary: "List an agent's scenarios",
    query: paging.extend({ group: label.optional() }),
    reply: pageOf(scenario),
  },
  createScenario: {
    method: 'POST',
    path: SCENARIOS,
    roles: EDITORS,
    summary: 'Add a scenario',
    body: scenarioBody,
    reply: scenario,
  },
  importScenarios: {
    method: 'POST',
    path: `${SCENARIOS}/import`,
    roles: EDITORS,
    summary: 'Add scenarios, replacing any with the same name. If one is invalid, none is imported',
    body: z.strictObject({
      scenarios: z.array(scenarioBody).min(1).max(LIMITS.scenarios),
      suite_id: id.optional().describe("Replace this suite's scenarios with the imported ones."),
      append: z
        .boolean()
        .default(false)
        .describe('Add them to the end of the suite, and keep its scenarios.'),
    }),
    reply: z.object({ scenario_ids: z.array(id), created: z.int(), updated: z.int() }),
  },
  getScenario: {
    method: 'GET',
    path: `${SCENARIOS}/{scenario_id}`,
    roles: READERS,
    summary: 'Get a scenario',
    reply: scenario,
  },
  updateScenario: {
    method: 'PATCH',
    path: `${SCENARIOS}/{scenario_id}`,
    roles: EDITORS,
    summary: 'Change the fields that are sent. Null clears a field',
    body: patchOf(scenarioBody),
    reply: scenario,
  },
  deleteScenario: {
    method: 'DELETE',
    path: `${SCENARIOS}/{scenario_id}`,
    roles: EDITORS,
    summary: 'Delete a scenario, and take it out of its suites',
  },
  listTrends: {
    method: 'GET',
    path: '/api/agents/{agent_id}/trends',
    roles: READERS,
    summary: "List scenarios, with how each fared in the agent's last 30 reviews",
    query: paging.extend({
      sort: z.enum(TREND_ORDERS).default('added'),
      search: label.optional(),
      scenario_id: id.optional(),
    }),
    reply: pageOf(trend),
  },
  listSuites: {
    method: 'GET',
    path: SUITES,
    roles: READERS,
    summary: "List an agent's suites",
    query: paging,
    reply: pageOf(suite),
  },
  createSuite: {
    method: 'POST',
    path: SUITES,
    roles: EDITORS,
    summary: 'Add a suite',
    body: suiteBody,
    reply: suite,
  },
  getSuite: {
    method: 'GET',
    path: `${SUITES}/{suite_id}`,
    roles: READERS,
    summary: 'Get a suite',
    reply: suite,
  },
  updateSuite: {
    method: 'PATCH',
    path: `${SUITES}/{suite_id}`,
    roles: EDITORS,
    summary: 'Change the fields that are sent. Null clears a field',
    body: patchOf(suiteBody),
    reply: suite,
  },
  deleteSuite: {
    method: 'DELETE',
    path: `${SUITES}/{suite_id}`,
    roles: EDITORS,
    summary: 'Delete a suite that is not the CI suite. Its scenarios stay',
  },
  listSuiteScenarios: {
    method: 'GET',
    path: `${SUITES}/{suite_id}/scenarios`,
    roles: READERS,
    summary: "List a suite's scenarios, in their order",
    query: paging,
    reply: pageOf(scenario),
  },
  bindScenarios: {
    method: 'PUT',
    path: `${SUITES}/{suite_id}/scenarios`,
    roles: EDITORS,
    summary: "Replace a suite's scenarios with these, in this order",
    body: z.strictObject({ scenario_ids: z.array(id).max(LIMITS.scenarios) }),
    reply: suite,
  },
  unbindScenario: {
    method: 'DELETE',
    path: `${SUITES}/{suite_id}/scenarios/{scenario_id}`,
    roles: EDITORS,
    summary: 'Take a scenario out of a suite',
  },
} as const satisfies Routes;
