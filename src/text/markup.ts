// Strips Markdown and simple HTML from a reply. A Markdown parser would read 2*3*4 as emphasis,
// reject the near-Markdown that models write, and slow the start of every host process. Each
// pattern here takes linear time, whatever an agent sends.
import { type KeepPredicate, KEEPS_NOTHING } from './typography.js';

const FENCED = /^ *(```+|~~~+)[\w+#-]{0,20} *\n([^]*?)(?:\n *\1 *$|(?![^]))/gm;
const CODE_OR_ESCAPE = /\\([!-/:-@[-`{-~\n])|(?<!`)(`{1,3})(?!`)([^\n]{1,1000}?)(?<!`)\2(?!`)/g;
const LINK = /!?\[([^[\]]*)\](?:\((?:[^()\n]|\([^()\n]*\)){0,2000}\)|\[[^[\]\n]*\])/g;
const AUTOLINK = /<((?:https?:|mailto:|[\w.+-]+@)[^\s<>]+)>/g;
const INLINE_TAG = /<\/?(?:a|b|i|u|s|em|strong|code|kbd|mark|span|sub|sup)(?: [^<>]*)?>/gi;
const BREAKING_TAG = /<\/?(?:br|p|div|ul|ol|li|h[1-6]) ?\/?>/gi;
const LINE_MARK = /^ ?(?=[-*+•◦▪#>])((?:> ?){1,9}|)(#{1,6} |[-*+•◦▪] |)/gm;
const ENTITY = /&(?:#(\d{1,6})|#x([\da-f]{1,5})|([a-z]{2,6}));/gi;

const ENTITIES = new Map(
  Object.entries({
    ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', shy: '', hellip: '…' },
    ...{ lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', ndash: '–', mdash: '—' },
    ...{ euro: '€', pound: '£' },
  }),
);

/**
 * Punctuation that is escaped or inside code is not markup. It is mapped to private-use code points
 * while the markup is removed, and mapped back afterwards.
 */
const HIDDEN = 0x10ff00;
const hide = (text: string) =>
  text.replace(/[!#&*+<>[\\\]_`~-]/g, (mark) => String.fromCodePoint(HIDDEN + mark.charCodeAt(0)));
const reveal = (text: string) =>
  text.replace(/[\u{10ff00}-\u{10ff7f}]/gu, (hidden) =>
    String.fromCharCode((hidden.codePointAt(0) as number) - HIDDEN),
  );

/**
 * The visible text of Markdown or simple HTML. Markup whose character `keeps` accepts is left in.
 */
export function withoutMarkup(written: string, keeps = KEEPS_NOTHING): string {
  let text = written
    .replace(FENCED, (whole, fence: string, code: string) =>
      hide(keeps(fence.charAt(0)) ? whole : code),
    )
    .replace(CODE_OR_ESCAPE, (whole, escaped?: string, _?: string, code?: string) =>
      hide(keeps(whole.charAt(0)) ? whole : (escaped ?? code ?? '')),
    )
    .replace(LINE_MARK, (whole, quote: string, mark: string) =>
      [quote, mark].some((each) => each && keeps(each.charAt(0))) ? whole : '',
    );
  if (!keeps('[')) text = text.replace(LINK, '$1');
  if (!keeps('<'))
    text = text.replace(AUTOLINK, '$1').replace(INLINE_TAG, '').replace(BREAKING_TAG, '\n');
  text = withoutEmphasis(text, keeps);
  return reveal(keeps('&') ? text : text.replace(ENTITY, decodeEntity));
}

/** The code, if the text is one fenced block and nothing else. */
export function unfenced(text: string): string {
  return /^(```|~~~)(?:[a-z]\w*(?=[\s[{]))?([^]*)\1$/i.exec(text.trim())?.[2] ?? text;
}

function decodeEntity(whole: string, decimal?: string, hex?: string, name?: string): string {
  if (name !== undefined) return ENTITIES.get(name) ?? whole;
  return String.fromCodePoint(hex === undefined ? Number(decimal) : parseInt(hex, 16));
}

/** Removes paired emphasis markers (`*`, `_`, `~~`) and leaves unpaired ones. */
function withoutEmphasis(text: string, keeps: KeepPredicate): string {
  // After this split, the runs of markers are at the odd indexes.
  const parts = text.split(/(\*+|_+|~~+)/);
  const open: Record<string, number[]> = { '*': [], _: [], '~': [] };
  for (let at = 1; at < parts.length; at += 2) {
    let run = parts[at] as string;
    const mark = run.charAt(0);
    const before = parts[at - 1]?.slice(-1) || (at === 1 ? ' ' : mark);
    const after = parts[at + 1]?.charAt(0) || (at === parts.length - 2 ? ' ' : mark);
    if (run.length > 3 || keeps(mark) || isPartOfWord(run, before + after)) continue;
    const openers = open[mark] as number[];
    // Models often leave a space inside the closing pair, as in "**Total: **5".
    const closes = /\S/.test(before) || (run === '**' && parts[openers.at(-1) ?? -1] === run);
    while (closes && run && openers.length > 0) {
      const opener = openers.at(-1) as number;
      const paired = Math.min(run.length, (parts[opener] as string).length);
      parts[opener] = (parts[opener] as string).slice(paired);
      run = run.slice(paired);
      if (!parts[opener]) openers.pop();
    }
    parts[at] = run;
    if (run && /\S/.test(after)) openers.push(at);
  }
  return parts.join('');
}

/** Whether a marker is part of a word or a formula, as in snake_case, a*b and 2**8. */
function isPartOfWord(run: string, neighbours: string): boolean {
  if (run.startsWith('_')) return /^[\p{L}\p{N}]{2}$/u.test(neighbours);
  return (run === '*' ? /^[\w)][\w(]$/ : /^\d\d$/).test(neighbours);
}
