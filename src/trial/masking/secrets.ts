// Finds what has to be masked: each value of the environment, and the parts of it that code may print alone.
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, sep } from 'node:path';
import { type Environment, isSecretName } from '../../agent/environment.js';
import { isList, isRecord, parseJson } from '../../schema/json/json.js';
import { orNothing } from '../../text/or-nothing.js';
import { isOrdinaryValue, isOrdinaryVariable, isSwitch } from './harmless.js';

export interface Secret {
  text: string;
  /**
   * True if its name or position marks it as a credential. Otherwise it is merely not known to be
   * harmless.
   */
  isCredential: boolean;
  /** The variable that holds it. */
  variable?: string;
  /** Which part of the variable's value this is, counting from 1. Unset for the whole value. */
  part?: number;
}

type Found = Pick<Secret, 'text' | 'isCredential'>;

/** Anything shorter would match all over any text. */
export const SHORTEST_SECRET = 3;
const SHORTEST_PIECE = 6;
const DEEPEST = 4;

/** `DB_PASSWORD=basic` holds a password, and `AUTH_MODE=basic` does not. */
const NAMES_A_PASSWORD =
  /(PASS(W(OR)?D|PHRASE|CODE)?|PWD?|(?<![a-z])(PIN|SIG)|SECRET|TOKEN|API.?KEY)[_\d]*$/i;

const USER_INFO = /(?<=:\/\/)(?:([^\s/:@]*):([^\s]*?)|([^\s/:@]+))@(?![^\s/@,;]*@)/g;
const SETTING =
  /(?<![\w.-])([\w.-]{1,64})["']?(?:\s*[=:](?!\/\/)\s*|(?<=(?:^|\s)--[\w-]+)\s+)(?=("[^"]*"|'[^']*'|\{[^}]*\}|[^;&,\n]{1,4096}))/g;
const AUTHORIZATION = /\b(?:Bearer|Basic|Token)(?: |%20)([\w.~+/=-]+)/gi;
const HOST = /(?<=:\/\/(?:[^\s/]*@)?)[^\s/:@?#]+(?![^\s/]*@)/g;
const PIECE = /[^\s/\\?&=;,:@#|"'`<>(){}[\]]+/g;
const WELL_KNOWN_HOST =
  /^([a-z]{1,12}|127\.0\.0\.1|api\.(openai|anthropic)\.com|pypi\.org|registry\.npmjs\.org)$/;

/** `known` values are certainly credentials, whether or not a variable holds them. */
export function secretsIn(env: Environment, known: string[]): Secret[] {
  const held = Object.entries(env).flatMap(([variable, value]) => {
    const isKnown = known.includes(value);
    const found =
      isOrdinaryVariable(variable) && !isKnown
        ? passwordsInUrls(value)
        : secretsOf(value, isKnown || holdsCredential(variable, value));
    const parts = [...new Set([value.trim(), ...found.map(({ text }) => text)])];
    const numbers = new Map(parts.map((text, index) => [text, index || undefined]));
    return found.map((each) => ({ ...each, variable, part: numbers.get(each.text) }));
  });
  return [...held, ...known.flatMap((value) => secretsOf(value, true))].filter(
    ({ text }) => text.length >= SHORTEST_SECRET,
  );
}

/** The long runs of letters and digits in a value that look random. */
export function randomWordsIn(value: string): string[] {
  return (value.match(/[A-Za-z\d]{12,}/g) ?? []).filter((word) =>
    /\d[A-Za-z]|[A-Z]{2}[a-z]/.test(word),
  );
}

/** Whether a value mixes letters and digits, and is not a known name or quantity. */
export function looksLikeToken(value: string): boolean {
  return /^(?=.*\d)(?=.*[a-z])[\w+=.-]{6,}$/i.test(value) && !isOrdinaryValue(value);
}

function holdsCredential(name: string, value: string): boolean {
  return NAMES_A_PASSWORD.test(name) || (isSecretName(name) && !isOrdinaryValue(value.trim()));
}

function secretsOf(value: string, isCredential: boolean, depth = 0): Found[] {
  const text = value.trim();
  if (text.length < SHORTEST_SECRET || isSwitch(text)) return [];
  if (!isCredential && (isOrdinaryValue(text) || existsSync(text))) return [];
  if (isPathList(text)) return existsSync(text) ? [] : randomWordsIn(text).map(unknown);
  const whole = !isCredential && isPlainUrl(text) ? [] : [{ text, isCredential }];
  if (depth === DEEPEST) return whole;

  const within = (inner: string, isInnerCredential = false) =>
    secretsOf(inner, isInnerCredential, depth + 1);
  const json = /^[[{"]/.test(text) ? parseJson(text) : undefined;
  if (json !== undefined)
    return [
      ...whole,
      ...leavesOf(json).flatMap(([key, leaf]) => within(leaf, holdsCredential(key, leaf))),
    ];
  if (text.includes('\n'))
    return [...whole, ...text.split('\n').flatMap((line) => within(withoutLabel(line)))];
  return [
    ...whole,
    ...[...passwordsInUrls(text), ...credentialsIn(text)].flatMap((each) => [
      each,
      ...decodings(each.text).flatMap((decoded) => within(decoded, true)),
    ]),
    ...piecesOf(text).map(unknown),
    ...decodings(text).flatMap((decoded) => within(decoded)),
  ];
}

function unknown(text: string): Found {
  return { text, isCredential: false };
}

function credential(text: string): Found {
  return { text, isCredential: true };
}

/** A line such as `users:` or `}` holds no value. */
function withoutLabel(line: string): string {
  return line.replace(/^[\s-]*[\w-]+:\s*$|^\W+$/, '');
}

/**
 * Whether the text is a list of absolute paths whose top folders exist. The full paths need not
 * exist.
 */
function isPathList(text: string): boolean {
  return text
    .split(delimiter)
    .filter(Boolean)
    .every((path) => {
      const [root, top] = path.split(sep);
      return isAbsolute(path) && !/[?=@;\n]/.test(path) && top && existsSync(`${root}${sep}${top}`);
    });
}

/** A URL such as `http://localhost:8080/v1`, which reveals nothing once its password is masked. */
function isPlainUrl(text: string): boolean {
  const url = /^\w+:\/\/\S+$/.test(text) ? orNothing(() => new URL(text)) : undefined;
  if (!url || url.search || url.hash || !WELL_KNOWN_HOST.test(url.hostname)) return false;
  return [url.username, ...url.pathname.split('/')].every(
    (part) => part.length < SHORTEST_SECRET || isOrdinaryValue(part),
  );
}

/**
 * In a URL, a user name without a password is taken for a token, unless it is a short word such as
 * `git`.
 */
function passwordsInUrls(text: string): Found[] {
  return [...text.matchAll(USER_INFO)].flatMap(([, , password, user = '']) =>
    password ? credential(password) : /^[a-z]{0,5}$/.test(user) ? [] : credential(user),
  );
}

/** As in `?apikey=…`, `Password=…;`, `X-Api-Key: …`, `--token …` and `Bearer …`. */
function credentialsIn(text: string): Found[] {
  const settings = [...text.matchAll(SETTING)].flatMap(([, key = '', rest = '']) => {
    const value = rest.replace(/^["'{](.*)["'}]$/, '$1').trim();
    // Spaces end a value in some notations, and belong to it in others.
    const [first = ''] = value.split(' ');
    const readings = /^(Bearer|Basic|Token)$/i.test(first) ? [value] : [value, first];
    return readings.filter((each) => holdsCredential(key.replaceAll('-', '_'), each));
  });
  const tokens = [...text.matchAll(AUTHORIZATION)]
    .map(([, token = '']) => token)
    .filter((token) => !isOrdinaryValue(token));
  const [, afterUser] = /^[\w.@-]+:([^\s:/]+)$/.exec(text) ?? [];
  const pair = afterUser === undefined || /^\d+$/.test(afterUser) ? [] : [afterUser];
  return [...settings, ...tokens, ...pair].filter((each) => !isSwitch(each)).map(credential);
}

/** The pieces between separators, except setting names, host names and the words of a sentence. */
function piecesOf(text: string): string[] {
  const rest = text.replace(HOST, '');
  const pieces = [...rest.matchAll(PIECE)].flatMap(({ 0: piece, index }) => {
    const [before, after] = [rest.slice(Math.max(0, index - 2), index), index + piece.length];
    const isName =
      /^[A-Za-z_.-]+$/.test(piece) && /^(=|:\s|:\/\/)/.test(rest.slice(after, after + 3));
    const isProse =
      /^\p{Lu}?[\p{Ll}-]{1,15}[.!]?$/u.test(piece) &&
      (/[^:=]\s$/.test(before) || (index === 0 && rest[after] === ' '));
    return isName || isProse || piece.length < SHORTEST_PIECE || isOrdinaryValue(piece)
      ? []
      : piece;
  });
  return [...pieces, ...randomWordsIn(text)];
}

/** The text that a percent-encoded or base64 value stands for. */
function decodings(text: string): string[] {
  const unescaped = orNothing(() => decodeURIComponent(text)) ?? text;
  const decoded = /^[\w+/-]{8,}={0,2}$/.test(text) ? Buffer.from(text, 'base64').toString() : '';
  return [
    ...(unescaped === text ? [] : [unescaped]),
    ...(/^[ -~\s]+$/.test(decoded) ? [decoded] : []),
  ];
}

function leavesOf(value: unknown, key = ''): [key: string, leaf: string][] {
  if (isList(value)) return value.flatMap((item) => leavesOf(item, key));
  if (isRecord(value)) return Object.entries(value).flatMap(([name, item]) => leavesOf(item, name));
  return [[key, String(value)]];
}
