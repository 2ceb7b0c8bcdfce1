// Guesses the source of a file that a setup command builds. The built file is not committed, but
// its source usually has a similar path.
import { posix } from 'node:path';
import type { Tree } from '../../git/tree.js';

export const CODE_FILE = /\.[cm]?[jt]sx?$/;
const BUILD_FOLDER = /(?<=^|\/)(dist|build|out|lib)(\/(esm|cjs))?\//g;

/** The `paths` that share the longest suffix with `built`, ignoring extensions. */
export function likelySources(built: string, paths: readonly string[]): string[] {
  const stem = (path: string) => `/${path.replace(CODE_FILE, '')}`;
  const parts = stem(built).split('/').slice(1);
  const candidates = paths.filter((path) => CODE_FILE.test(path));
  const matches = parts.map((_, skipped) =>
    candidates.filter((path) => stem(path).endsWith(posix.join('/', ...parts.slice(skipped)))),
  );
  return matches.find(({ length }) => length > 0) ?? [];
}

/**
 * The source of a path that the resolver tried and did not find. This is stricter than
 * `likelySources`: the path must be in a build folder next to the source.
 */
export function sourceOfBuiltImport(built: string, tree: Tree): string[] {
  if (built.includes('node_modules/')) return [];
  const stem = built.replace(CODE_FILE, '');
  return [...stem.matchAll(BUILD_FOLDER)]
    .flatMap(({ 0: folder, index }) =>
      ['src/', ''].map(
        (sourceFolder) => stem.slice(0, index) + sourceFolder + stem.slice(index + folder.length),
      ),
    )
    .flatMap((each) => ['ts', 'tsx', 'mts', 'cts', 'js', 'mjs'].map((end) => `${each}.${end}`))
    .filter((path) => tree.blobOf(path) !== undefined)
    .slice(0, 1);
}
