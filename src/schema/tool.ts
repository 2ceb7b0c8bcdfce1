import * as z from 'zod';
import { flag, jsonSchema, text, webAddress } from './fields.js';

const declaration = {
  name: z
    .string()
    .regex(
      /^[A-Za-z_][\w.-]{0,127}$/,
      'must start with a letter and hold at most 128 letters, digits, "_", "." and "-"',
    ),
  description: z.string().optional(),
  input_schema: jsonSchema.optional(),
  parameters: jsonSchema.optional(),
  strict: z.boolean().optional(),
};

const answer = {
  handler: text.optional(),
  response: z.unknown().optional(),
  passthrough_url: webAddress.optional(),
  output_schema: jsonSchema.optional(),
  simulator_instructions: z.string().optional(),
  default_execution_mode: z
    .enum(['simulated', 'sandbox', 'passthrough', 'live', 'executed', 'code_intercepted'])
    .optional(),
  ledger_write_policy: z.enum(['adapter', 'record_only', 'none']).optional(),
  requires_human_approval: flag.optional(),
  // These are read by their own loader.
  ledger_read: z.unknown().optional(),
  preconditions: z.unknown().optional(),
  ledger_adapter: z.unknown().optional(),
};

/** Our own form, Anthropic's, and that of OpenAI's Responses API. */
export const flatToolSchema = z.strictObject({
  ...declaration,
  ...answer,
  type: z.enum(['function', 'custom']).optional(),
  cache_control: z.unknown().optional(),
});

/** The form of OpenAI's Chat Completions API. */
export const nestedToolSchema = z
  .strictObject({
    type: z.literal('function').optional(),
    function: z.strictObject({ ...declaration, ...answer }),
    ...answer,
  })
  .transform(({ function: inner, ...outer }) => ({ ...inner, ...outer }));

export type ToolSpec = z.infer<typeof flatToolSchema>;
