// Compares a reply with a phrase, ignoring typography. The reply is tried both with and without its
// markup, so stripping markup never hides a link's URL or a name like __init__.
import { unfenced, withoutMarkup } from './markup.js';
import {
  includesWholeNumbers,
  withoutGrouping,
  withoutZeroFractions,
  withShortAmounts,
} from './numbers-in-text.js';
import { orNothing } from './or-nothing.js';
import { KEEPS_NOTHING, plainCharacters, tightDashes } from './typography.js';

export interface Strictness {
  ignoreCase?: boolean;
  /** Compare character for character, without normalising typography. */
  exact?: boolean;
}

const JSON_PIECE = /"[^"\\]*(?:\\.[^"\\]*)*"|\s+|[,:]/g;

export function holdsPhrase(reply: string, phrase: string, strictness: Strictness = {}): boolean {
  return compare(reply, phrase, strictness, includesWholeNumbers, (text, part) =>
    text.includes(part),
  );
}

export function equalsPhrase(reply: string, phrase: string, strictness: Strictness = {}): boolean {
  const isSame = (text: string, other: string) => text.trim() === other.trim();
  const [given, wanted] = strictness.exact ? [] : [reply, phrase].map(readJson);
  if (given === undefined || wanted === undefined)
    return compare(reply, phrase, strictness, isSame);
  // In JSON, `*` is not markup and `[1,000]` is not one number, so neither is normalised.
  const asData = { ...strictness, exact: true };
  return compare(plainCharacters(given), plainCharacters(wanted), asData, isSame);
}

/** Drops the trailing line break that a YAML block scalar adds, which authors do not intend. */
export function withoutBlockEnd(value: string): string {
  return value.replace(/(?<=\S)\n$/, '');
}

/**
 * The reply with plain characters and no markup, except for the characters that `keeps` accepts.
 */
export function plainText(reply: string, keeps = KEEPS_NOTHING): string {
  return plainCharacters(withoutMarkup(plainCharacters(reply, keeps), keeps), keeps).trim();
}

/** The reply, followed by its decoded form if it is JSON. */
export function withDecodedJson(reply: string): string[] {
  const json = readJson(reply);
  return json === undefined ? [reply] : [reply, json];
}

/** The variants of a reply to match against: with and without markup, all with plain characters. */
export function readingsOf(reply: string): string[] {
  return unique(withDecodedJson(reply).flatMap((text) => [plainCharacters(text), plainText(text)]));
}

/** Variants of a text with its numbers and dashes normalised. */
export function spellingsOf(reading: string): string[] {
  const ungrouped = withoutGrouping(reading);
  return unique([ungrouped, withoutZeroFractions(shortened(ungrouped))]);
}

/** A scenario's checks look at the same reply one after another. */
let lastReply: { reply: string; ignoreCase?: boolean; spellings: string[] } | undefined;

type Test = (text: string, phrase: string) => boolean;

function compare(
  reply: string,
  phrase: string,
  { ignoreCase, exact }: Strictness,
  test: Test,
  exactTest = test,
): boolean {
  const cased = (text: string) => (ignoreCase ? text.toLowerCase() : text).normalize();
  if (exact) return exactTest(cased(reply), cased(phrase));
  // A phrase with no letter or digit is not normalised: a ban on "—" must not also ban "-".
  if (!/[\p{L}\p{N}]/u.test(phrase))
    return [reply, ...readingsOf(reply)].some((text) => exactTest(cased(text), cased(phrase)));

  const inOneLine = (text: string) => cased(text).replace(/\s{2,}|\n/g, ' ');
  const wanted = unique(withDecodedJson(phrase).map((text) => plainCharacters(text)))
    .map((text) => withoutGrouping(inOneLine(text)))
    .flatMap((text) => unique([text, shortened(text)]));
  if (lastReply?.reply !== reply || lastReply.ignoreCase !== ignoreCase) {
    const spellings = readingsOf(reply).flatMap((reading) => spellingsOf(inOneLine(reading)));
    lastReply = { reply, ignoreCase, spellings };
  }
  return lastReply.spellings.some((text) => wanted.some((each) => test(text, each)));
}

function shortened(text: string): string {
  return tightDashes(withShortAmounts(text));
}

/** A JSON object or list with its escapes undone, and one space after each comma and colon. */
function readJson(text: string): string | undefined {
  const json = unfenced(text).trim();
  // A parse that fails is slow, and text such as "[END]" is common.
  if (!/^(\{\s*["}]|\[\s*([-\d"{[\]]|true|false|null))/.test(json)) return undefined;
  return orNothing(() => {
    JSON.parse(json);
    return json.replace(JSON_PIECE, (piece) => {
      if (piece.startsWith('"')) return `"${JSON.parse(piece) as string}"`;
      return piece.trim() && `${piece} `;
    });
  });
}

function unique(texts: string[]): string[] {
  return [...new Set(texts)];
}
