// Walks the YAML parser's events to record where each value is, and to catch common pitfalls.
import { type Event, EVENT_ID, getScalarValue, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { LIMITS, megabytes } from '../../schema/limits.js';
import { writtenTwice } from './document.js';
import { isIdentifierNotNumber } from './yaml-numbers.js';

/** Where a value is written. */
export interface Outline {
  /** The offset of the value's key, or of the value itself if it has no key. */
  offset: number;
  /** A scalar as it was typed. */
  spelling?: string;
  children?: Map<string | number, Outline>;
  /** A lower bound on the value's length in characters, once aliases are expanded. */
  size: number;
}

/**
 * YAML that parses, but would silently lose something that the user wrote or expand without limit.
 */
export class YamlContentError extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

const INDICATOR = /(?:[^#:-]|#.*\n)*[:-]/y;
const NO_TEXT = /^([-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|true|false)$/i;

/**
 * The outline of each document. Also modifies `events` to mark keys and identifiers as strings, so
 * that `007` stays as typed.
 */
export function outlinesOf(events: Event[], text: string): Outline[] {
  const anchors = new Map<string, Outline | 'open'>();
  let position = 0;
  /** The offset in `text` that has been read so far. */
  let cursor = 0;

  /** `field` is the key that the value, or the list that holds it, is under. */
  function readValue(field = ''): Outline {
    const event = events[position++] as Extract<Event, { anchorStart: number }>;
    const anchor =
      event.anchorStart < 0 ? undefined : text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      const target = anchors.get(anchor ?? '');
      if (target === 'open')
        throw new YamlContentError(
          event.anchorStart,
          'This alias is inside its own anchor. Remove it.',
        );
      if (target) return { ...target, offset: event.anchorStart };
      throw new YamlContentError(
        event.anchorStart,
        'This is not valid YAML: no anchor above has this name. Put quotes around text that starts with "*".',
      );
    }
    if (anchor !== undefined) anchors.set(anchor, 'open');
    const outline =
      event.type === EVENT_ID.SCALAR
        ? readScalar(event, field)
        : readCollection(event.start, event.type === EVENT_ID.MAPPING, field);
    if (anchor !== undefined) anchors.set(anchor, outline);
    return outline;
  }

  function readScalar(event: ScalarEvent, field: string): Outline {
    const { valueStart, valueEnd, style } = event;
    // An empty value has no offset of its own, so use the position after the next ":" or "-".
    INDICATOR.lastIndex = cursor;
    const start =
      valueStart >= 0 ? valueStart : INDICATOR.test(text) ? INDICATOR.lastIndex : cursor;
    cursor = Math.max(start, valueEnd);
    const spelling = text.slice(start, cursor);
    if (
      style === SCALAR_STYLE.PLAIN &&
      /^ #\d/.test(text.slice(cursor, cursor + 3)) &&
      !NO_TEXT.test(spelling)
    )
      throw new YamlContentError(
        start,
        'YAML drops everything from " #" on as a comment. Put quotes around the text.',
      );
    if (style === SCALAR_STYLE.PLAIN && isIdentifierNotNumber(spelling, field))
      event.style = SCALAR_STYLE.SINGLE_QUOTED;
    return { offset: start, spelling, size: spelling.length + 1 };
  }

  function readCollection(offset: number, isMapping: boolean, field: string): Outline {
    const children = new Map<string | number, Outline>();
    let size = 1;
    cursor = Math.max(cursor, offset);
    while (events[position]?.type !== EVENT_ID.POP) {
      const { key, at } = isMapping ? readKey(offset) : { key: children.size, at: undefined };
      if (children.has(key)) throw new YamlContentError(at ?? offset, writtenTwice(String(key)));
      const value = readValue(typeof key === 'string' ? key : field);
      children.set(key, at === undefined ? value : { ...value, offset: at });
      size += value.size + (isMapping ? String(key).length : 0);
    }
    position++;
    if (size > LIMITS.harnessFileBytes)
      throw new YamlContentError(
        offset,
        `These aliases repeat too much: written out, they are over the limit of ${megabytes(LIMITS.harnessFileBytes)}. Use fewer aliases.`,
      );
    return { offset, children, size };
  }

  function readKey(fallback: number): { key: string; at: number } {
    const event = events[position++];
    if (event?.type !== EVENT_ID.SCALAR)
      throw new YamlContentError(
        event && 'start' in event ? event.start : fallback,
        'This is not valid YAML: a key must be text. Put quotes around text that starts with a bracket or "*".',
      );
    const key = getScalarValue(text, event);
    cursor = Math.max(cursor, event.valueEnd);
    if (event.anchorStart >= 0)
      anchors.set(text.slice(event.anchorStart, event.anchorEnd), {
        offset: cursor,
        size: key.length + 1,
      });
    if (/^[\w.+~-]+$/.test(key) && event.style === SCALAR_STYLE.PLAIN)
      event.style = SCALAR_STYLE.SINGLE_QUOTED;
    return { key, at: Math.max(event.valueStart, fallback) };
  }

  const outlines: Outline[] = [];
  while (position++ < events.length) {
    outlines.push(readValue());
    position++;
  }
  return outlines;
}

/** Looks up a child, including keys that are merged in with `<<`. */
export function childOf({ children }: Outline, key: string | number): Outline | undefined {
  const merged = children?.get('<<');
  const sources = merged?.children?.has(0) ? [...merged.children.values()] : merged ? [merged] : [];
  return children?.get(key) ?? sources.map((source) => childOf(source, key)).find(Boolean);
}
