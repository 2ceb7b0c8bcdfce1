import * as z from 'zod';
import { attributes, flag, hasOneOf, jsonSchema, text, webAddress } from './fields.js';

/** Accepts and ignores provider-specific keys that do not affect how a call is answered. */
function ignoring<Key extends string>(...keys: Key[]) {
  const ignored = z.unknown().optional();
  return Object.fromEntries(keys.map((key) => [key, ignored])) as Record<Key, typeof ignored>;
}

const declaration = {
  name: z
    .string()
    .regex(
      /^\w[\w.:-]{0,127}$/,
      'must start with a letter or a digit, and hold at most 128 of those, "_", ".", ":" and "-"',
    ),
  description: z.string().optional(),
  input_schema: jsonSchema.optional(),
  parameters: jsonSchema.optional(),
  // The names that MCP, Bedrock and Gemini use for the schemas.
  inputSchema: jsonSchema.optional(),
  outputSchema: jsonSchema.optional(),
  parametersJsonSchema: jsonSchema.optional(),
  parameters_json_schema: jsonSchema.optional(),
  responseJsonSchema: jsonSchema.optional(),
  response_json_schema: jsonSchema.optional(),
  annotations: attributes.optional(),
  strict: z.boolean().optional(),
  ...ignoring('input_examples', 'cache_control', 'eager_input_streaming'), // Anthropic
  ...ignoring('allowed_callers', 'defer_loading', 'async', 'format'), // OpenAI, and Anthropic
  ...ignoring('title', 'icons', 'execution', '_meta'), // MCP
  ...ignoring('behavior'), // Gemini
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
  // Validated separately, in harness/load/tool-rules.ts.
  ledger_read: z.unknown().optional(),
  preconditions: z.unknown().optional(),
  ledger_adapter: z.unknown().optional(),
};

/** A tool in our own format, or that of Anthropic, Gemini, MCP or OpenAI's Responses API. */
export const flatToolSchema = z.strictObject({
  ...declaration,
  ...answer,
  type: z.enum(['function', 'custom']).optional(),
});

/** The keys that OpenAI's Chat Completions API and Bedrock put a definition under. */
export const WRAPPERS = ['function', 'custom', 'toolSpec'] as const;

/** The keys under which Gemini, Bedrock, MCP and OpenAI's namespaces list several tools. */
export const GROUPS = ['functionDeclarations', 'function_declarations', 'tools'] as const;

const wrapped = z.strictObject({ ...declaration, ...answer }).optional();

/**
 * A tool nested under one of the `WRAPPERS`. Our own keys may be inside the wrapper or beside it.
 */
export const nestedToolSchema = z
  .strictObject({
    type: flatToolSchema.shape.type,
    function: wrapped,
    custom: wrapped,
    toolSpec: wrapped,
    ...ignoring('cache_control'),
    ...answer,
  })
  .refine(...hasOneOf(...WRAPPERS))
  .transform(
    ({ function: inner, custom, toolSpec, ...outer }) =>
      ({ ...(inner ?? custom ?? toolSpec), ...outer }) as ToolSpec,
  );

export type ToolSpec = z.infer<typeof flatToolSchema>;
