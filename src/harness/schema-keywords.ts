import { isList, isRecord } from '../schema/json.js';
import { nearest } from '../text/nearest.js';
import type { Entry } from './entry.js';

/** Each holds a schema, or a list of them. */
const NESTING = [
  ...['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'contains', 'propertyNames'],
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems'],
  ...['additionalProperties', 'unevaluatedProperties'],
];

/** Each holds schemas by name. */
const NAMING = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'];

const KEYWORDS = [
  ...NESTING,
  ...NAMING,
  ...['type', 'enum', 'const', 'required', 'dependentRequired', 'dependencies'],
  ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
  ...['minLength', 'maxLength', 'pattern', 'format', 'minProperties', 'maxProperties'],
  ...['minItems', 'maxItems', 'uniqueItems', 'minContains', 'maxContains'],
  ...['$schema', '$id', '$ref', '$anchor', '$comment', '$recursiveRef', '$recursiveAnchor'],
  ...['title', 'description', 'default', 'examples', 'deprecated', 'readOnly', 'writeOnly'],
  ...['contentEncoding', 'contentMediaType', 'example', 'nullable', 'discriminator'],
];

/** JSON Schema ignores a keyword that it does not know, which would leave a scorer checking less. */
export function refuseUnknownKeywords(schema: Entry): void {
  if (isList(schema.value)) schema.items().forEach(refuseUnknownKeywords);
  for (const key of keysOf(schema)) {
    const entry = schema.at(key);
    if (NESTING.includes(key)) refuseUnknownKeywords(entry);
    if (NAMING.includes(key))
      for (const name of keysOf(entry)) refuseUnknownKeywords(entry.at(name));
    if (KEYWORDS.includes(key) || key.startsWith('x-')) continue;
    const meant = nearest(key, KEYWORDS, 2);
    throw entry.error(
      'config_invalid',
      `"${key}" would check nothing in a JSON Schema. ${meant === undefined ? '' : `Did you mean "${meant}"? `}A field goes under "properties", and a key of your own starts with "x-".`,
    );
  }
}

function keysOf({ value }: Entry): string[] {
  return isRecord(value) ? Object.keys(value) : [];
}
