import { grouped } from '../../text/phrases.js';

/** Part of a page. It shows as many whole items as there is room for, or nothing. */
export interface Section {
  open?: string;
  items: string[];
  separator?: string;
  close?: string;
  /** Leaves the rest of the room to later sections. */
  most?: number;
}

const OMISSION_BYTES = 80;

/** Joins sections within `limit` UTF-8 bytes. Earlier ones get room first; `footer` always fits. */
export function fitSections(sections: Section[], footer: string, limit: number): string {
  let room = limit - Buffer.byteLength(footer) - 1;
  const parts: string[] = [];
  for (const { open = '', items, separator = '\n\n', close = '', most = Infinity } of sections) {
    let left = room - Buffer.byteLength(open + close) - OMISSION_BYTES;
    const shown: string[] = [];
    for (const item of items) {
      left -= Buffer.byteLength(item + separator);
      if (left < 0 || shown.length === most) break;
      shown.push(item);
    }
    if (shown.length === 0) continue;
    const omitted = items.length - shown.length;
    const omission = omitted > 0 ? `\n\n… and ${grouped(omitted)} more, in the job's log.` : '';
    const part = `${open}${shown.join(separator)}${omission}${close}\n\n`;
    room -= Buffer.byteLength(part);
    parts.push(part);
  }
  return `${parts.join('')}${footer}\n`;
}
