import type * as z from 'zod';
import { scorerSchema } from '../../schema/config/scorer.js';
import { orNothing } from '../../text/or-nothing.js';
import type { Entry } from './entry.js';

const SCORER_LISTS = [['scorers'], ['constraints'], ['conversation', 'tracked_constraints']];

/** A scenario or a config that is not loaded here, such that JSON says what its YAML did: a ban on `49.00` stays one. */
export function asJson(entry: Entry, schema: z.ZodType): unknown {
  orNothing(() => entry.parse(schema));
  for (const path of SCORER_LISTS)
    for (const scorer of entry.at(...path).items()) orNothing(() => scorer.parse(scorerSchema));
  return entry.asLoaded;
}
