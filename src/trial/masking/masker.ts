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

/** Where a secret is masked. Each level includes those before it. */
const MaskLevel = { nowhere: 0, logs: 1, reports: 2, models: 3 } as const;
type MaskLevel = (typeof MaskLevel)[keyof typeof MaskLevel];

export interface MaskerOptions {
  /** Every value is masked, unless it is known to be harmless. */
  env: Environment;
  /** Values that are certainly credentials, whether or not `env` holds them. */
  credentials?: string[];
  /**
   * Text that is committed to the repository, and so already visible to a report's readers. Called
   * only when a possible secret is found.
   */
  committedText?: () => string;
  /** Stripped from paths in messages, so that they read as paths in the repository. */
  scratchRoot?: string;
}

/**
 * Masks secrets in the output of repo code, and shortens it for storage. Masking comes before the
 * final cut, which could otherwise split a secret and leave part of it visible.
 */
export class Masker {
  private readonly finder: SecretFinder;
  private readonly levels = new Map<Secret, MaskLevel>();
  private readonly hasSeveralVariables: boolean;
  private publicText?: string;

  constructor(private readonly options: MaskerOptions) {
    const secrets = secretsIn(options.env, options.credentials ?? []);
    this.finder = new SecretFinder(secrets);
    // Provider keys are not counted: nearly every workflow has one, and tool calls do not depend on
    // it.
    const variables = new Set(secrets.flatMap(({ variable }) => variable ?? []));
    this.hasSeveralVariables =
      [...variables].filter((name) => !isProviderVariable(name)).length > 1;
  }

  text(text: string): string {
    return this.displayed(text, () => MASK);
  }

  /** For a log or an error. */
  message(text: string): string {
    return this.shorten(this.replaceSecrets(text, MaskLevel.logs, () => MASK));
  }

  /** For a check's reason, which quotes the conversation. */
  reason(text: string): string {
    return this.shorten(this.replaceSecrets(text, MaskLevel.reports, () => MASK));
  }

  /**
   * For data that is compared between the sides, where two different secrets must not look equal.
   */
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

  /** For one string in such data. If it could hold one of several secrets, the mask names which. */
  key(text: string): string {
    return this.displayed(text, (_, { variable, part }) => {
      const label = [this.hasSeveralVariables && variable, part].filter(Boolean).join('.');
      return label ? MASK + label + MASK : MASK;
    });
  }

  /**
   * A mask for one model call. Secrets get numbered placeholders, so that the model can tell them
   * apart and use them in its answer.
   */
  newMask(): SecretMask {
    const hidden: string[] = [];
    const standIn = (found: string) => {
      // `found` comes from JSON text, but is restored into a parsed answer, so it is unescaped
      // here.
      const unescaped = parseJson(`"${found}"`);
      const secret = typeof unescaped === 'string' ? unescaped : found;
      if (!hidden.includes(secret)) hidden.push(secret);
      return `${MASK}${hidden.indexOf(secret)}${MASK}`;
    };
    return {
      hide: (text) => this.replaceSecrets(text, MaskLevel.models, standIn),
      reveal: (text) =>
        text.replace(/\*{3}(\d+)\*{3}/g, (whole, index: string) => hidden[Number(index)] ?? whole),
    };
  }

  private displayed(text: string, standIn: (found: string, secret: Secret) => string): string {
    const { displayedCharacters: most } = LIMITS;
    return clip(this.replaceSecrets(clip(text, 2 * most), MaskLevel.reports, standIn), most);
  }

  private replaceSecrets(
    text: string,
    level: MaskLevel,
    standIn: (found: string, secret: Secret) => string,
  ): string {
    const shouldMask = (secret: Secret) =>
      memo(this.levels, secret, () => this.levelOf(secret)) >= level;
    let masked = '';
    let done = 0;
    for (const { start, end, secret } of this.finder.find(text, shouldMask)) {
      masked += text.slice(done, start) + standIn(text.slice(start, end), secret);
      done = end;
    }
    return masked + text.slice(done);
  }

  /** A model has to understand what it reads, so only likely credentials are hidden from it. */
  private levelOf({ text, isCredential }: Secret): MaskLevel {
    if (!isCredential) {
      if (this.isPublic(text)) return MaskLevel.nowhere;
      return looksLikeToken(text) || randomWordsIn(text).length > 0
        ? MaskLevel.models
        : MaskLevel.reports;
    }
    if (!WORD_OR_NUMBER.test(text)) return MaskLevel.models;
    // Masking a password such as "order" in every reply would garble the replies, and reveal it
    // too.
    if (isSettingWord(text) || this.isPublic(text)) return MaskLevel.logs;
    return isOrdinaryValue(text) || /^\d/.test(text) ? MaskLevel.reports : MaskLevel.models;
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
