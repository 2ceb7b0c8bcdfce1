// Finds regexes that match every reply or none. They are analysed and never run, because a user's
// regex could hang the main process.
import { messageOf } from '../../../text/errors.js';
import { type ParsedRegex, showRegex, type Token } from '../../../text/regex-syntax.js';

export function describeSyntaxError(written: string, error: unknown): string {
  const cause = messageOf(error).replace(/^Invalid regular expression: .*: /s, '');
  return `Invalid regular expression: ${showRegex(written)}: ${cause}. Use JavaScript's syntax.`;
}

/** Describes the flaw, if there is one, as the rest of a sentence that starts "The pattern …". */
export function findRegexFlaw({ tokens, flags }: ParsedRegex): string | undefined {
  const source = tokens.map((token) => token.source).join('');
  if (matchesAnyText(tokens) || isEverything(source, flags))
    return 'matches every reply, since all of it is optional. Remove an empty alternative, or use + instead of *.';
  if (/^\\\\b.*\\\\b$|\\\\[dsw]([+*{]|$)/.test(source))
    return 'looks for a backslash, since its backslashes are doubled. Double them only inside double quotes; for a real one, write [\\\\].';

  const isRequiredText = (at: number) =>
    tokens[at]?.kind === 'character'
      ? !/[\n\r]/.test(tokens[at].spells ?? '') && !isOptional(tokens[at + 1])
      : /^(\\[dw]|\[[^^\\\n]*\])$/.test(tokens[at]?.source ?? '') && !isOptional(tokens[at + 1]);
  for (const [at, token] of tokens.entries()) {
    if (token.source === '$' && isRequiredText(at + 1))
      return 'can never match where text follows "$", which means the end. Write \\$ for the sign.';
    if (token.source === '^' && isRequiredText(at - 1))
      return 'can never match where text comes before "^", which means the start. Write \\^ for the sign.';
    if (token.source === '[]' || (token.source === '(?!' && tokens[at + 1]?.kind === 'close'))
      return 'can never match at an empty [] or (?!). Put a backslash before a bracket that is meant as text.';
  }
  return undefined;
}

function isEverything(source: string, flags: string): boolean {
  const anything = /^\^(\.|\[\^\]|\[\\s\\S\]|\[\\S\\s\])\*\??\$$/.exec(source)?.[1];
  return anything !== undefined && (anything !== '.' || /[ms]/.test(flags));
}

function isOptional(token?: Token): boolean {
  return token?.kind === 'repeat' && /^([*?]|\{0[,}])/.test(token.source);
}

/**
 * Whether the pattern can match the empty string at the start or at the end of any text. The
 * anchors are tried separately, because `^$` matches only an empty text.
 */
function matchesAnyText(tokens: Token[]): boolean {
  return ['^', '$'].some((anchor) => {
    const outer: (typeof group)[] = [];
    let group = { isLookaround: false, someBranch: false, thisBranch: true };
    for (const [at, { kind, source }] of tokens.entries()) {
      if (kind === 'open') {
        outer.push(group);
        group = { isLookaround: /[=!]$/.test(source), someBranch: false, thisBranch: true };
      } else if (kind === 'or') {
        group = { ...group, someBranch: group.someBranch || group.thisBranch, thisBranch: true };
      } else if (kind !== 'repeat') {
        let canBeEmpty = source === anchor;
        if (kind === 'close') {
          canBeEmpty = !group.isLookaround && (group.someBranch || group.thisBranch);
          group = outer.pop() ?? group;
        }
        group.thisBranch &&= canBeEmpty || isOptional(tokens[at + 1]);
      }
    }
    return group.someBranch || group.thisBranch;
  });
}
