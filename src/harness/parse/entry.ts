import type * as z from 'zod';
import { child, isList, isRecord, type Path, showPath, valueAt } from '../../schema/json/json.js';
import { type Location, type PreflightCode, PreflightError } from '../../schema/preflight.js';
import type { Document } from './document.js';
import { defaultMessage, explain } from './explain.js';

const NUMBER = /^([-+]?\d+(\.\d+)?(e\d+)?|0x[\da-f]+|0o[0-7]+)$/i;

/** The numbers and booleans that were coerced to text, by document and path, with that text. */
const coercedToText = new WeakMap<Document, Map<string, string>>();

/** A value in a config or scenario file, with its location for error messages. */
export class Entry {
  constructor(
    private readonly document: Document,
    private readonly path: Path = [],
    readonly value = document.value,
  ) {}

  get location(): Location {
    return { file: this.document.file, line: this.document.lineOf(this.path) };
  }

  get label(): string {
    return showPath(this.shownPath);
  }

  /**
   * The value with the text coercions of `parse` applied, so that it means the same when saved as
   * JSON: `007` stays "007".
   */
  get asLoaded(): unknown {
    const texts = coercedToText.get(this.document);
    const rewrite = (value: unknown, path: Path): unknown => {
      if (isList(value)) return value.map((item, index) => rewrite(item, [...path, index]));
      if (!isRecord(value)) return texts?.get(path.join('\0')) ?? value;
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, rewrite(item, [...path, key])]),
      );
    };
    return texts ? rewrite(this.value, this.path) : this.value;
  }

  get note(): string | undefined {
    return this.document.note;
  }

  private get shownPath(): Path {
    return this.document.placeOf ? this.path.slice(1) : this.path;
  }

  /** YAML gives null for a key with nothing after it. */
  get isEmpty(): boolean {
    return this.value === undefined || this.value === null;
  }

  at(...path: Path): Entry {
    return new Entry(this.document, [...this.path, ...path], valueAt(this.value, path) ?? null);
  }

  /** The items of a list, or the value itself where one item was written without a list. */
  items(): Entry[] {
    const items = isList(this.value) ? this.value.map((_, index) => this.at(index)) : [this];
    return items.filter((item) => !item.isEmpty);
  }

  error(code: PreflightCode, message: string): PreflightError {
    const place = this.document.placeOf?.(this.path);
    return new PreflightError(
      code,
      place ? `${place}: ${message}` : message,
      this.location,
      this.path,
    );
  }

  parse<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    let value = this.value;
    for (;;) {
      const parsed = schema.safeParse(value, { reportInput: true, error: defaultMessage });
      if (parsed.success) return parsed.data;
      const coerced = parsed.error.issues.reduce(
        (current, issue) => this.coerce(current, issue),
        value,
      );
      if (coerced === value) {
        const { code, path, message } = explain(parsed.error.issues, schema, value, this.shownPath);
        throw this.at(...path).error(code, message);
      }
      value = coerced;
    }
  }

  /**
   * Fixes a validation issue where the intent is clear: a key with no value is dropped, `id: 007`
   * becomes text, and `max: "2"` becomes a number.
   */
  private coerce(value: unknown, issue: z.core.$ZodIssue): unknown {
    const path = issue.path as Path;
    const found = valueAt(value, path);
    if (found === null && typeof path.at(-1) === 'string') return replaced(value, path, undefined);
    // As in JSON Schema's `type: [string, null]`.
    if (found === null && issue.code === 'invalid_value' && issue.values.includes('null'))
      return replaced(value, path, 'null');
    if (issue.code === 'invalid_type' && issue.expected === 'number') {
      const isReadable =
        typeof found === 'bigint' || (typeof found === 'string' && NUMBER.test(found));
      return isReadable && Number.isFinite(Number(found))
        ? replaced(value, path, Number(found))
        : value;
    }
    const wantsText = issue.code === 'invalid_type' && ['string', 'array'].includes(issue.expected);
    if (!wantsText || !['number', 'bigint', 'boolean'].includes(typeof found)) return value;
    const whole = [...this.path, ...path];
    const text = this.document.spellingOf(whole) ?? String(found);
    const texts = coercedToText.get(this.document) ?? new Map<string, string>();
    coercedToText.set(this.document, texts.set(whole.join('\0'), text));
    return replaced(value, path, text);
  }
}

/**
 * A copy of `value` with `path` replaced. Parsed files are shared between commits, so never mutate.
 */
function replaced(value: unknown, [key, ...rest]: Path, replacement: unknown): unknown {
  if (key === undefined) return replacement;
  const item = replaced(child(value, key), rest, replacement);
  if (isList(value)) return value.with(Number(key), item);
  const { [key]: _, ...others } = isRecord(value) ? value : {};
  return item === undefined ? others : { ...others, [key]: item };
}
