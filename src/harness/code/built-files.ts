// A file that a setup builds is not committed, but the path of its source is mostly alike.
import { posix } from 'node:path';
import type { Tree } from '../../git/tree.js';

export const CODE_FILE = /\.[cm]?[jt]sx?$/;
const BUILD_FOLDER = /(?<=^|\/)(dist|build|out|lib)(\/(esm|cjs))?\//g;

/** Those of `paths` whose ending is most like that of `built`. */
export function sourcesOf(built: string, paths: readonly string[]): string[] {
  const stem = (path: string) => `/${path.replace(CODE_FILE, '')}`;
  const parts = stem(built).split('/').slice(1);
  const candidates = paths.filter((path) => CODE_FILE.test(path));
  const matches = parts.map((_, skipped) =>
    candidates.filter((path) => stem(path).endsWith(posix.join('/', ...parts.slice(skipped)))),
  );
  return matches.find(({ length }) => length > 0) ?? [];
}

/** For a path that was only tried, so it has to lie in a build folder beside its source. */
export function sourcesBehind(built: string, tree: Tree): string[] {
  if (built.includes('node_modules/')) return [];
  const stem = built.replace(CODE_FILE, '');
  return [...stem.matchAll(BUILD_FOLDER)]
    .flatMap(({ 0: folder, index }) =>
      ['src/', ''].map((home) => stem.slice(0, index) + home + stem.slice(index + folder.length)),
    )
    .flatMap((each) => ['ts', 'tsx', 'mts', 'cts', 'js', 'mjs'].map((end) => `${each}.${end}`))
    .filter((path) => tree.blobOf(path) !== undefined)
    .slice(0, 1);
}
