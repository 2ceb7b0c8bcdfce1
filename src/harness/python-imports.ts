import { posix } from 'node:path';
import type { HarnessFiles } from './files.js';
import { foldersAbove } from './folders.js';

const FROM = /^[ \t]*from[ \t]+(\.*)([\w.]*)[ \t]+import\b[ \t]*(\([^)]{0,4000}\)|.*)/gm;
const IMPORT = /^[ \t]*import[ \t]+(.+)/gm;

/** A Python file, and the committed modules that it imports at any depth, going by their text. */
export async function withPythonImports(script: string, files: HarnessFiles): Promise<string[]> {
  const roots = [...foldersAbove(posix.dirname(script)), files.folder].flatMap((folder) => [
    folder,
    posix.join(folder, 'src'),
  ]);
  const found = new Set<string>();
  for (let named = [script]; named.length > 0;) {
    const fresh = [...new Set(named)].filter(
      (path) => !found.has(path) && files.tree.blobOf(path) !== undefined,
    );
    for (const path of fresh) found.add(path);
    named = (await files.readText(fresh)).flatMap(({ path, text }) => [
      ...[...text.matchAll(IMPORT)].flatMap(([, list = '']) => modulesAt(roots, namesIn(list))),
      ...[...text.matchAll(FROM)].flatMap(([, dots = '', module = '', list = '']) =>
        modulesAt(dots ? [posix.join(path, '../'.repeat(dots.length))] : roots, [
          module,
          ...namesIn(list).map((name) => `${module}.${name}`),
        ]),
      ),
    ]);
  }
  return [...found];
}

function namesIn(list: string): string[] {
  return list.replace(/#.*/g, '').match(/[\w.]+/g) ?? [];
}

/** Importing `a.b` also runs `a`. */
function modulesAt(roots: string[], names: string[]): string[] {
  const stems = names.flatMap((name) =>
    name.split('.').map((_, depth, parts) => parts.slice(0, depth + 1).join('/')),
  );
  return roots.flatMap((root) =>
    stems.flatMap((stem) => [
      posix.join(root, `${stem}.py`),
      posix.join(root, stem, '__init__.py'),
    ]),
  );
}
