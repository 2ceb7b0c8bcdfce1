import { memo } from '../../schema/memo.js';
import { randomWordsIn, type Secret, SHORTEST_SECRET } from './secrets.js';

/**
 * This many consecutive characters of a random key are masked, even without the rest of the key.
 */
const FRAGMENT = 8;
/** A secret or prefix shorter than this would also match inside ordinary words. */
const DISTINCTIVE = 6;
/** Fragments that are not masked, because they would match ordinary words and numbers. */
const PLAIN_FRAGMENT = /^([A-Z]?[a-z]+|\d+)$/;
/** Separators that end in a letter or a digit: `\n`, `%3D`, or a terminal's colour code. */
const ESCAPE = /(\\[nrt]|%[\dA-F]{2}|\[[\d;]*m)$/;

const ELLIPSIS = '…';

/** The size of the `mayStart` table. Its key is the low six bits of each of three characters. */
const KEYS = 2 ** (6 * SHORTEST_SECRET);

/**
 * One form in which a secret may appear: plain, JSON-escaped, URL-encoded, base64 or a fragment.
 */
interface Spelling {
  text: string;
  secret: Secret;
  isWholeWord: boolean;
}

export interface Match {
  start: number;
  end: number;
  secret: Secret;
}

/**
 * A trie node: the spellings that share their first `depth` characters. Children are built on first
 * use.
 */
class Prefix {
  /** The spellings that end at this node. */
  readonly complete: Spelling[];
  private longer?: Map<number, Prefix>;

  constructor(
    readonly spellings: Spelling[],
    readonly depth: number,
  ) {
    this.complete = spellings.filter(({ text }) => text.length === depth);
  }

  followedBy(character: number): Prefix | undefined {
    return (this.longer ??= this.branch()).get(character);
  }

  private branch(): Map<number, Prefix> {
    const { spellings, depth } = this;
    const groups = new Map<number, Spelling[]>();
    for (const each of spellings)
      if (each.text.length > depth) memo(groups, each.text.charCodeAt(depth), () => []).push(each);
    return new Map([...groups].map(([next, group]) => [next, new Prefix(group, depth + 1)]));
  }
}

/** Finds any number of secrets in one pass over a text. */
export class SecretFinder {
  private readonly root: Prefix;
  /**
   * Whether any spelling may start with three given characters. This rules out most positions
   * without walking the trie.
   */
  private readonly mayStart = new Uint8Array(KEYS);

  constructor(secrets: Secret[]) {
    this.root = new Prefix([...secrets.flatMap(spellingsOf), ...secrets.flatMap(fragmentsOf)], 0);
    for (const { text } of this.root.spellings) {
      let key = 0;
      for (let at = 0; at < SHORTEST_SECRET; at++) key = nextKey(key, text.charCodeAt(at));
      this.mayStart[key] = 1;
    }
  }

  /**
   * Returns matches in order. Overlapping matches are merged, and keep the secret of the first (the
   * longest, if several start together).
   */
  find(text: string, shouldMask: (secret: Secret) => boolean): Match[] {
    const matches: Match[] = [];
    const { mayStart, root } = this;
    if (root.spellings.length === 0) return matches;
    for (let at = 0, key = 0; at < text.length; at++) {
      key = nextKey(key, text.charCodeAt(at));
      if (mayStart[key] === 0) continue;
      const match = this.longestAt(text, at + 1 - SHORTEST_SECRET, shouldMask);
      if (!match) continue;
      const last = matches.at(-1);
      if (last && last.end > match.start) last.end = Math.max(last.end, match.end);
      else matches.push(match);
    }
    return matches;
  }

  private longestAt(text: string, start: number, shouldMask: (secret: Secret) => boolean) {
    let longest: Match | undefined;
    let prefix: Prefix | undefined = this.root;
    for (let end = start; prefix; prefix = prefix.followedBy(text.charCodeAt(end++))) {
      // A scorer's reason may quote a truncated reply, which can end with the start of a secret.
      const isCut = prefix.depth >= DISTINCTIVE && text[end] === ELLIPSIS;
      for (const { secret, isWholeWord } of isCut ? prefix.spellings : prefix.complete) {
        if ((isWholeWord && !standsAlone(text, start, end)) || !shouldMask(secret)) continue;
        longest = { start, end, secret };
        break;
      }
    }
    return longest;
  }
}

function nextKey(key: number, character: number): number {
  return ((key << 6) | (character & 63)) & (KEYS - 1);
}

/** Not part of a longer word, of a name such as `run_test`, or of a path such as `test/a.js`. */
function standsAlone(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 12), start);
  if (/[\p{L}\d][_-]?$/u.test(before) && !ESCAPE.test(before) && !/\s-\w$/.test(before))
    return false;
  return !/^[_./-]?[\p{L}\d]/u.test(text.slice(end, end + 2));
}

function spellingsOf(secret: Secret): Spelling[] {
  const { text } = secret;
  const isWholeWord = text.length < DISTINCTIVE || /^(\p{Lu}?\p{Ll}{1,12}|\d+)$/u.test(text);
  const inJson = JSON.stringify(text).slice(1, -1);
  const inForm = new URLSearchParams({ '': text }).toString().slice(1);
  const inUrl = encodeURIComponent(Buffer.from(text).toString());
  return [
    ...[...new Set([text, inJson, inUrl, inForm])].map((each) => ({
      text: each,
      secret,
      isWholeWord,
    })),
    ...base64Spellings(text).map((each) => ({ text: each, secret, isWholeWord: false })),
  ];
}

/** Inside a longer text, such as `user:secret`, the encoding depends on where the secret starts. */
function base64Spellings(value: string): string[] {
  const bytes = Buffer.from(value);
  const cores = [0, 1, 2].map((skipped) => {
    const rest = bytes.subarray(skipped);
    return rest.subarray(0, rest.length - (rest.length % 3)).toString('base64');
  });
  return [bytes.toString('base64'), ...cores].filter((each) => each.length >= DISTINCTIVE);
}

/** A key may reach us cut short, split by a colour code, or escaped in some other way. */
function fragmentsOf(secret: Secret): Spelling[] {
  return randomWordsIn(secret.text)
    .flatMap((word) =>
      Array.from({ length: word.length - FRAGMENT + 1 }, (_, at) => word.slice(at, at + FRAGMENT)),
    )
    .filter((text) => !PLAIN_FRAGMENT.test(text))
    .map((text) => ({ text, secret, isWholeWord: false }));
}
