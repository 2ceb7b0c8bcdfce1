// Reads a CODEOWNERS file by GitHub's rules.
import picomatch from 'picomatch';

/** GitHub reads the first of these that exists, and no other. */
export const OWNERS_FILES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'] as const;

/** GitHub ignores a CODEOWNERS file of this size or larger. */
export const OWNERS_FILE_BYTES = 3 * 1024 * 1024;

/** A user, a team or an email address. */
export function isOwner(word: string): boolean {
  return /^(@\w[\w-]*(\/[\w.-]+)?|[^\s@#]+@[\w-]+(\.[\w-]+)+)$/.test(word);
}

export interface OwnerRule {
  line: number;
  /** If empty, the rule removes the owners that earlier rules set. */
  owners: string[];
  matches: (path: string) => boolean;
}

/** Skips invalid lines, as GitHub does. */
export function parseOwners(text: string): OwnerRule[] {
  return text.split(/\r?\n/).flatMap((line, index) => {
    const [pattern, ...owners] = line.replace(/(^|\s)#.*/, '').match(/(?:\\.|\S)+/g) ?? [];
    if (pattern === undefined || /^!|[[\]]|\*{3}/.test(pattern) || !owners.every(isOwner))
      return [];
    return { line: index + 1, owners, matches: matcherFor(pattern) };
  });
}

/** The last rule that matches decides. */
export function ruleFor(rules: OwnerRule[], path: string): OwnerRule | undefined {
  return rules.findLast(({ matches }) => matches(path));
}

/** As in .gitignore, except that `folder/*` does not reach into subfolders. */
function matcherFor(pattern: string): (path: string) => boolean {
  const name = pattern
    .replace(/^\/|\/$/g, '')
    .replaceAll('\\ ', ' ')
    .replace(/[(){}|+@!"]/g, '\\$&');
  // picomatch treats "./" as the root, but on GitHub such a pattern matches nothing.
  if (name === '' || name.startsWith('./')) return () => false;
  const glob = /\/./.test(pattern) ? name : `**/${name}`;
  return picomatch(
    [...(pattern.endsWith('/') ? [] : [glob]), ...(pattern.endsWith('/*') ? [] : [`${glob}/**/*`])],
    { dot: true, windows: false },
  );
}
