// Maps paths found in source code, which may be partly computed, to committed files.
import { posix } from 'node:path';
import type { Tree } from '../../git/tree.js';
import { CODE_FILE } from './built-files.js';
import type { HarnessFiles } from '../files.js';
import { COMPUTED } from './scan-code.js';

/**
 * The file that these path segments name. If the end of the path is computed or is a folder, all
 * data files that it could refer to.
 */
export function dataNamedBy(parts: string[], folders: string[], tree: Tree): string[] {
  // A computed first segment is usually the file's own folder.
  const known = parts.map((part) => part.replace(/^\0\//, ''));
  const whole = known.flatMap((part) => filesAt(part, folders, tree));
  for (let length = known.length; length > 0; length--) {
    const [start = '', ...computed] = posix.join(...known.slice(0, length)).split(/[\0*]/);
    const named = folders.flatMap((folder) => {
      const path = posix.join(folder, start);
      if (tree.blobOf(path) !== undefined) return path;
      return filesWithPrefix(computed.length > 0 ? path : `${path}/`, folders, tree).filter(
        (each) => !CODE_FILE.test(each),
      );
    });
    if (named.length > 0) return named;
  }
  return whole;
}

/** Every module that an import such as `./rules/${name}.js` may name. */
export function modulesLike(name: string, folder: string, files: HarnessFiles): string[] {
  const [start = ''] = name.split(COMPUTED);
  if (start === '') return [];
  return filesWithPrefix(posix.join(folder, start), [files.folder], files.tree).filter(
    (path) => CODE_FILE.test(path) || path.endsWith('.json'),
  );
}

/** The committed files found by resolving `name` against each of these folders. */
export function filesAt(name: string, folders: string[], tree: Tree): string[] {
  return folders
    .map((folder) => posix.join(folder, name))
    .filter((path) => tree.blobOf(path) !== undefined);
}

/**
 * The files whose paths begin with `start`. Returns none if that would cover the whole of one of
 * `projectFolders`, since it would then include the agent's files.
 */
export function filesWithPrefix(start: string, projectFolders: string[], tree: Tree): string[] {
  const prefix = posix.join('/', start);
  if (projectFolders.some((folder) => posix.join('/', folder, '/').startsWith(prefix))) return [];
  const folder = posix.dirname(`${prefix.slice(1)}_`);
  return tree.pathsUnder(folder).filter((path) => `/${path}`.startsWith(prefix));
}

/** `folders`, plus the folders reached by changing into each of `names` in turn. */
export function withFolders(folders: string[], names: string[], tree: Tree): string[] {
  const all = new Set(folders);
  for (const name of names)
    for (const path of [...all].map((folder) => posix.join(folder, name, '.')))
      if (tree.pathsUnder(path).length > 0) all.add(path);
  return [...all];
}
