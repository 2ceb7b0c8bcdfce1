import { unescape } from 'node:querystring';
import { type ValidationOptions, Validator } from '@cfworker/json-schema';
import { standardSchema } from '../../schema/json/dialects.js';
import { memo } from '../../schema/memo.js';
import { compilePattern } from '../../schema/json/pattern.js';
import { orNothing } from '../../text/or-nothing.js';
import { TOOL_FORMATS } from './formats.js';
import { holdsBigInt, withStandIns } from './large-integers.js';

type Schema = Record<string, unknown>;

/** Returns what is wrong with a value, or undefined if it fits the schema. */
export type SchemaCheck = (value: unknown) => string | undefined;

/** For a scorer's schema: formats and patterns mean exactly what the standard says. */
export function compileSchema(schema: Schema): SchemaCheck {
  const patterns = new Map<string, RegExp>();
  return compile(schema, {
    regExp: (pattern) => memo(patterns, pattern, () => compilePattern(pattern)),
  });
}

/**
 * For a tool's schema, which was written for a model provider and is checked leniently. A pattern
 * that cannot be compiled accepts anything.
 */
export function compileToolSchema(
  schema: Schema,
  onUnreadable?: (pattern: string) => void,
): SchemaCheck {
  const patterns = new Map<string, RegExp[]>();
  // Regex engines differ on whether `\w` matches "é", so a match under either reading is accepted.
  const readingsOf = (pattern: string) =>
    [false, true].flatMap((isUnicode) => orNothing(() => compilePattern(pattern, isUnicode)) ?? []);
  return compile(schema, {
    formats: TOOL_FORMATS,
    regExp(pattern) {
      const readings = memo(patterns, pattern, () => readingsOf(pattern));
      if (readings.length === 0) onUnreadable?.(pattern);
      return { test: (text) => readings.length === 0 || readings.some((each) => each.test(text)) };
    },
  });
}

function compile(written: Schema, options: ValidationOptions): SchemaCheck {
  const schema = standardSchema(written);
  const validator = holdsBigInt(schema) ? undefined : new Validator(schema, options);
  return (value) => {
    if (validator && !holdsBigInt(value)) return findProblem(validator, value);
    const { values, restore } = withStandIns({ schema, value });
    const problem = findProblem(new Validator(values.schema, options), values.value);
    return problem && restore(problem);
  };
}

function findProblem(validator: Validator, value: unknown): string | undefined {
  // Errors are listed outermost first, and the innermost is the most specific.
  const error = validator.validate(value).errors.findLast(({ keyword }) => keyword !== 'false');
  if (!error) return undefined;
  // Unlike decodeURI, this does not throw on a lone surrogate.
  const where = unescape(error.instanceLocation).slice(2);
  return (where ? `${where}: ${error.error}` : error.error).replace(/\.$/, '');
}
