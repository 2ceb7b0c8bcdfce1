// Converts JSON Schema dialects (older drafts, OpenAPI's and Gemini's) to JSON Schema 2020-12.
import { isNumeric, readNumber } from './integers.js';
import { isList, isRecord } from './json.js';

type Schema = Record<string, unknown>;

/** Keywords whose value is a schema or a list of schemas. */
export const SUBSCHEMA_KEYWORDS = [
  ...['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'contains', 'propertyNames'],
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems'],
  ...['additionalProperties', 'unevaluatedProperties'],
];

/** Keywords whose value maps names to schemas. */
export const SCHEMA_MAP_KEYWORDS = [
  ...['properties', 'patternProperties', 'dependentSchemas', 'dependencies'],
  ...['$defs', 'definitions'],
];

export const BOUND_KEYWORDS = [
  ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
  ...['minLength', 'maxLength', 'minProperties', 'maxProperties'],
  ...['minItems', 'maxItems', 'minContains', 'maxContains'],
];

const GEMINI_KEYWORDS = new Map([
  ['ref', '$ref'],
  ['defs', '$defs'],
  // Gemini's Python SDK writes the other keywords in snake case.
  ...[...SUBSCHEMA_KEYWORDS, ...BOUND_KEYWORDS].map(
    (key) => [key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`), key] as const,
  ),
]);

const standardForms = new WeakMap<Schema, Schema>();

/** The same rules in JSON Schema 2020-12. */
export function standardSchema(schema: Schema): Schema {
  const standard =
    standardForms.get(schema) ??
    withoutUnusedIds(
      mapSchemas(schema, (each) => withNull(withCurrentKeywords(withNumbers(each))), renamed),
    );
  standardForms.set(schema, standard);
  return standard;
}

/** Turns BigInt bounds, such as the largest int64, into numbers. Schema libraries throw on them. */
export function withRoundedBounds(schema: Schema): Schema {
  return mapSchemas(schema, (each) =>
    mapValues(each, (value, key) =>
      typeof value === 'bigint' && BOUND_KEYWORDS.includes(key) ? Number(value) : value,
    ),
  );
}

/**
 * Maps `root` and every schema nested in it. `before` runs on a schema before its subschemas are
 * mapped, and `after` runs afterwards.
 */
export function mapSchemas(
  root: Schema,
  after: (schema: Schema) => Schema,
  before = (schema: Schema) => schema,
): Schema {
  const visit = (value: unknown): unknown => {
    if (isList(value)) return value.map(visit);
    return isRecord(value) ? mapSchemas(value, after, before) : value;
  };
  const named = (value: unknown) => (isRecord(value) ? mapValues(value, visit) : value);
  return after(
    mapValues(before(root), (value, key) => {
      if (SUBSCHEMA_KEYWORDS.includes(key)) return visit(value);
      if (SCHEMA_MAP_KEYWORDS.includes(key)) return named(value);
      // OpenAPI keeps the targets of references in `components.schemas`.
      return key === 'components' && isRecord(value) ? mapValues(value, named) : value;
    }),
  );
}

function mapValues(record: Schema, change: (value: unknown, key: string) => unknown): Schema {
  return Object.fromEntries(Object.entries(record).map(([key, item]) => [key, change(item, key)]));
}

/**
 * Gives keywords and types their standard names, and drops the nulls that SDKs write for unset
 * keywords.
 */
function renamed(schema: Schema): Schema {
  const entries = Object.entries(schema).filter(
    ([key, value]) => key !== '$schema' && (value !== null || key === 'const' || key === 'default'),
  );
  const standard = Object.fromEntries(
    entries.map(([key, value]) => [GEMINI_KEYWORDS.get(key) ?? key, value]),
  );
  if (typeof schema.ref === 'string') standard.$ref = schema.ref.replace('#/defs/', '#/$defs/');
  if (standard.type === 'TYPE_UNSPECIFIED') delete standard.type;
  const lower = (type: unknown) => String(type).toLowerCase();
  if ('type' in standard)
    standard.type = isList(standard.type) ? standard.type.map(lower) : lower(standard.type);
  return standard;
}

/** Converts bounds and numeric enum values to numbers. Gemini writes them as strings. */
function withNumbers(schema: Schema): Schema {
  const asNumber = (value: unknown) =>
    typeof value === 'string' && value.trim() !== '' && Number.isFinite(Number(value))
      ? readNumber(value)
      : value;
  const isOfNumbers = schema.type === 'integer' || schema.type === 'number';
  return mapValues(schema, (value, key) => {
    if (key === 'enum' && isOfNumbers && isList(value)) return value.map(asNumber);
    return BOUND_KEYWORDS.includes(key) ? asNumber(value) : value;
  });
}

/** Rewrites the keywords of drafts 4 to 7 in their 2020-12 form. */
function withCurrentKeywords(schema: Schema): Schema {
  const current = { ...schema };
  if (isList(schema.items)) {
    Object.assign(current, { prefixItems: schema.items, items: schema.additionalItems ?? true });
    delete current.additionalItems;
  }
  for (const [exclusive, bound] of [
    ['exclusiveMinimum', schema.minimum],
    ['exclusiveMaximum', schema.maximum],
  ] as const) {
    if (schema[exclusive] === true && isNumeric(bound)) current[exclusive] = bound;
    else if (typeof schema[exclusive] === 'boolean') Reflect.deleteProperty(current, exclusive);
  }
  return current;
}

/**
 * Allows null wherever `nullable` or the type does, even if an `enum` omits it, as providers do.
 */
function withNull({ nullable, ...schema }: Schema): Schema {
  const types = schema.type === undefined ? [] : [schema.type].flat();
  if (nullable !== true && !types.includes('null')) return schema;
  if (isList(schema.enum) && !schema.enum.includes(null)) schema.enum = [...schema.enum, null];
  if (nullable !== true) return schema;
  if (types.length > 0 && !types.includes('null')) schema.type = [...types, 'null'];
  if (isList(schema.anyOf)) schema.anyOf = [{ type: 'null' }, ...schema.anyOf];

  const refusesNull = ([key]: [string, unknown]) =>
    ['$ref', 'allOf', 'oneOf', 'not', 'const', 'if', 'then', 'else'].includes(key);
  const entries = Object.entries(schema);
  if (!entries.some(refusesNull)) return schema;
  // The other keywords stay where they are, since a `$ref` may point into them.
  return {
    ...Object.fromEntries(entries.filter((entry) => !refusesNull(entry))),
    if: { type: 'null' },
    else: Object.fromEntries(entries.filter(refusesNull)),
  };
}

/**
 * Drops unused and repeated `$id`s. Generators repeat one at each use of a type, and validators
 * reject that.
 */
function withoutUnusedIds(root: Schema): Schema {
  const references: string[] = [];
  mapSchemas(root, (schema) => {
    if (typeof schema.$ref === 'string') references.push(schema.$ref);
    return schema;
  });
  const isByPointer = references.every((reference) => /^#(\/|$)/.test(reference));
  const seen = new Set<unknown>();
  return mapSchemas(
    root,
    (schema) => schema,
    ({ $id, ...schema }) => {
      if ($id === undefined || isByPointer || seen.has($id)) return schema;
      seen.add($id);
      return { $id, ...schema };
    },
  );
}
