// Small helpers for formatting numbers, lists and text in messages.
/** Adds thousands separators. `toLocaleString` would load ICU and slow every process's start-up. */
export function formatNumber(amount: number): string {
  return String(amount).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ',');
}

export function count(amount: number, noun: string): string {
  return `${formatNumber(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

export function percent(rate: number): string {
  return `${Math.round(rate * 1000) / 10}%`;
}

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  // A plain slice would keep the whole original string in memory, so copy it.
  return structuredClone(`${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export const BULLET = /^([-*•–]|\d+[.)])\s+/;

/** The lines of these texts that are not blank. */
export function lines(texts: string[]): string[] {
  return texts.flatMap((text) => text.split('\n').map((line) => line.trim())).filter(Boolean);
}

export function listSome(items: readonly string[], most = 5): string {
  const rest = items.length - most;
  return items.slice(0, most).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

export function shortSha(sha: string): string {
  return sha.slice(0, 7);
}

/** One argument for a POSIX shell, quoted only where it has to be. */
export function shellWord(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Formats an ISO timestamp as `YYYY-MM-DD HH:MM`. */
export function minuteOf(time: string): string {
  return time.slice(0, 16).replace('T', ' ');
}
