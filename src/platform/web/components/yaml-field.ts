// The settings that have no field of their own are edited as YAML.
import { stringify } from 'yaml';
import type * as z from 'zod';
import { asJson } from '../../../harness/parse/as-json.js';
import { Entry } from '../../../harness/parse/entry.js';
import { parseFile } from '../../../harness/parse/file.js';
import { isList, isRecord } from '../../../schema/json/json.js';
import { PreflightError } from '../../../schema/preflight.js';
import { FieldRefusal } from '../../server/call.js';

export function withoutEmpty(settings: object): object {
  const isEmpty = (value: unknown) =>
    (isList(value) || isRecord(value)) && Object.keys(value).length === 0;
  // `input` is kept, because an agent may treat an empty input differently from a missing one.
  return Object.fromEntries(
    Object.entries(settings).filter(([key, value]) => key === 'input' || !isEmpty(value)),
  );
}

export function toYaml(settings: object): string {
  const text = stringify(withoutEmpty(settings), { lineWidth: 0, aliasDuplicateObjects: false });
  return text === '{}\n' ? '' : text;
}

/** Parses the YAML field. Keys in `taken` have their own form fields, so they are rejected here. */
export function fromYaml(
  text: string,
  schema: z.ZodType,
  taken: string[] = [],
): Record<string, unknown> {
  let settings: unknown;
  try {
    settings = asJson(new Entry(parseFile('other.yaml', Buffer.from(text))), schema) ?? {};
  } catch (error) {
    if (!(error instanceof PreflightError)) throw error;
    throw new FieldRefusal(
      422,
      'other',
      `other has an error in line ${error.location?.line ?? 1}. ${error.message}`,
    );
  }
  if (!isRecord(settings))
    throw new FieldRefusal(422, 'other', 'other must be lines of "key: value".');
  const twice = taken.find((key) => key in settings);
  if (twice !== undefined)
    throw new FieldRefusal(
      422,
      'other',
      `other must not hold "${twice}", which has a field of its own.`,
    );
  return settings;
}
