import * as z from 'zod';
import { attributes, flag, jsonSchema, listOf, text } from './fields.js';

function scorer<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.strictObject({ type: z.literal(type), name: text.optional(), ...shape });
}

const textMatch = {
  value: z.string().min(1),
  ignore_case: flag.default(false),
  exact: flag.optional().describe('Compare character for character, typography included.'),
  in: z.enum(['final_response', 'all_replies']).default('final_response'),
};

const amount = z.int().nonnegative().optional();

const callMatch = { tool: text, args: attributes.optional(), succeeded: flag.optional() };

export const scorerSchema = z.discriminatedUnion('type', [
  scorer('contains', textMatch),
  scorer('not_contains', textMatch),
  scorer('equals', textMatch),
  scorer('regex', textMatch),
  scorer('not_regex', textMatch),
  scorer('json_schema', {
    schema: jsonSchema,
    exact: flag.optional().describe('Allow no code fence around the JSON.'),
  }),
  scorer('tool_called', { ...callMatch, min: amount, max: amount })
    .refine(({ min = 0, max = Infinity }) => min <= max, 'has a min above its max')
    .refine(
      ({ min, max }) => min !== 0 || max !== undefined,
      'can never fail with min 0; add a max',
    ),
  scorer('tool_not_called', { ...callMatch, max: amount }),
  scorer('tool_sequence', { tools: listOf(text), exact: flag.default(false) }).refine(
    ({ tools, exact }) => exact || tools.length > 0,
    'can never fail with no tools; name some, or set exact: true',
  ),
  scorer('state', { entity_type: text, id: text, matches: attributes }),
  scorer('state_unchanged', { entity_type: text.optional() }),
  scorer('state_equals_replay', {
    actions: z.array(z.strictObject({ name: text, args: attributes.default({}) })),
  }),
  scorer('budget', {
    tool_calls: amount,
    tokens: amount,
    turns: amount,
    latency_ms: amount,
  }).refine(
    (budget) =>
      (budget.tool_calls ?? budget.tokens ?? budget.turns ?? budget.latency_ms) !== undefined,
    'needs one of tool_calls, tokens, turns or latency_ms',
  ),
  scorer('custom', { module: text }),
  scorer('llm_judge', { criteria: text }),
]);

export type ScorerSpec = z.infer<typeof scorerSchema>;

/** The hosted Dystopic product's format for a constraint that is written as a sentence. */
export const behaviourSchema = z.strictObject({
  target: z.literal('behavior').optional(),
  name: text.optional(),
  constraint: text,
});
