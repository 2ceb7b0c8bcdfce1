import type * as z from 'zod';
import { scorerSchema } from '../../schema/config/scorer.js';
import { orNothing } from '../../text/or-nothing.js';
import type { Entry } from './entry.js';

const SCORER_LISTS = [['scorers'], ['constraints'], ['conversation', 'tracked_constraints']];

/**
 * Converts a scenario or config to JSON without loading it. Parsing it first records which numbers
 * are really text, so that a ban on `49.00` does not become a ban on `49`.
 */
export function asJson(entry: Entry, schema: z.ZodType): unknown {
  orNothing(() => entry.parse(schema));
  for (const path of SCORER_LISTS)
    for (const scorer of entry.at(...path).items()) orNothing(() => scorer.parse(scorerSchema));
  return entry.asLoaded;
}
