import { child, isList, isRecord, jsonOrText } from '../../schema/json/json.js';
import { orNothing } from '../../text/or-nothing.js';
import { Fields } from './fields.js';

/**
 * The regex is sticky, so matching stops at the first text that is not part of a Python literal.
 */
const PYTHON_TOKEN =
  /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|,\s*[)\]}]|[\w.+-]+|\s+|[{}[\](),:]/gsy;
const PYTHON_WORDS = new Map([
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'null'],
  ['(', '['],
  [')', ']'],
]);
const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/gs;
const CONTROL_CHARACTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** Decodes a call's arguments, however they are encoded. Text that cannot be parsed stays text. */
export function decodeArguments(written: unknown): unknown {
  const value = decode(written) ?? {};
  if (typeof value === 'string') return value.trim() === '' ? {} : value;
  return fromPairs(value) ?? value;
}

/** The value behind JSON text (encoded any number of times), a Python literal or a protobuf Struct. */
export function decode(written: unknown): unknown {
  if (typeof written !== 'string') return fromStruct(written) ?? written;
  const parsed = jsonOrText(written);
  return parsed === written ? (fromPython(written) ?? written) : decode(parsed);
}

/** Parses the output of Python's `str()` for a dict or a list. */
function fromPython(text: string): unknown {
  if (!/^\s*[{[]/.test(text)) return undefined;
  // Millions of escapes in one string overflow the regex's stack.
  const tokens = orNothing(() => text.match(PYTHON_TOKEN)) ?? [];
  if (tokens.join('').length < text.length) return undefined;
  const json = tokens
    .map((token, index) => {
      if (/^['"]/.test(token)) return JSON.stringify(unescaped(token.slice(1, -1)));
      if (/^\w/.test(token) && tokens[index + 1] === ':') return JSON.stringify(token);
      const word = token.replace(/^,\s*(?=[)\]}])/, '');
      return PYTHON_WORDS.get(word) ?? word;
    })
    .join('');
  const value = jsonOrText(json);
  return typeof value === 'string' ? undefined : value;
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, code: string) =>
    code.length > 1
      ? String.fromCodePoint(parseInt(code.slice(1), 16))
      : (CONTROL_CHARACTERS[code] ?? code),
  );
}

/**
 * Decodes a protobuf Struct. A tool may have an argument named `fields`, so every value must be a
 * protobuf Value.
 */
function fromStruct(value: unknown): Record<string, unknown> | undefined {
  const written = child(value, 'fields');
  if (written === undefined || Object.keys(value as object).length > 1) return undefined;
  const fields = fromPairs(written) ?? written;
  if (!isRecord(fields)) return undefined;
  const entries = Object.entries(fields).map(([key, item]) => [key, fromValue(item)] as const);
  return entries.length > 0 && entries.every(([, item]) => item !== undefined)
    ? Object.fromEntries(entries)
    : undefined;
}

function fromValue(value: unknown): unknown {
  const fields = new Fields(value);
  if (fields.has('structvalue')) return fromStruct(fields.get('structvalue')) ?? {};
  if (fields.has('listvalue')) {
    const items = fields.inside('listvalue').get('values');
    return isList(items) ? items.map((item) => fromValue(item) ?? null) : [];
  }
  const isNull = ['nullValue', 'null_value'].some((key) => child(value, key) !== undefined);
  return fields.get('stringvalue', 'numbervalue', 'boolvalue') ?? (isNull ? null : undefined);
}

/** A protobuf map, and the parameters of Bedrock's agents, are lists of names with values. */
function fromPairs(value: unknown): Record<string, unknown> | undefined {
  if (!isList(value)) return undefined;
  const pairs = value.map((item) => [new Fields(item).text('key', 'name'), child(item, 'value')]);
  return pairs.every(([key, item]) => key !== undefined && item !== undefined)
    ? Object.fromEntries(pairs as [string, unknown][])
    : undefined;
}
