import type * as z from 'zod';
import { documentOf } from '../../harness/parse/document.js';
import { Entry } from '../../harness/parse/entry.js';
import { nestsDeeperThan } from '../../schema/json/json.js';
import { LIMITS } from '../../schema/limits.js';
import { PreflightError } from '../../schema/preflight.js';
import { fieldAt, FieldRefusal, Refusal } from './call.js';

/** Validates a request's body or query with the config parser, so that errors read the same. */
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
    throw new FieldRefusal(
      422,
      fieldAt(error.path),
      error.message.replace(/^The file/, 'The body').replace(/ Put quotes around.*/, ''),
    );
  }
}
