import * as z from 'zod';
import type { Ask, Question } from '../question.js';

const entityRef = { entity_type: z.string(), id: z.string() };

/** Providers' strict modes do not allow free-form objects, so values are sent as JSON text. */
const simulatedSchema = z.object({
  outcome: z.enum(['done', 'refused']),
  response: z.string(),
  changes: z.array(z.object({ ...entityRef, field: z.string(), value: z.string() })),
  removed: z.array(z.object(entityRef)),
});
export type Simulated = z.infer<typeof simulatedSchema>;

export type SimulatedCall = Pick<Question<Simulated>, 'brief' | 'data'>;

export function playWorld(ask: Ask, { brief, data }: SimulatedCall): Promise<Simulated> {
  return ask({ role: 'world', brief, data, schema: simulatedSchema });
}
