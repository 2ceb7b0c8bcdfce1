// The JSON Schemas that are built into dist/.
import * as z from 'zod';
import { configSchema } from './config/config.js';
import { faultSchema } from './config/fault.js';
import { listOf, text, worldSchema } from './config/fields.js';
import { effectSchema, ledgerSchema, preconditionSchema, readSchema } from './config/ledger.js';
import { namedModelSchema, ROLES, servedModelSchema } from './config/model.js';
import { reviewSchema } from './review-schema.js';
import { conversationSchema, scenarioSchema } from './config/scenario.js';
import { behaviourSchema, scorerSchema } from './config/scorer.js';
import { flatToolSchema, GROUPS, WRAPPERS } from './config/tool.js';

const FLAG_WORDS = '^([Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF)$';

export function publishedSchemas(): Record<string, object> {
  const scorers = listOf(z.union([scorerSchema, behaviourSchema, text])).meta({ id: 'scorers' });
  const scenario = withParts(scenarioSchema, {
    initial_state: worldSchema,
    conversation: withParts(conversationSchema, { tracked_constraints: scorers }),
    scorers,
    constraints: scorers,
    failure_rules: listOf(z.union([faultSchema, text])),
  }).meta({ id: 'scenario' });
  const tool = withParts(flatToolSchema, {
    ledger_read: readSchema,
    preconditions: listOf(preconditionSchema),
    ledger_adapter: z.union([
      listOf(effectSchema),
      z.strictObject({ effects: listOf(effectSchema) }),
    ]),
  }).meta({ id: 'tool' });
  const anyTool = z.union([tool, ...WRAPPERS.map((key) => tool.partial().extend({ [key]: tool }))]);
  const groups = GROUPS.map((key) => z.looseObject({ [key]: z.array(anyTool) }));
  const model = z.union([namedModelSchema, servedModelSchema]).meta({ id: 'model' });

  const config = withParts(configSchema, {
    tools: z.union([listOf(z.union([anyTool, ...groups])), text]),
    world: z.union([worldSchema, text]),
    ledger_schema: z.union([ledgerSchema, text]),
    scenarios: listOf(z.union([scenario, text])),
    constraints: scorers,
    model,
    models: z.partialRecord(z.enum(ROLES), model),
  });
  const scenarios = z.union([listOf(scenario), z.strictObject({ scenarios: listOf(scenario) })]);
  return {
    review: z.toJSONSchema(reviewSchema),
    config: forEditors(config.meta({ title: 'Dystopic config' })),
    scenarios: forEditors(scenarios.meta({ title: 'Dystopic scenarios' })),
  };
}

/**
 * Adds the schemas of the keys that `schema` leaves untyped because their loaders validate them.
 */
function withParts(
  schema: z.ZodObject<Record<string, z.ZodType>>,
  parts: Record<string, z.ZodType>,
) {
  const filled = Object.entries(parts).map(([key, part]) => {
    const description = schema.shape[key]?.description;
    return [key, description ? part.optional().describe(description) : part.optional()] as const;
  });
  return schema.extend(Object.fromEntries(filled));
}

/**
 * A JSON Schema for editors that is as lenient as the loader. It accepts a number for text, yes or
 * no for a boolean, a single item for a list, and a key with no value.
 */
function forEditors(schema: z.ZodType): object {
  return z.toJSONSchema(schema, {
    target: 'draft-7',
    io: 'input',
    reused: 'ref',
    override({ jsonSchema }) {
      const { type, items, properties, required, enum: choices, const: only } = jsonSchema;
      if (type === 'string' && (choices ?? only) === undefined)
        Object.assign(jsonSchema, { type: ['string', 'number', 'boolean'] });
      if (type === 'boolean')
        Object.assign(jsonSchema, { type: [type, 'string'], pattern: FLAG_WORDS });
      if (type === 'array' && items)
        Object.assign(jsonSchema, {
          type: undefined,
          items: undefined,
          anyOf: [{ type, items }, items],
        });
      if (!properties) return;
      const entries = Object.entries(properties).map(([key, value]) => [
        key,
        required?.includes(key) ? value : { anyOf: [value, { type: 'null' }] },
      ]);
      Object.assign(jsonSchema, { properties: Object.fromEntries(entries) as object });
    },
  });
}
