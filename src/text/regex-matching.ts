// Matches a user's regex against a reply, ignoring typography. Only the host process may call this,
// because a regex can backtrack for ever and the host can be killed.
import {
  plainText,
  readingsOf,
  withDecodedJson,
  spellingsOf,
  type Strictness,
} from './matching.js';
import { literally, parseRegex, type Token } from './regex-syntax.js';
import { type KeepPredicate, plainCharacter } from './typography.js';

export type Matcher = (reply: string) => boolean;

const SPACE_OR_LINE_BREAK = '(?: |\\n+(?!\\n))';

/** These scripts put no spaces between words. */
const WORD = '(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}])[\\p{L}\\p{M}\\p{N}_]';
const NOT_INSIDE_A_WORD = `(?!(?<=${WORD})${WORD})`;

export function regexMatcher(written: string, { ignoreCase = false, exact }: Strictness): Matcher {
  const parsed = parseRegex(written.normalize(), ignoreCase);
  const compile = (tokens: Token[]) =>
    new RegExp(tokens.map(({ source }) => source).join(''), parsed.flags);
  const tokens = withWorkingBoundaries(parsed.tokens);
  const asWritten = compile(tokens);
  if (exact || isAboutRawText(asWritten.source))
    return (reply) => asWritten.test(reply.normalize());

  const plainTokens = tokens.map(plainToken);
  const plain = compile(plainTokens);
  const keeps = keepNamedCharacters(plainTokens, parsed.flags);
  const withLinks: KeepPredicate = (character) => character === '[' || keeps(character);
  const views = (reply: string, keepers: KeepPredicate[]) =>
    withDecodedJson(reply).flatMap((text) => keepers.map((each) => plainText(text, each)));

  // A pattern that requires something to be absent, such as ^[^*]*$, would always match a variant
  // of the reply that has it stripped. So such a pattern is tested only against plain text that
  // still has every character that the pattern names.
  if (tokens.some(isNegative)) {
    const keepers = /http|www|:\\\/|@/.test(plain.source) ? [withLinks] : [keeps, withLinks];
    return (reply) => views(reply, keepers).some((text) => plain.test(text));
  }
  return (reply) => {
    if (asWritten.test(reply.normalize())) return true;
    const spacedDashes = plainText(reply.replaceAll('—', ' — '));
    const readings = new Set([...readingsOf(reply), ...views(reply, [keeps]), spacedDashes]);
    return [...readings].some((reading) =>
      [...new Set([reading, ...spellingsOf(reading)])].some((text) => plain.test(text)),
    );
  };
}

/**
 * Whether the pattern tests for non-ASCII characters or repeated spaces. Normalising removes both,
 * so it has to see the raw reply.
 */
function isAboutRawText(source: string): boolean {
  return /[\0- ]-[~\x7f\xff]|\{ASCII\}|\(\?!.*( {2}|( |\\s)\{2)/.test(source);
}

function isNegative({ kind, source }: Token): boolean {
  if (kind === 'open') return source.endsWith('!');
  return kind === 'set' && /^(\(\?:)?\[\^.|^\\[DSWP]/.test(source);
}

/**
 * Normalises a literal character of the pattern. A space also matches a line break, and a
 * typographic character within words, such as ’, becomes its plain form.
 */
function plainToken(token: Token, at: number, tokens: Token[]): Token {
  if (token.kind !== 'character') return token;
  const character = token.spells as string;
  const plain = plainCharacter(character);
  if (character === ' ') return { ...token, source: SPACE_OR_LINE_BREAK };
  if (plain === character || !/[\p{L}\p{N}]/u.test(textAround(tokens, at))) return token;
  const source = plain === ' ' ? SPACE_OR_LINE_BREAK : `(?:${literally(plain)})`;
  return { ...token, source, spells: plain };
}

/** The literal text that a character is part of. */
function textAround(tokens: Token[], at: number): string {
  const isText = (token?: Token) => token?.kind === 'character' || token?.kind === 'repeat';
  let [start, end] = [at, at];
  while (isText(tokens[start - 1])) start--;
  while (isText(tokens[end])) end++;
  return tokens
    .slice(start, end)
    .map(({ spells }) => spells)
    .join('');
}

/** Keeps the characters that the pattern names, as literals or in a class. */
function keepNamedCharacters(tokens: Token[], flags: string): KeepPredicate {
  const spelt = tokens.flatMap(({ kind, source, spells }) => {
    if (kind === 'character') return literally(spells as string);
    return kind === 'set' && spells !== '' && source !== '.' ? `[${spells ?? ''}]` : [];
  });
  const isSpelt = new RegExp(spelt.join('|') || '[]', flags);
  return (character) => isSpelt.test(character);
}

/** JavaScript's \b knows only ASCII words, so \bdésolé\b and \b\$5 would all but never match. */
function withWorkingBoundaries(tokens: Token[]): Token[] {
  const hasOtherLetters = tokens.some(({ spells = '' }) => /(?![\0-\x7f])\p{L}/u.test(spells));
  const isSymbol = (token?: Token) =>
    token?.kind === 'character' && /[^\w\s]/.test(token.spells as string);
  const isEdge = (token?: Token) => !token || ['or', 'open', 'close'].includes(token.kind);
  return tokens.map((token, at) => {
    if (token.source !== '\\b') return token;
    const [before, after] = [tokens[at - 1], tokens[at + 1]];
    const isBesideSymbol =
      (isEdge(before) && before?.kind !== 'close' && isSymbol(after)) ||
      (isSymbol(before) && isEdge(after) && after?.kind !== 'open');
    return hasOtherLetters || isBesideSymbol ? { ...token, source: NOT_INSIDE_A_WORD } : token;
  });
}
