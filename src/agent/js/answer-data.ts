// Turns whatever a JS agent returns into values that JSON can hold. _dystopic_answer.py does so for Python.
import { isUtf8 } from 'node:buffer';
import { types } from 'node:util';
import { isList, isRecord } from '../../schema/json/json.js';
import { LIMITS } from '../../schema/limits.js';
import { orNothing } from '../../text/or-nothing.js';

const TRANSCRIPT_FIELDS = ['messages', 'tool_calls', 'toolCalls'];

/**
 * A limit on values copied more than once. Objects that refer to each other can be reached by a
 * huge number of paths.
 */
const MOST_REPEATS = 100_000;
/**
 * Getters are read to this depth, enough for a call's arguments. Without a limit, a getter that
 * returns a new object each time would never end.
 */
const DEEPEST_GETTER = 8;

const json = JSON as JSON & { rawJSON(text: string): unknown; isRawJSON(value: unknown): boolean };

/** Throws only if one of the answer's own fields cannot be read. */
export function answerAsData(reply: unknown): unknown {
  if (!isRecord(reply))
    return typeof reply === 'bigint' ? Number(reply) : isList(reply) ? [] : reply;
  const answer = 'final_response' in reply ? reply : (serialized(reply) ?? reply);
  if (!isRecord(answer)) return new Copier(false).copy(answer, 0);

  const data: Record<string, unknown> = {};
  for (const field of ['final_response', 'metadata', ...TRANSCRIPT_FIELDS]) {
    const copier = new Copier(TRANSCRIPT_FIELDS.includes(field), answer);
    data[field] = copier.copyField(answer[field]);
  }
  return data;
}

class Copier {
  /** The ancestors of the object being copied, for detecting cycles. */
  private readonly ancestors: Set<unknown>;
  private readonly seen = new Set<unknown>();
  private isRepeating = false;
  private repeats = 0;

  /** In a transcript, getters are read and iterators are run, since they may hold tool calls. */
  constructor(
    private readonly isTranscript: boolean,
    answer?: object,
  ) {
    this.ancestors = new Set([answer]);
  }

  copyField(value: unknown): unknown {
    if (!this.isTranscript || !isIterable(value)) return this.copy(value, 1);
    // Treat the other messages as ancestors, so that a link to one does not duplicate its calls.
    const messages = [...(types.isMap(value) ? value.values() : value)];
    for (const each of [value, ...messages]) this.ancestors.add(each);
    return messages.map((message) => {
      this.ancestors.delete(message);
      const copy = this.copy(message, 2);
      this.ancestors.add(message);
      return copy;
    });
  }

  copy(value: unknown, depth: number): unknown {
    if (this.isRepeating) this.repeats++;
    if (typeof value === 'bigint') return json.rawJSON(String(value));
    if (typeof value === 'function' || typeof value === 'symbol') return undefined;
    if (typeof value !== 'object' || value === null || json.isRawJSON(value)) return value;
    if (this.ancestors.has(value)) return '[circular]';
    if (depth >= LIMITS.nesting - 1) return '[nested too deep]';
    const wasRepeating = this.isRepeating;
    if (this.seen.has(value) && this.repeats > MOST_REPEATS) return '[repeated]';
    this.isRepeating ||= this.seen.has(value);
    this.seen.add(value);
    this.ancestors.add(value);
    try {
      return this.copyObject(value, depth);
    } catch {
      return '[unreadable]';
    } finally {
      this.isRepeating = wasRepeating;
      this.ancestors.delete(value);
    }
  }

  private copyObject(value: object, depth: number): unknown {
    if (types.isPromise(value)) {
      // A getter may have just created this promise, and an unhandled rejection would end the
      // process.
      value.catch(() => undefined);
      return undefined;
    }
    if (types.isUint8Array(value))
      return Buffer.from(value).toString(isUtf8(value) ? 'utf8' : 'base64');
    if (types.isBoxedPrimitive(value)) return this.copy(value.valueOf(), depth);

    const shown = serialized(value) ?? value;
    if (typeof shown !== 'object') return this.copy(shown, depth);
    if (shown instanceof Error) return `${shown.name}: ${shown.message}`;
    const isCollection = isList(shown) || types.isSet(shown) || types.isTypedArray(shown);
    if (!types.isMap(shown) && isIterable(shown) && (isCollection || this.isIterator(shown)))
      return Array.from(shown, (item) => this.copy(item, depth + 1));
    return Object.fromEntries(
      this.entriesOf(shown, depth).map(([key, item]) => [
        typeof key === 'string' ? key : JSON.stringify(this.copy(key, depth + 1) ?? null),
        this.copy(item, depth + 1),
      ]),
    );
  }

  private isIterator(value: object): boolean {
    return this.isTranscript && 'next' in value;
  }

  private entriesOf(value: object, depth: number): [unknown, unknown][] {
    if (types.isMap(value)) return [...value];
    const getters = this.isTranscript && depth <= DEEPEST_GETTER ? gettersOf(value) : [];
    return [...Object.keys(value), ...getters].map((key) => [
      key,
      orNothing((): unknown => Reflect.get(value, key)),
    ]);
  }
}

/** The result of `value.toJSON()`, if that exists and does not throw. */
function serialized(value: object): unknown {
  return orNothing(() => (value as { toJSON?: () => unknown }).toJSON?.());
}

/**
 * The names of the getters that `value` inherits from its classes, which `Object.keys` leaves out.
 */
function gettersOf(value: object): string[] {
  const prototype = Object.getPrototypeOf(value) as object | null;
  if (prototype === null || Object.getPrototypeOf(prototype) === null) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(prototype));
  return [...own.flatMap(([key, each]) => ('get' in each ? key : [])), ...gettersOf(prototype)];
}

function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}
