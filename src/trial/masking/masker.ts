import { type Environment, isProviderVariable } from '../../agent/environment.js';
import type { SecretMask } from '../../model/client.js';
import { isList, isRecord, parseJson } from '../../schema/json/json.js';
import { LIMITS } from '../../schema/limits.js';
import { memo } from '../../schema/memo.js';
import { clip } from '../../text/phrases.js';
import { isOrdinaryValue, isOrdinaryVariable, isSettingWord } from './harmless.js';
import { SecretFinder } from './secret-finder.js';
import { looksLikeToken, randomWordsIn, type Secret, secretsIn } from './secrets.js';

const MASK = '***';
const LAST_LINES = 20;
const NODE_NOISE = /^( +at .*\bnode:.*|Node\.js v\d.*| *\d+: 0x[\da-f]+ .*)$\n?/gm;
const WORD_OR_NUMBER = /^([a-z]{1,12}|\d{1,11})$/i;

/** Where a secret is hidden. Each level includes those before it. */
const Reach = { nowhere: 0, logs: 1, reports: 2, models: 3 } as const;
type Reach = (typeof Reach)[keyof typeof Reach];

export interface MaskerOptions {
  /** Every value is masked, unless it is known to be harmless. */
  env: Environment;
  /** Credentials for certain, whether or not `env` holds them. */
  credentials?: string[];
  /** What any reader of a report may read in the repository. It is asked for only if a value turns up. */
  committedText?: () => string;
  /** Left out of messages, so that their paths read as the repository's. */
  scratchRoot?: string;
}

/** Makes what repo code said fit to keep. Masking comes before a cut that shows, which could split a secret. */
export class Masker {
  private readonly finder: SecretFinder;
  private readonly reaches = new Map<Secret, Reach>();
  private readonly hasSeveralVariables: boolean;
  private publicText?: string;

  constructor(private readonly options: MaskerOptions) {
    const secrets = secretsIn(options.env, options.credentials ?? []);
    this.finder = new SecretFinder(secrets);
    // Nearly every step has a model's key, and no tool call turns on it.
    const variables = new Set(secrets.flatMap(({ variable }) => variable ?? []));
    this.hasSeveralVariables =
      [...variables].filter((name) => !isProviderVariable(name)).length > 1;
  }

  text(text: string): string {
    return this.displayed(text, () => MASK);
  }

  /** For a log or an error. */
  message(text: string): string {
    return this.shorten(this.mask(text, Reach.logs, () => MASK));
  }

  /** For a check's reason, which quotes the conversation. */
  reason(text: string): string {
    return this.shorten(this.mask(text, Reach.reports, () => MASK));
  }

  /** For data that the sides are compared by, in which two secrets must not look like one. */
  value(value: unknown): unknown {
    if (typeof value === 'string') return this.key(value);
    if (typeof value === 'number' || typeof value === 'bigint') {
      const masked = this.key(String(value));
      return masked === String(value) ? value : masked;
    }
    if (isList(value)) return value.map((item) => this.value(item));
    if (!isRecord(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [this.key(key), this.value(item)]),
    );
  }

  /** A string in such data. Where it could be one of several secrets, the mask says which. */
  key(text: string): string {
    return this.displayed(text, (_, { variable, part }) => {
      const label = [this.hasSeveralVariables && variable, part].filter(Boolean).join('.');
      return label ? MASK + label + MASK : MASK;
    });
  }

  /** For one question to a model, which has to tell secrets apart, and may need to give one back. */
  cloak(): SecretMask {
    const hidden: string[] = [];
    const standIn = (found: string) => {
      // The question is JSON text, while the answer is revealed after it has been parsed.
      const unescaped = parseJson(`"${found}"`);
      const secret = typeof unescaped === 'string' ? unescaped : found;
      if (!hidden.includes(secret)) hidden.push(secret);
      return `${MASK}${hidden.indexOf(secret)}${MASK}`;
    };
    return {
      hide: (text) => this.mask(text, Reach.models, standIn),
      reveal: (text) =>
        text.replace(/\*{3}(\d+)\*{3}/g, (whole, index: string) => hidden[Number(index)] ?? whole),
    };
  }

  private displayed(text: string, standIn: (found: string, secret: Secret) => string): string {
    const { displayedCharacters: most } = LIMITS;
    return clip(this.mask(clip(text, 2 * most), Reach.reports, standIn), most);
  }

  private mask(
    text: string,
    place: Reach,
    standIn: (found: string, secret: Secret) => string,
  ): string {
    const counts = (secret: Secret) =>
      memo(this.reaches, secret, () => this.reachOf(secret)) >= place;
    let masked = '';
    let done = 0;
    for (const { start, end, secret } of this.finder.find(text, counts)) {
      masked += text.slice(done, start) + standIn(text.slice(start, end), secret);
      done = end;
    }
    return masked + text.slice(done);
  }

  /** A model has to understand what it reads, so only what may open a door is kept from it. */
  private reachOf({ text, isCredential }: Secret): Reach {
    if (!isCredential) {
      if (this.isPublic(text)) return Reach.nowhere;
      return looksLikeToken(text) || randomWordsIn(text).length > 0 ? Reach.models : Reach.reports;
    }
    if (!WORD_OR_NUMBER.test(text)) return Reach.models;
    // To mask a password such as "order" in every reply would spoil them, and give it away too.
    if (isSettingWord(text) || this.isPublic(text)) return Reach.logs;
    return isOrdinaryValue(text) || /^\d/.test(text) ? Reach.reports : Reach.models;
  }

  private isPublic(text: string): boolean {
    const { env, committedText } = this.options;
    this.publicText ??= [
      committedText?.(),
      ...Object.entries(env).flatMap(([name, value]) => (isOrdinaryVariable(name) ? value : [])),
    ].join('\n');
    return holdsWord(this.publicText, text);
  }

  /** Keeps the first line, which names the fault, and the last ones, which tend to explain it. */
  private shorten(text: string): string {
    const { scratchRoot } = this.options;
    const local = (scratchRoot === undefined ? [text] : text.split(scratchRoot))
      .map((part, index, parts) =>
        index < parts.length - 1 ? part.replace(/file:\/\/$/, '') : part,
      )
      .map((part, index) =>
        index > 0 ? part.replace(/^[/\\]\d+\.home/, '~').replace(/^[/\\]\d+[/\\]?/, '') : part,
      )
      .join('');
    const lines = local.replace(NODE_NOISE, '').trim().split('\n');
    if (lines.length > LAST_LINES + 2) lines.splice(1, lines.length - LAST_LINES - 1, '…');
    return lines.map((line) => clip(line, 1000)).join('\n');
  }
}

function holdsWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1))
    if (!/[A-Za-z\d]/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  return false;
}
