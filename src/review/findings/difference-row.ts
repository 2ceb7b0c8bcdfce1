import type { Finding } from '../../schema/review.js';
import { clip } from '../../text/phrases.js';

export type Row = Finding['differences'][number];

export const LONGEST_VALUE = 240;

/** The `what` of the row that compares the two final replies. */
export const LAST_REPLY = 'last reply';

export function row(what: string, base: string, head: string): Row {
  return {
    what: clip(what, LONGEST_VALUE),
    base: clip(base, LONGEST_VALUE),
    head: clip(head, LONGEST_VALUE),
  };
}
