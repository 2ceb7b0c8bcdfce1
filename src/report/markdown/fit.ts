// Fits Markdown into GitHub's size limits without cutting a table row or a code block in half.
import { formatNumber } from '../../text/phrases.js';

/** Part of a page. It shows as many whole items as there is room for, or nothing. */
export interface Section {
  open?: string;
  items: string[];
  separator?: string;
  close?: string;
  /** The most items to show, even if there is room for more. */
  most?: number;
  /** It gets only the room that the other sections leave, wherever it stands on the page. */
  isLowPriority?: boolean;
}

const OMISSION_BYTES = 80;

/** Joins sections within `limit` UTF-8 bytes. Earlier ones get room first; `footer` always fits. */
export function fitSections(sections: Section[], footer: string, limit: number): string {
  let room = limit - Buffer.byteLength(footer) - 1;
  const parts = new Map<Section, string>();
  const priority = ({ isLowPriority = false }: Section) => Number(isLowPriority);
  for (const section of sections.toSorted((one, other) => priority(one) - priority(other))) {
    const part = fitSection(section, room);
    room -= Buffer.byteLength(part);
    parts.set(section, part);
  }
  return `${sections.map((section) => parts.get(section)).join('')}${footer}\n`;
}

function fitSection(
  { open = '', items, separator = '\n\n', close = '', most = Infinity }: Section,
  room: number,
): string {
  let left = room - Buffer.byteLength(open + close) - OMISSION_BYTES;
  const shown: string[] = [];
  for (const item of items) {
    left -= Buffer.byteLength(item + separator);
    if (left < 0 || shown.length === most) break;
    shown.push(item);
  }
  if (shown.length === 0) return '';
  const omitted = items.length - shown.length;
  const omission = omitted > 0 ? `\n\n… and ${formatNumber(omitted)} more, in the job's log.` : '';
  return `${open}${shown.join(separator)}${omission}${close}\n\n`;
}
