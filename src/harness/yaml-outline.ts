import { type Event, EVENT_ID, getScalarValue, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { LIMITS } from '../schema/limits.js';
import { writtenTwice } from './document.js';

/** Where a value is written. */
export interface Outline {
  /** Of its key, if it has one. */
  offset: number;
  /** A scalar as it was typed. */
  spelling?: string;
  children?: Map<string | number, Outline>;
  /** How many values it holds, once aliases are written out. */
  size: number;
}

/** What would silently lose something that the user wrote, or never end. */
export class Trap extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

/** No file within the limit on size could hold more without aliases. */
const MOST_VALUES = LIMITS.harnessFileBytes / 2;

/** The outline of each document. It also marks each key in `events` as text, so that `007:` stays as typed. */
export function outlinesOf(events: Event[], text: string): Outline[] {
  const anchors = new Map<string, Outline | 'open'>();
  let position = 0;
  const hasMore = () => events[position]?.type !== EVENT_ID.POP || (position++, false);

  function readValue(fallback: number): Outline {
    const event = events[position++] as Extract<Event, { anchorStart: number }>;
    const anchor =
      event.anchorStart < 0 ? undefined : text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      const target = anchors.get(anchor ?? '');
      if (target === 'open')
        throw new Trap(event.anchorStart, 'This alias is inside its own anchor. Remove it.');
      if (target) return { ...target, offset: event.anchorStart };
      throw new Trap(
        event.anchorStart,
        'This is not valid YAML: no anchor above has this name. Put quotes around text that starts with "*".',
      );
    }
    if (anchor !== undefined) anchors.set(anchor, 'open');
    const outline =
      event.type === EVENT_ID.SCALAR
        ? readScalar(event, fallback)
        : readCollection(event.start, event.type === EVENT_ID.MAPPING);
    if (anchor !== undefined) anchors.set(anchor, outline);
    return outline;
  }

  function readScalar(
    { valueStart: start, valueEnd: end, style }: ScalarEvent,
    fallback: number,
  ): Outline {
    const isEmpty = start < 0;
    const spelling = isEmpty ? '' : text.slice(start, end);
    const after = isEmpty
      ? text.slice(fallback, text.indexOf('\n', fallback) >>> 0).replace(/^[^:#]*[:-] */, ' ')
      : text.slice(end, end + 3);
    if (
      style === SCALAR_STYLE.PLAIN &&
      /^ #\d/.test(after) &&
      !/^([\d.-]+|true|false)$/.test(spelling)
    )
      throw new Trap(
        isEmpty ? fallback : start,
        'YAML drops everything from " #" on as a comment. Put quotes around the text.',
      );
    return { offset: isEmpty ? fallback : start, spelling, size: 1 };
  }

  function readCollection(offset: number, isMapping: boolean): Outline {
    const children = new Map<string | number, Outline>();
    let size = 1;
    while (hasMore()) {
      const { key, at } = isMapping ? readKey(offset) : { key: children.size, at: undefined };
      if (children.has(key)) throw new Trap(at ?? offset, writtenTwice(String(key)));
      const value = readValue(at ?? offset);
      children.set(key, at === undefined ? value : { ...value, offset: at });
      size += value.size;
    }
    if (size > MOST_VALUES)
      throw new Trap(offset, 'These aliases repeat too much. Write it with fewer.');
    return { offset, children, size };
  }

  function readKey(fallback: number): { key: string; at: number } {
    const event = events[position++];
    if (event?.type !== EVENT_ID.SCALAR)
      throw new Trap(
        event && 'start' in event ? event.start : fallback,
        'This is not valid YAML: a key must be text. Put quotes around text that starts with a bracket or "*".',
      );
    const key = getScalarValue(text, event);
    if (/^[\w.+~-]+$/.test(key) && event.style === SCALAR_STYLE.PLAIN)
      event.style = SCALAR_STYLE.SINGLE_QUOTED;
    return { key, at: Math.max(event.valueStart, fallback) };
  }

  const outlines: Outline[] = [];
  while (position++ < events.length) {
    outlines.push(readValue(0));
    position++;
  }
  return outlines;
}
