import { unescape } from 'node:querystring';
import { Validator } from '@cfworker/json-schema';

export type SchemaCheck = (value: unknown) => string | undefined;

/** Returns a function that says what is wrong with a value, if anything is. */
export function compileSchema(schema: Record<string, unknown>): SchemaCheck {
  const validator = new Validator(schema, { defaultDraft: '2020-12' });
  return (value) => {
    // The errors run from the outside in, and the innermost says the most.
    const error = validator.validate(value).errors.findLast(({ keyword }) => keyword !== 'false');
    if (!error) return undefined;
    // Unlike decodeURI, this takes half of a surrogate pair.
    const where = unescape(error.instanceLocation).slice(2);
    return (where ? `${where}: ${error.error}` : error.error).replace(/\.$/, '');
  };
}
