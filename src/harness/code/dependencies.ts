// Finds the files that decide which packages the agent has installed.
import { posix } from 'node:path';
import type { HarnessFiles } from '../files.js';
import { foldersAbove } from '../folders.js';
import type { Config } from '../load/config.js';

/** Python requirements and lock files, relative to the config's folder or to one above it. */
export const PYTHON_PINS =
  /^(([\w.-]*[.-])?(requirements|constraints)([./-][\w./-]*)?\.txt|(uv|poetry|pdm|Pipfile)\.lock)$/;
const OTHER_MANIFESTS =
  /^(pyproject\.toml|setup\.(py|cfg)|Pipfile|\.python-version|package(-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/;
export const INSTALLS_AS_IT_RUNS = /\b(uvx?|pipx?[\d.]*|poetry|pdm|hatch|docker)\b/;

/** A manifest's reference to another manifest, or to a package in the repository. */
const REFERENCE = /(?:^-[rc] *|^-e +|^(?=\.)|\bpath *= *["'])([\w./-]+)/gm;

/**
 * The files that the agent's commands may install from: the manifests in or above the config's
 * folder, and the files that those manifests or the setup command refer to.
 */
export async function dependencyFiles({ recipe }: Config, files: HarnessFiles): Promise<string[]> {
  const { tree, folder } = files;
  const installs = recipe.setup !== undefined || INSTALLS_AS_IT_RUNS.test(recipe.run_command ?? '');
  const filesAt = (path: string) => {
    if (tree.blobOf(path) !== undefined) return path;
    // Skip the config's folder and its parents: `pip install -e .` would make every file count.
    const inside = path.replace(/\/$/, '');
    return inside === '.' || `${folder}/`.startsWith(`${inside}/`) ? [] : tree.pathsUnder(inside);
  };
  const words = (recipe.setup ?? '').split(/[\s"'=;]+/).filter((word) => /[./]/.test(word));

  const found = new Set<string>();
  let named = [
    ...words.flatMap((word) => filesAt(posix.join(folder, word))),
    ...manifests(tree.paths, folder, PYTHON_PINS),
    ...(installs ? manifests(tree.paths, folder, OTHER_MANIFESTS) : []),
  ];
  while (named.length > 0) {
    const fresh = named.filter((path) => !found.has(path));
    for (const path of fresh) found.add(path);
    named = (await files.readText(fresh.filter((path) => /\.(txt|toml)$/.test(path)))).flatMap(
      ({ path, text }) =>
        [...text.matchAll(REFERENCE)].flatMap(([, target = '']) =>
          [posix.dirname(path), folder].flatMap((from) => filesAt(posix.join(from, target))),
        ),
    );
  }
  return [...found];
}

export function manifests(paths: readonly string[], folder: string, name: RegExp): string[] {
  const above = foldersAbove(folder).map((each) => (each === '.' ? '' : `${each}/`));
  return paths.filter((path) =>
    above.some((prefix) => path.startsWith(prefix) && name.test(path.slice(prefix.length))),
  );
}
