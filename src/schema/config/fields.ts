// Zod schemas for the kinds of field that several parts of the config use.
import * as z from 'zod';
import { child, isList, isRecord } from '../json/json.js';
import { LIMITS } from '../limits.js';

export const text = z.string().regex(/\S/, 'must not be empty');

const WORDS = new Map([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
]);

/** YAML 1.2 reads `yes` as text, but people write it for true. */
export const flag = z.preprocess(
  (value) => (typeof value === 'string' ? (WORDS.get(value.toLowerCase()) ?? value) : value),
  z.boolean(),
);

export const seconds = z
  .number()
  .positive()
  .max(Math.floor(LIMITS.timerMs / 4000));

/** An http(s) URL with no credentials: they would be committed, and `fetch` rejects them. */
export const webAddress = z
  .string()
  .refine(
    (address) => /^https?:\/\/[^/@]+(\/|$)/.test(address) && URL.canParse(address),
    'must be a URL that starts with http:// or https://, and holds no user or password',
  );

/** Arguments for `.refine` that require exactly one of these keys. */
export function hasOneOf(...keys: string[]): [(value: object) => boolean, string] {
  return [
    (value) => keys.filter((key) => child(value, key) !== undefined).length === 1,
    `needs exactly one of ${keys.slice(0, -1).join(', ')} and ${keys.slice(-1).join('')}`,
  ];
}

export const attributes = z.record(z.string(), z.unknown());

export const worldSchema = z.record(z.string(), z.record(z.string(), attributes));
export type World = z.infer<typeof worldSchema>;

/** A list, or a single item written without the brackets. */
export function listOf<Item extends z.ZodType>(item: Item) {
  return z.preprocess(
    (value) => (typeof value === 'string' || isRecord(value) ? [value] : value),
    z.array(item),
  );
}

const JSON_TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'] as const;

/** Gemini writes types in capitals, and has a name for "any". */
function fromGemini(type: unknown): unknown {
  if (type === 'TYPE_UNSPECIFIED') return 'object';
  return typeof type === 'string' && type === type.toUpperCase() ? type.toLowerCase() : type;
}

/** Catches mistakes that would make a JSON Schema match everything or nothing. */
const subschema: z.ZodType = z.preprocess(
  (value) => (typeof value === 'boolean' ? {} : value),
  z.looseObject({
    type: listOf(z.preprocess(fromGemini, z.enum(JSON_TYPES))).optional(),
    required: z.array(z.string()).optional(),
    enum: z.array(z.unknown()).optional(),
    properties: z.lazy(() => z.record(z.string(), subschema)).optional(),
    items: z.unknown().check(checkSchemas).optional(),
  }),
);

/** Checks a schema or a list of schemas. A zod union would hide the path of the error. */
function checkSchemas({ value, issues }: z.core.ParsePayload): void {
  const schema = isList(value) ? z.array(subschema) : subschema;
  // Without its message, an issue is worded by the error map of the outer parse.
  for (const { message, ...issue } of schema.safeParse(value, { reportInput: true }).error
    ?.issues ?? [])
    issues.push(issue as z.core.$ZodRawIssue);
}

/** A JSON Schema. It is validated but not rewritten, because the agent passes it to its model. */
export const jsonSchema = attributes.check(checkSchemas);
