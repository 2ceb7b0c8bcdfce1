import { readJson } from '../../schema/json/integers.js';
import { isList, isRecord, parseJson } from '../../schema/json/json.js';
import { messageOf } from '../../text/errors.js';
import { BULLET, lines } from '../../text/phrases.js';
import { findRepeatedKey } from '../parse/json.js';
import { listedPhrases, QUOTED } from '../load/checks/phrase-lists.js';

/** Parses a non-empty cell. Returns undefined if the cell should be ignored. */
export type Cell = (text: string) => unknown;

export class CellError extends Error {}

/** A spreadsheet saves its booleans in the language that it runs in. */
const TRUE = /^(1|y|x|wahr|vrai|verdadero|verdadeiro|vero|waar|ja|oui|s[ií]|[✓✔☑✅]\ufe0f?)$/iu;
const FALSE = /^(0|n|-|falsch|faux|falso|onwaar|nein|non|☐)$/iu;

/**
 * Parsers from a cell's text to the value that YAML would give. The scenario schema validates it.
 */
export const CELLS = {
  text: (text) => text,
  choice: (text) => text.toLowerCase().replace(/[\s-]+/g, '_'),
  flag: (text) => TRUE.test(text) || (FALSE.test(text) ? false : text),
  count: (text) => (/\d/.test(text) ? text.replace(/[.,]0+$/, '') : undefined),
  json,
  any: (text) => (/^(\{|\[\s*[[{"\d\]])/.test(text) ? json(text) : text),
  texts,
  phrases,
  bans,
  names: (text) => phrases(text.startsWith('[') ? text : text.replace(/[,;]/g, '\n')),
  rules: (text) => {
    const whole = parseJson(text);
    if (isList(whole) || isRecord(whole)) return json(text);
    return lines([text]).map((line) => (/^[[{]/.test(line) ? json(line, text) : line));
  },
} satisfies Record<string, Cell>;

function texts(text: string): unknown {
  const list = parseJson(text);
  if (isList(list)) return list;
  // Report a malformed JSON list. Read as one phrase, it would be a ban that can never fail.
  if (/^\[\s*["'“‘]|^\[[^\]]*,[^\]]*\],?$/.test(text)) return json(text);
  return lines([text]);
}

/** One phrase per line, without bullets or quotes. Quotes stay if they stop a split at commas. */
function phrases(text: string): unknown {
  if (text.startsWith('[')) return texts(text);
  return lines([text]).map((line) => {
    const item = line.replace(BULLET, '');
    const inner = item.replace(QUOTED, '$1');
    return listedPhrases(inner, { wordsOnly: true }) ? item : inner;
  });
}

/** Parses must_not_say. A single line that lists several phrases is split later, as in YAML. */
function bans(text: string): unknown {
  const isPlainLine = !/^\[|\n/.test(text) && !BULLET.test(text) && !QUOTED.test(text);
  return isPlainLine && listedPhrases(text) ? text : phrases(text);
}

function json(text: string, whole = text): unknown {
  let value: unknown;
  try {
    value = readJson(text);
  } catch (error) {
    if (whole !== text) json(whole);
    const advice = /^[[{]/.test(text)
      ? 'Write it with straight double quotes, and no comma at the end.'
      : 'If the column is for something else, rename it.';
    throw new CellError(`This is not valid JSON: ${messageOf(error)}. ${advice}`);
  }
  const twice = findRepeatedKey(text, value);
  if (twice) throw new CellError(twice.message);
  return value;
}
