// Reads a CODEOWNERS file by GitHub's rules.
import picomatch from 'picomatch';

/** GitHub reads the first of these that exists, and no other. */
export const OWNERS_FILES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'] as const;

/** GitHub ignores a file of this size. */
export const OWNERS_FILE_BYTES = 3 * 1024 * 1024;

/** A user, a team or an email address. */
export function isOwner(word: string): boolean {
  return /^(@\w[\w-]*(\/[\w.-]+)?|[^\s@#]+@[\w-]+(\.[\w-]+)+)$/.test(word);
}

export interface OwnerRule {
  line: number;
  /** With none, the rule takes away the owners that earlier rules gave. */
  owners: string[];
  matches: (path: string) => boolean;
}

/** A line that is not valid is left out, as GitHub does. */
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
  // To picomatch, but not to GitHub, "./" means the root.
  if (name === '' || name.startsWith('./')) return () => false;
  const glob = /\/./.test(pattern) ? name : `**/${name}`;
  return picomatch(
    [...(pattern.endsWith('/') ? [] : [glob]), ...(pattern.endsWith('/*') ? [] : [`${glob}/**/*`])],
    { dot: true, windows: false },
  );
}
