import * as z from 'zod';
import { hasOneOf, text } from './fields.js';

const calls = z.int().min(1);

function rule<Trigger extends string, Shape extends z.ZodRawShape>(trigger: Trigger, shape: Shape) {
  return z
    .strictObject({
      trigger: z.literal(trigger),
      tool: text.default('*'),
      error: z.looseObject({ code: z.unknown().optional(), message: text }).optional(),
      response: z.unknown().optional(),
      ...shape,
    })
    .refine(...hasOneOf('error', 'response'));
}

/** An item of `failure_rules` that injects an error or a response instead of calling the tool. */
export const faultSchema = z.discriminatedUnion('trigger', [
  rule('after_n_calls', { n: calls, duration: calls.default(1) }),
  rule('random', {
    probability: z.number().positive().max(1, 'must be a fraction up to 1, such as 0.2 for 20%'),
  }),
  rule('after_state_change', { condition: text, duration: calls.optional() }),
]);
export type Fault = z.infer<typeof faultSchema>;
