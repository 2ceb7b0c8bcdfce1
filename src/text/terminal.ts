import { stripVTControlCharacters } from 'node:util';

/** Removes control characters that would move the cursor, change colours or reorder text. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '');
}

/**
 * Makes text safe for a terminal or a CI log. GitHub's runner obeys `::` at the start of a line
 * and `##[` anywhere in one.
 */
export function logSafe(text: string): string {
  return printable(text)
    .replace(/^([^\S\n]*):(?=:)/gm, '$1: ')
    .replaceAll('##[', '## [');
}

/**
 * Makes JSON or YAML safe for a CI log without changing its data. `##[` must occur only inside
 * double-quoted strings.
 */
export function escapeLogCommands(serialised: string): string {
  return serialised.replaceAll('##[', '##\\u005b');
}
