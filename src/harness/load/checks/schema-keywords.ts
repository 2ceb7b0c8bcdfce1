import { BOUNDS, NAMING, NESTING } from '../../../schema/json/dialects.js';
import { isList, isRecord } from '../../../schema/json/json.js';
import { compilePattern } from '../../../schema/json/pattern.js';
import { messageOf } from '../../../text/errors.js';
import { nearest } from '../../../text/nearest.js';
import type { Entry } from '../../parse/entry.js';

const KEYWORDS = [
  ...NESTING,
  ...NAMING,
  ...BOUNDS,
  ...['type', 'enum', 'const', 'required', 'dependentRequired', 'pattern', 'format', 'uniqueItems'],
  ...['$schema', '$id', '$ref', '$anchor', '$comment', '$recursiveRef', '$recursiveAnchor'],
  ...['title', 'description', 'default', 'examples', 'deprecated', 'readOnly', 'writeOnly'],
  ...['contentEncoding', 'contentMediaType', 'contentSchema'],
  // From OpenAPI, and from generators.
  ...['example', 'nullable', 'discriminator', 'xml', 'externalDocs', 'components', 'id'],
  ...['$dynamicRef', '$dynamicAnchor', 'propertyOrdering'],
];

/** Each is also a likely name for a field. */
const TEXTS = ['title', 'description', 'id'];
const FORMATS = ['date-time', 'date', 'time', 'duration', 'email', 'uri', 'uuid', 'ipv4', 'ipv6'];

/** JSON Schema ignores a keyword that it does not know, which would leave a scorer checking less. */
export function refuseUnknownKeywords(schema: Entry): void {
  if (isList(schema.value)) schema.items().forEach(refuseUnknownKeywords);
  for (const key of keysOf(schema)) {
    const entry = schema.at(key);
    if (NESTING.includes(key)) refuseUnknownKeywords(entry);
    if (NAMING.includes(key))
      for (const name of keysOf(entry)) refuseUnknownKeywords(entry.at(name));
    if (key === 'format') refuseMisspeltFormat(entry);
    if (key === 'pattern') refuseUnreadablePattern(entry);
    const isField = TEXTS.includes(key) && isRecord(entry.value);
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

/** Compiling is safe here. Only matching can hang, and the host does that. */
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
