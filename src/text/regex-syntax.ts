// Translates a scorer's regex, written for JavaScript, Python or PCRE, to JavaScript with the u
// flag. Without that flag, JavaScript reads unknown escapes such as \p{L} or \A as plain letters,
// and the pattern would silently match nothing.

/** One element of a pattern, in the syntax of JavaScript's u flag. */
export interface Token {
  kind: 'character' | 'set' | 'open' | 'close' | 'or' | 'repeat' | 'assertion' | 'reference';
  source: string;
  /** The literal character that the token matches, or the members of a character class. */
  spells?: string;
}

export interface ParsedRegex {
  tokens: Token[];
  flags: string;
}

const ESCAPE = String.raw`\\(?:[pPux]\{[^{}]*\}|[pP][A-Z]|k<[^<>]*>|U[\da-fA-F]{8}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[A-Za-z]|0[0-7]{0,2}|\d+|[^])`;
const TOKEN = String.raw`${ESCAPE}|\[(?:\[:[a-z]+:\]|\\[^]|[^\\\]])*\]?|\(\?(?:P=\w+|#[^()]*)\)|\((?:\?(?:<?[=!]|P?<\w+>|[a-z-]*:))?|(?:[*+?]|\{(?:\d+,?\d*|,\d+)\})\??|[^]`;
const MEMBER = String.raw`\[:[a-z]+:\]|${ESCAPE}|[^]`;

const POSIX_CLASSES = new Map(
  Object.entries({
    ...{ alpha: '\\p{L}', alnum: '\\p{L}\\d', upper: '\\p{Lu}', lower: '\\p{Ll}', word: '\\w' },
    ...{ digit: '\\d', xdigit: '\\da-fA-F', space: '\\s', blank: ' \\t', cntrl: '\\p{Cc}' },
    ...{ punct: '\\p{P}\\p{S}', ascii: '\\p{ASCII}', print: '\\P{C}', graph: '!-~' },
  }).map(([name, members]) => [`[:${name}:]`, members]),
);

/** Unicode's own Emoji property also holds the digits, # and *, which nobody means by it. */
const EMOJI = '\\p{Extended_Pictographic}\\p{Emoji_Presentation}\\u20e3';

const CONTROLS = new Map(Object.entries({ n: '\n', r: '\r', t: '\t', f: '\f', v: '\v' }));

const FIXED = new Map<string, Token>([
  ['|', { kind: 'or', source: '|' }],
  [')', { kind: 'close', source: ')' }],
  ['.', { kind: 'set', source: '.' }],
  ['\\p{Emoji}', { kind: 'set', source: `(?:(?![©®™])[${EMOJI}])` }],
  ['\\P{Emoji}', { kind: 'set', source: `(?:[^${EMOJI}]|[©®™])` }],
  ...Object.entries({
    ...{ '^': '^', $: '$', '\\b': '\\b', '\\B': '\\B' },
    ...{ '\\A': '(?<![^])', '\\Z': '(?![^])', '\\z': '(?![^])' },
    // In double quotes, YAML and JSON turn \b into a backspace.
    '\b': '\\b',
  }).map(([written, source]): [string, Token] => [written, { kind: 'assertion', source }]),
]);

/** Throws a SyntaxError for what JavaScript cannot compile. It never runs the pattern. */
export function parseRegex(written: string, ignoreCase: boolean): ParsedRegex {
  const { body, letters } = unwrapped(written);
  if (letters.includes('x')) throw new SyntaxError('The x flag is not supported');
  const wanted = ignoreCase ? `i${letters}` : letters;
  const flags = `${['i', 'm', 's'].filter((flag) => wanted.includes(flag)).join('')}u`;
  const tokens = (withWholeCharacters(body).match(new RegExp(TOKEN, 'gu')) ?? [])
    .filter((piece) => !piece.startsWith('(?#'))
    .map(readToken);
  new RegExp(tokens.map(({ source }) => source).join(''), flags);
  return { tokens, flags };
}

/** Formats a pattern for a message, as `/body/flags`. */
export function showRegex(written: string, ignoreCase = false): string {
  const { body, letters } = unwrapped(written);
  const flags = ignoreCase && !letters.includes('i') ? `i${letters}` : letters;
  return `/${body.replaceAll('\b', '\\b').replaceAll('\n', '\\n')}/${flags}`;
}

/** A pattern for exactly this text. */
export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/**
 * Separates a pattern's body from /…/i, r"…" and (?i). A path such as /api/v1/ keeps its slashes.
 */
function unwrapped(written: string): { body: string; letters: string } {
  const [, inner, after = ''] = /^\/(.+)\/((?:([gimsuxy])(?!.*\3))*)$/s.exec(written) ?? [];
  const isDelimited =
    inner !== undefined &&
    !inner.endsWith('\\') &&
    (after !== '' || !inner.replace(/\\.|\[[^[\]]*\]/g, '').includes('/'));
  const pattern = isDelimited ? inner : written.replace(/^r(["'])(.+)\1$/s, '$2');
  const [, start = '', inline = '', rest = ''] = /^(\^?)(?:\(\?([imsux]+)\))?(.*)$/s.exec(
    pattern,
  ) as string[];
  return { body: start + rest, letters: inline + (isDelimited ? after : '') };
}

/**
 * Joins escaped surrogate pairs. With the u flag an emoji is one character, so a pattern for its
 * two halves would never match.
 */
function withWholeCharacters(body: string): string {
  const whole = body.replace(/\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}/gi, (pair) =>
    String(JSON.parse(`"${pair}"`)),
  );
  if (/\\ud[89a-f][\da-f]{2}/i.test(whole))
    throw new SyntaxError('Half of a surrogate pair matches nothing; use \\p{Emoji} or \\u{1F600}');
  return whole;
}

function readToken(piece: string): Token {
  const fixed = FIXED.get(piece);
  if (fixed) return fixed;
  if (piece.startsWith('(?P=')) return { kind: 'reference', source: `\\k<${piece.slice(4, -1)}>` };
  if (piece.startsWith('(')) return { kind: 'open', source: piece.replace('?P<', '?<') };
  if (/^([*+?]|\{.)/.test(piece)) return { kind: 'repeat', source: piece.replace('{,', '{0,') };
  if (/^\\[k1-9]/.test(piece)) return { kind: 'reference', source: piece };
  if (!piece.startsWith('[')) return readMember(piece);
  // An unclosed class is passed through, so that compiling reports the syntax error.
  return piece.endsWith(']') ? readClass(piece) : { kind: 'set', source: piece };
}

function readClass(piece: string): Token {
  const opening = piece.startsWith('[^') ? '[^' : '[';
  const pieces = piece.slice(opening.length, -1).match(new RegExp(MEMBER, 'gu')) ?? [];
  const members = pieces.map(readMember);
  const source = members.map(({ source: member }, at) => {
    if (member !== '-') return member;
    const isRange = [members[at - 1], members[at + 1]].every((end) => end?.kind === 'character');
    return isRange && pieces[at] === '-' ? '-' : '\\-';
  });
  return {
    kind: 'set',
    source: `${opening}${source.join('')}]`,
    spells: source.filter((_, at) => !/^\\[dswDSW]$/.test(pieces[at] ?? '')).join(''),
  };
}

/** Reads a character or an escape that is valid both inside and outside a character class. */
function readMember(piece: string): Token {
  const character = characterOf(piece);
  if (character !== undefined)
    return { kind: 'character', source: literally(character), spells: character };
  const source =
    POSIX_CLASSES.get(piece) ??
    (piece === '\\p{Emoji}' ? EMOJI : piece.replace(/^(\\[pP])\{?([^}]+)\}?$/, withScript));
  return { kind: 'set', source, spells: /^\\[pP]/.test(source) ? `\\p${source.slice(2)}` : '' };
}

function characterOf(piece: string): string | undefined {
  if (!piece.startsWith('\\')) return /^\[:/.test(piece) ? undefined : piece;
  const escaped = piece.slice(1);
  if (/^[^A-Za-z\d]/.test(escaped)) return escaped;
  if (escaped.startsWith('0')) return String.fromCharCode(parseInt(escaped, 8));
  const code = parseInt(/^[uUx]\{?([\da-fA-F]+)\}?$/.exec(escaped)?.[1] ?? '', 16);
  return code <= 0x10ffff ? String.fromCodePoint(code) : CONTROLS.get(escaped);
}

/** Other engines write \p{Han} for \p{Script=Han}. */
function withScript(_: string, escape: string, name: string): string {
  try {
    return new RegExp(`${escape}{Script=${name}}`, 'u').source;
  } catch {
    return `${escape}{${name}}`;
  }
}
