// The settings that have no field of their own are edited as YAML.
import { stringify } from 'yaml';
import type * as z from 'zod';
import { asJson } from '../../../harness/parse/as-json.js';
import { Entry } from '../../../harness/parse/entry.js';
import { parseFile } from '../../../harness/parse/file.js';
import { isList, isRecord } from '../../../schema/json/json.js';
import { PreflightError } from '../../../schema/preflight.js';
import { Refusal } from '../../server/call.js';

export function withoutEmpty(settings: object): object {
  const isEmpty = (value: unknown) =>
    (isList(value) || isRecord(value)) && Object.keys(value).length === 0;
  // An agent may tell an empty input from none.
  return Object.fromEntries(
    Object.entries(settings).filter(([key, value]) => key === 'input' || !isEmpty(value)),
  );
}

export function toYaml(settings: object): string {
  const text = stringify(withoutEmpty(settings), { lineWidth: 0, aliasDuplicateObjects: false });
  return text === '{}\n' ? '' : text;
}

/** `taken` are the keys that do have a field. */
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
    throw new Refusal(
      422,
      `other has a fault in line ${error.location?.line ?? 1}. ${error.message}`,
    );
  }
  if (!isRecord(settings)) throw new Refusal(422, 'other must be lines of "key: value".');
  const twice = taken.find((key) => key in settings);
  if (twice !== undefined)
    throw new Refusal(422, `other must not hold "${twice}", which has a field of its own.`);
  return settings;
}
