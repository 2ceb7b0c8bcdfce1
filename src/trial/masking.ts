import type { Cloak } from '../model/door.js';
import { isList, isRecord } from '../schema/json.js';
import { LIMITS } from '../schema/limits.js';
import { clip } from '../text/phrases.js';

/** Shorter values, such as "true", would blot out ordinary words. */
const SHORTEST_SECRET = 6;
/** So many characters in a row of a random key give part of it away. */
const FRAGMENT = 8;
const LONG_WORD = new RegExp(`[A-Za-z\\d]{${FRAGMENT},}`, 'g');
const LAST_LINES = 20;
const NODE_NOISE = /^( +at .*\bnode:.*|Node\.js v\d.*| *\d+: 0x[\da-f]+ .*)$\n?/gm;

/** Makes what repo code said fit to keep. Masking comes before a cut that shows, which could split a secret. */
export class Masker {
  private readonly secrets: string[];
  private readonly fragments: ReadonlySet<string>;

  /** `scratchRoot` is left out of messages, so that their paths read as the repository's. */
  constructor(
    values: string[],
    private readonly scratchRoot: string,
  ) {
    const spellings = values
      .flatMap((value) => [value, ...value.split('\n')].map((part) => part.trim()))
      .filter((value) => value.length >= SHORTEST_SECRET)
      .flatMap((value) => [
        value,
        JSON.stringify(value).slice(1, -1),
        encodeURIComponent(value),
        ...base64Spellings(value),
      ]);
    this.secrets = [...new Set(spellings)].sort((one, other) => other.length - one.length);
    this.fragments = new Set(
      values.flatMap(randomWordsIn).flatMap((word) => [...fragmentsOf(word)]),
    );
  }

  text(text: string): string {
    const { displayedCharacters: most } = LIMITS;
    return clip(this.mask(clip(text, 2 * most)), most);
  }

  /** Keeps the first line, which names the fault, and the last ones, which tend to explain it. */
  message(text: string): string {
    const local = this.mask(text)
      .split(this.scratchRoot)
      .map((part, index, parts) =>
        index < parts.length - 1 ? part.replace(/file:\/\/$/, '') : part,
      )
      .map((part, index) => (index > 0 ? part.replace(/^[/\\]\d+[/\\]?/, '') : part))
      .join('');
    const lines = local.replace(NODE_NOISE, '').trim().split('\n');
    if (lines.length > LAST_LINES + 2) lines.splice(1, lines.length - LAST_LINES - 1, '…');
    return lines.map((line) => clip(line, 1000)).join('\n');
  }

  value(value: unknown): unknown {
    if (typeof value === 'string') return this.text(value);
    if (typeof value === 'number') return this.secrets.includes(String(value)) ? '***' : value;
    if (isList(value)) return value.map((item) => this.value(item));
    if (!isRecord(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [this.text(key), this.value(item)]),
    );
  }

  /** For one question to a model, which has to tell secrets apart, and may need to give one back. */
  cloak(): Cloak {
    const hidden: string[] = [];
    const standIn = (secret: string) => {
      if (!hidden.includes(secret)) hidden.push(secret);
      return `***${hidden.indexOf(secret)}***`;
    };
    return {
      hide: (text) => this.mask(text, standIn),
      reveal: (text) =>
        text.replace(/\*{3}(\d+)\*{3}/g, (whole, index: string) => hidden[Number(index)] ?? whole),
    };
  }

  private mask(text: string, standIn: (secret: string) => string = () => '***'): string {
    const masked = this.secrets.reduce((sofar, secret) => sofar.replaceAll(secret, standIn), text);
    if (this.fragments.size === 0) return masked;
    // A secret may reach us cut short, split by a colour code, or escaped in some other way.
    return masked.replace(LONG_WORD, (word) => {
      for (const each of fragmentsOf(word)) if (this.fragments.has(each)) return standIn(word);
      return word;
    });
  }
}

/** Words of a value that are no words of a language, whose parts would turn up in ordinary text. */
function randomWordsIn(value: string): string[] {
  return (value.match(/[A-Za-z\d]{12,}/g) ?? []).filter((word) =>
    /\d[A-Za-z]|[A-Z]{2}[a-z]/.test(word),
  );
}

function* fragmentsOf(word: string): Generator<string> {
  for (let at = FRAGMENT; at <= word.length; at++) yield word.slice(at - FRAGMENT, at);
}

/** Inside a longer text, such as `user:secret`, the encoding depends on where the secret starts. */
function base64Spellings(value: string): string[] {
  const bytes = Buffer.from(value);
  const cores = [0, 1, 2].map((skipped) => {
    const rest = bytes.subarray(skipped);
    return rest.subarray(0, rest.length - (rest.length % 3)).toString('base64');
  });
  return [bytes.toString('base64'), ...cores].filter(
    (spelling) => spelling.length >= SHORTEST_SECRET,
  );
}
