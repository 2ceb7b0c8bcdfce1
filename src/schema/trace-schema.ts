import * as z from 'zod';

const toolCallSchema = z.object({
  turn: z.int().describe('Counted from 0.'),
  name: z.string(),
  args: z.unknown(),
  response: z.unknown(),
  via: z
    .enum([
      'handler',
      'response',
      'ledger_read',
      'passthrough',
      'simulated',
      'injected',
      'precondition',
      'refused',
      'messages',
    ])
    .describe('"refused" never reached the tool; "messages" was only reported by the agent.'),
  actor: z.string().optional().describe('The sub-agent that said it made the call.'),
  succeeded: z.boolean(),
  changed_world: z.boolean(),
});
export type ToolCall = z.infer<typeof toolCallSchema>;

const eventSchema = z.object({
  turn: z.int(),
  after_calls: z.int().describe('How many calls the proxy had seen by then.'),
  route: z.enum(['traces', 'telemetry']),
  kind: z.string(),
  actor: z.string().optional(),
  payload: z.unknown(),
});
export type TraceEvent = z.infer<typeof eventSchema>;

const checkResultSchema = z.object({
  id: z
    .string()
    .optional()
    .describe('The same for the same check, on either side and in any review.'),
  name: z.string(),
  type: z.string(),
  kind: z.enum(['scorer', 'constraint']),
  result: z.enum(['pass', 'fail', 'not_run']),
  reason: z.string().optional(),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

export const traceSchema = z.object({
  turns: z.array(z.object({ user: z.string(), reply: z.string().optional() })),
  tool_calls: z.array(toolCallSchema),
  events: z.array(eventSchema).optional().describe('What the agent posted about itself.'),
  world_changes: z.array(
    z.object({
      path: z.array(z.union([z.string(), z.int()])),
      before: z.unknown().optional(),
      after: z.unknown().optional(),
    }),
  ),
  checks: z.array(checkResultSchema),
  agent_error: z.string().optional().describe('Why the agent did not finish.'),
  log: z.string().optional().describe('What a failed trial printed, if it had its own process.'),
  interruption: z
    .object({ how: z.string(), recurred: z.boolean() })
    .optional()
    .describe(
      'Set if a shared process ended during the trial, which was then re-run in its own: how the process ended, and whether that happened again.',
    ),
  warnings: z.array(z.string()),
  tokens: z.number().describe('Tokens used by the agent itself.'),
  latency_ms: z.number(),
});
export type Trace = z.infer<typeof traceSchema>;
