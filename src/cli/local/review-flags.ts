import * as z from 'zod';
import { parseOptions, reviewOptionsSchema, wholeNumber } from '../../schema/config/options.js';

const flagsSchema = reviewOptionsSchema.extend({
  base: z.string().optional(),
  head: z.string().optional(),
  headOnly: z.boolean().default(false),
  fresh: z.boolean().default(false),
  accept: z.boolean().default(false),
  scenario: z.array(z.string()).optional(),
  sample: wholeNumber(1e9).optional(),
  seed: wholeNumber(1e9).optional(),
  repo: z.string().optional(),
  prNumber: wholeNumber(1e9).optional(),
  branch: z.string().optional(),
});

export type ReviewFlags = z.infer<typeof flagsSchema>;

export function parseReviewFlags(values: Record<string, unknown>): ReviewFlags {
  return parseOptions(flagsSchema, values, (name) => `--${name}`);
}
