import { oneLine } from '../../text/phrases.js';
import { printable } from '../../text/terminal.js';

/** Invisible, and enough to keep GitHub from seeing a mention, a reference, an emoji or a link. */
const WORD_JOINER = '\u2060';

/** Escapes untrusted text so that it shows as written, on one line. */
export function prose(text: string): string {
  return oneLine(printable(text))
    .replace(/[\\`*[\]<>|~&$#]|(?<![a-z\d])_|_(?![a-z\d])|^[-+=]|(?<=^\d+)[.)]/gi, '\\$&')
    .replace(/@|#(?=\d)|:(?=[^\s"])|\bwww(?=\.)|\bGH(?=-\d)/gi, `$&${WORD_JOINER}`);
}

/** A code span that is safe in a table cell too. */
export function code(text: string): string {
  const line = oneLine(printable(text));
  // Inside a span, a backslash before a bar cannot be told from the table's own escape.
  if (line.includes('|') || line === '') return prose(line);
  const fence = '`'.repeat(longestBacktickRun(line) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

export function codeBlock(text: string, language = 'text'): string {
  const body = printable(text);
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(body) + 1));
  return `${fence}${language}\n${body}\n${fence}`;
}

/** A message whose first line is a sentence and whose other lines are output. */
export function message(text: string): string {
  const [first = '', ...rest] = printable(text).split('\n');
  return rest.length > 0 ? `${prose(first)}\n\n${codeBlock(rest.join('\n'))}` : prose(first);
}

/** Like `prose`, but keeping the line breaks. */
export function proseLines(text: string): string {
  return printable(text).split('\n').map(prose).filter(Boolean).join('\\\n');
}

export function quote(markdown: string): string {
  return markdown.replace(/^/gm, '> ');
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
