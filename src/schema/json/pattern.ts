// Translates a JSON Schema `pattern` to JavaScript. Real schemas have patterns written for Python,
// Go, Rust, Java, .NET and PCRE.
import { orNothing } from '../../text/or-nothing.js';

const POSIX_CLASSES = new Map(
  Object.entries({
    alnum: 'A-Za-z0-9',
    alpha: 'A-Za-z',
    ascii: '\\x00-\\x7f',
    blank: ' \\t',
    cntrl: '\\x00-\\x1f\\x7f',
    digit: '0-9',
    graph: '!-~',
    lower: 'a-z',
    print: ' -~',
    punct: '!-\\/:-@\\[-`\\{-~',
    space: '\\s',
    upper: 'A-Z',
    word: '\\w',
    xdigit: '0-9A-Fa-f',
  }),
);

/** Escapes that stand for a set of characters, as the inside of a class. */
const SETS = new Map([['\\h', '\\t\\p{Zs}']]);
const UNICODE_SETS = new Map([...SETS, ['\\w', '\\p{L}\\p{M}\\p{N}_'], ['\\d', '\\p{Nd}']]);

const SPELLINGS = new Map([
  ['\\A', '(?<![^])'],
  ['\\z', '(?![^])'],
  ['\\Z', '(?![^])'],
  ['\\R', '(?:\\r\\n|[\\n\\r])'],
  ['\\a', '\\x07'],
  ['\\e', '\\x1b'],
  // JavaScript has no atomic groups. A plain group matches everything that an atomic one would.
  ['(?>', '(?:'],
  ['(?P<', '(?<'],
]);

const ESCAPE = String.raw`\\(?:[pPxu]\{[^}]*\}|[pP][A-Z]|U[\dA-Fa-f]{8}|[^])`;
const POSIX_CLASS = String.raw`\[:[a-z]+:\]`;
const CLASS_ITEM = new RegExp(`${POSIX_CLASS}|${ESCAPE}|[^]`, 'gu');
const TOKEN = new RegExp(
  [
    String.raw`\\Q[^]*?(?:\\E|$)`,
    ESCAPE,
    String.raw`\[\^?\]?(?:${POSIX_CLASS}|\\[^]|[^\]\\])*\]`,
    String.raw`\(\?(?:#[^)]*\)|P=\w+\)|P<|>|[a-zA-Z]*(?:-[a-zA-Z]+)?\))`,
    String.raw`(?:[*+?]|\{(?:\d+(?:,\d*)?|,\d+)\})\+?`,
    '[^]',
  ].join('|'),
  'gu',
);

/**
 * Throws a SyntaxError if the pattern cannot be translated. With `isUnicode`, `\w` and `\d` match
 * the letters and digits of every script, as they do in Python, Rust and .NET.
 */
export function compilePattern(pattern: string, isUnicode = false): RegExp {
  // A valid JavaScript pattern is used as is, unless it has a POSIX class, which would be misread.
  if (!isUnicode && !pattern.includes('[:') && isValid(pattern)) return new RegExp(pattern, 'u');

  const sets = isUnicode ? UNICODE_SETS : SETS;
  const flags = new Set<string>();
  let source = '';
  let isComment = false;
  for (const token of pattern.match(TOKEN) ?? []) {
    const switched = /^\(\?([a-zA-Z]*)(?:-[a-zA-Z]+)?\)$/.exec(token)?.[1];
    // An inline flag becomes a flag of the whole pattern, so it also affects what comes before it.
    if (switched !== undefined) for (const flag of switched) flags.add(flag);
    else if (isComment) isComment = !token.includes('\n');
    else if (flags.has('x') && /^[\s#]$/.test(token)) isComment = token === '#';
    else source += translate(token, sets);
  }
  return new RegExp(source, ['u', ...['i', 'm', 's'].filter((flag) => flags.has(flag))].join(''));
}

function translate(token: string, sets: ReadonlyMap<string, string>): string {
  if (token.startsWith('\\Q')) return token.replace(/^\\Q|\\E$/g, '').replace(/\W/gu, literal);
  if (token.startsWith('(?#')) return '';
  if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`;
  if (/^[{}\]]$/.test(token)) return literal(token);
  if (/^[*+?{]/.test(token)) return token.replace('{,', '{0,').replace(/(?<=.)\+$/, '');
  if (/^\[./s.test(token)) return translateClass(token, sets);
  const set = setOf(token, sets);
  return set === undefined ? translateCharacter(token) : `[${set}]`;
}

function translateClass(token: string, sets: ReadonlyMap<string, string>): string {
  const opening = token.startsWith('[^') ? '[^' : '[';
  const items = token.slice(opening.length, -1).match(CLASS_ITEM) ?? [];
  const isSet = (item = '') => /^(\\[dDhpPsSwW]|\[:)/.test(item);
  const inside = items.map((item, index) => {
    // Next to a set, as in `[\w-.]`, a hyphen is no range.
    const isPlainHyphen = item === '-' && (isSet(items[index - 1]) || isSet(items[index + 1]));
    if (isPlainHyphen || item === ']') return literal(item);
    return setOf(item, sets) ?? translateCharacter(item);
  });
  return `${opening}${inside.join('')}]`;
}

function setOf(token: string, sets: ReadonlyMap<string, string>): string | undefined {
  const name = /^\[:([a-z]+):\]$/.exec(token)?.[1];
  if (name !== undefined && !POSIX_CLASSES.has(name))
    throw new SyntaxError(`There is no class ${token}`);
  // Java writes the same classes as `\p{Alnum}`.
  const javaName = /^\\p\{([A-Z]\w+)\}$/.exec(token)?.[1]?.toLowerCase();
  return sets.get(token) ?? POSIX_CLASSES.get(name ?? javaName ?? '');
}

function translateCharacter(token: string): string {
  const [, hex] = /^\\(?:x\{|U)([\dA-Fa-f]+)\}?$/.exec(token) ?? [];
  if (hex !== undefined) return `\\u{${hex}}`;
  const [, sign, name] = /^\\([pP])\{?(?:Is)?([^{}]+)\}?$/.exec(token) ?? [];
  if (sign !== undefined && name !== undefined)
    return `\\${sign}{${isValid(`\\p{${name}}`) ? name : `Script=${name}`}}`;
  // Other engines let any punctuation be escaped.
  if (/^\\[^A-Za-z\d]$/u.test(token)) return literal(token.slice(1));
  return SPELLINGS.get(token) ?? token;
}

function literal(character: string): string {
  return `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`;
}

function isValid(source: string): boolean {
  return orNothing(() => new RegExp(source, 'u')) !== undefined;
}
