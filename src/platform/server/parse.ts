import type * as z from 'zod';
import { documentOf } from '../../harness/parse/document.js';
import { Entry } from '../../harness/parse/entry.js';
import { nestsDeeperThan } from '../../schema/json/json.js';
import { LIMITS } from '../../schema/limits.js';
import { PreflightError } from '../../schema/preflight.js';
import { Refusal } from './call.js';

/** Reads part of a request as a config is read, so that a fault gets the same words. */
export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  if (nestsDeeperThan(LIMITS.nesting, value))
    throw new Refusal(
      422,
      `The body nests deeper than the limit of ${LIMITS.nesting}. Flatten it.`,
    );
  try {
    return new Entry(documentOf(value)).parse(schema);
  } catch (error) {
    if (!(error instanceof PreflightError)) throw error;
    throw new Refusal(
      422,
      error.message.replace(/^The file/, 'The body').replace(/ Put quotes around.*/, ''),
    );
  }
}
