import {
  BOUND_KEYWORDS,
  SCHEMA_MAP_KEYWORDS,
  SUBSCHEMA_KEYWORDS,
} from '../../../schema/json/dialects.js';
import { isList, isRecord } from '../../../schema/json/json.js';
import { compilePattern } from '../../../schema/json/pattern.js';
import { messageOf } from '../../../text/errors.js';
import { nearest } from '../../../text/nearest.js';
import type { Entry } from '../../parse/entry.js';

const KEYWORDS = [
  ...SUBSCHEMA_KEYWORDS,
  ...SCHEMA_MAP_KEYWORDS,
  ...BOUND_KEYWORDS,
  ...['type', 'enum', 'const', 'required', 'dependentRequired', 'pattern', 'format', 'uniqueItems'],
  ...['$schema', '$id', '$ref', '$anchor', '$comment', '$recursiveRef', '$recursiveAnchor'],
  ...['title', 'description', 'default', 'examples', 'deprecated', 'readOnly', 'writeOnly'],
  ...['contentEncoding', 'contentMediaType', 'contentSchema'],
  // From OpenAPI, and from generators.
  ...['example', 'nullable', 'discriminator', 'xml', 'externalDocs', 'components', 'id'],
  ...['$dynamicRef', '$dynamicAnchor', 'propertyOrdering'],
];

/**
 * Keywords that are also common field names. With a mapping as its value, one is a misplaced field.
 */
const FIELD_LIKE_KEYWORDS = ['title', 'description', 'id'];
const FORMATS = ['date-time', 'date', 'time', 'duration', 'email', 'uri', 'uuid', 'ipv4', 'ipv6'];

/**
 * Rejects unknown keywords. JSON Schema ignores them, so the scorer would check less than intended.
 */
export function refuseUnknownKeywords(schema: Entry): void {
  if (isList(schema.value)) schema.items().forEach(refuseUnknownKeywords);
  for (const key of keysOf(schema)) {
    const entry = schema.at(key);
    if (SUBSCHEMA_KEYWORDS.includes(key)) refuseUnknownKeywords(entry);
    if (SCHEMA_MAP_KEYWORDS.includes(key))
      for (const name of keysOf(entry)) refuseUnknownKeywords(entry.at(name));
    if (key === 'format') refuseMisspeltFormat(entry);
    if (key === 'pattern') refuseUnreadablePattern(entry);
    const isField = FIELD_LIKE_KEYWORDS.includes(key) && isRecord(entry.value);
    if ((KEYWORDS.includes(key) && !isField) || key.startsWith('x-')) continue;
    const meant = isField ? undefined : nearest(key, KEYWORDS, 2);
    throw entry.error(
      'config_invalid',
      `"${key}" would check nothing in a JSON Schema. ${meant === undefined ? '' : `Did you mean "${meant}"? `}A field goes under "properties", and a key of your own starts with "x-".`,
    );
  }
}

function refuseMisspeltFormat(entry: Entry): void {
  const written = String(entry.value);
  const meant = nearest(written, FORMATS, 0);
  if (meant !== undefined && meant !== written)
    throw entry.error(
      'config_invalid',
      `The format "${written}" would check nothing. Write "${meant}".`,
    );
}

/**
 * Compiling a pattern is safe here. Only matching can hang, and that happens in the host process.
 */
function refuseUnreadablePattern(entry: Entry): void {
  if (typeof entry.value !== 'string') return;
  try {
    compilePattern(entry.value);
  } catch (error) {
    throw entry.error('config_invalid', `${messageOf(error)}. Write it in JavaScript's syntax.`);
  }
}

function keysOf({ value }: Entry): string[] {
  return isRecord(value) ? Object.keys(value) : [];
}
