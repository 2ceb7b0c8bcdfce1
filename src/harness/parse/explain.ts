// Turns zod's validation issues into config error messages.
import * as z from 'zod';
import {
  child,
  isList,
  isRecord,
  type Path,
  showPath,
  showValue,
  valueAt,
} from '../../schema/json/json.js';
import type { PreflightCode } from '../../schema/preflight.js';
import { suggest } from '../../text/nearest.js';
import { clip } from '../../text/phrases.js';
import { notSupported } from '../load/unsupported.js';

export interface Explanation {
  code: PreflightCode;
  /** Relative to the value that was parsed. */
  path: Path;
  message: string;
}

const KINDS: Record<string, string> = {
  string: 'text',
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping of keys to values',
  record: 'a mapping of keys to values',
};

/** Explains one of the issues. An unknown key comes first, since a typo often causes the others. */
export function explain(
  issues: z.core.$ZodIssue[],
  schema: z.ZodType,
  value: unknown,
  prefix: Path,
): Explanation {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = asWritten(value, (issue?.path ?? []) as Path);
  const subject = showPath([...prefix, ...path]) || 'The file';
  const invalid = (message: string): Explanation => ({ code: 'config_invalid', path, message });

  switch (issue?.code) {
    case 'unrecognized_keys': {
      const key = issue.keys[0] ?? '';
      const refusal = notSupported(key);
      if (refusal !== undefined)
        return { code: 'not_supported', path: [...path, key], message: refusal };
      const known = knownKeys(schema, path, issue.input);
      const properParent = known.find((parent) =>
        knownKeys(schema, [...path, parent], undefined).includes(key),
      );
      const where = prefix.length + path.length > 0 ? ` in ${subject}` : '';
      return {
        ...invalid(
          `Unknown key "${key}"${where}. ${properParent === undefined ? suggest(key, known) : `Indent it under "${properParent}".`}`,
        ),
        path: [...path, key],
      };
    }
    case 'invalid_value':
      return invalid(wrongChoice(subject, issue.input, issue.values));
    case 'invalid_union':
      return 'options' in issue && isList(issue.options)
        ? invalid(
            wrongChoice(subject, child(issue.input, issue.discriminator ?? ''), issue.options),
          )
        : invalid(`${subject} ${issue.message}.`);
    default:
      return invalid(`${subject} ${issue?.message ?? 'is not valid'}.`);
  }
}

/**
 * A zod error map with our wording for wrong types and bounds. Each message follows the field's
 * name. Zod uses it only where the schema has no message of its own.
 */
export function defaultMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type') return wrongType(issue.expected, issue.input);
  if (issue.code === 'too_big') return `must be at most ${issue.maximum}`;
  if (issue.code !== 'too_small') return undefined;
  if (issue.origin === 'string') return 'must not be empty';
  return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
}

/**
 * The path as the user wrote it: without the list index, if a single item was written for a list.
 */
function asWritten(value: unknown, [key, ...rest]: Path): Path {
  if (key === undefined) return [];
  if (typeof key === 'number' && !isList(value)) return asWritten(value, rest);
  return [key, ...asWritten(child(value, key), rest)];
}

function wrongType(expected: string, value: unknown): string {
  const kind = KINDS[expected] ?? expected;
  if (value === undefined || value === null) return `is missing or empty. Add ${kind}`;
  const hint =
    expected === 'string'
      ? '. Put quotes around text that holds ": " or starts with a bracket'
      : '';
  return `must be ${kind}, not ${describe(value)}${hint}`;
}

function wrongChoice(subject: string, value: unknown, options: readonly unknown[]): string {
  const names = options.map(String);
  if (value === undefined) return `${subject} is missing. Use one of: ${names.join(', ')}.`;
  return `${subject} cannot be ${describe(value)}. ${suggest(typeof value === 'string' ? value : showValue(value), names)}`;
}

function describe(value: unknown): string {
  if (isList(value)) return 'a list';
  return isRecord(value) ? 'a mapping' : clip(showValue(value), 60);
}

/** The keys that `schema` allows at `path`; in a union, those of the member that `value` names. */
function knownKeys(schema: z.ZodType, path: Path, value: unknown): string[] {
  let node: unknown = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  for (const key of path) {
    node =
      child(child(node, 'properties'), key) ??
      child(node, 'items') ??
      child(node, 'additionalProperties');
  }
  const members = child(node, 'oneOf');
  if (isList(members)) {
    const tag = child(value, 'trigger') === undefined ? 'type' : 'trigger';
    node = members.find(
      (member) => valueAt(member, ['properties', tag, 'const']) === child(value, tag),
    );
  }
  return Object.keys(child(node, 'properties') ?? {});
}
