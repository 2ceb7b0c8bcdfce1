import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import type { Tree } from '../git/tree.js';
import { child, isList, isRecord } from '../schema/json.js';
import type { HarnessFiles } from './files.js';

const CODE = /\.[cm]?[jt]sx?$/;
const ENDINGS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json'];

const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"`]([^'"`\n]{1,300})['"`]/g;
const READ =
  /\b(?:readFile(?:Sync)?|URL|join|resolve)\s*\([^'"`()]{0,80}(?:\([^'"`]{0,80})?['"`]([^'"`\n]{1,300}\.\w+)['"`]/g;

/** A name that stands for a path, with at most one `*` in each, as in tsconfig's `paths`. */
type Alias = readonly [pattern: string, target: string];

/**
 * The id of each committed file that `entry` imports, or reads by a literal name, at any depth.
 * It reads the text and runs nothing, so it cannot see a name that is computed.
 */
export async function withImports(
  entry: string,
  files: HarnessFiles,
): Promise<Record<string, string>> {
  const { tree } = files;
  const found = new Map<string, string>();
  let aliases: Alias[] | undefined;
  let next = tree.blobOf(entry) === undefined ? sourcesOf(entry, tree) : [entry];
  while (next.length > 0) {
    const named: (string | undefined)[] = [];
    for (const path of next) found.set(path, tree.blobOf(path) ?? '');
    for (const { path, blob, text } of await files.readText(
      next.filter((each) => CODE.test(each)),
    )) {
      found.set(path, blob);
      const folder = posix.dirname(path);
      for (const [, name = ''] of text.matchAll(IMPORT)) {
        if (name.startsWith('node:')) continue;
        const targets = name.startsWith('.')
          ? [posix.join(folder, name)]
          : expand(name, (aliases ??= await aliasesOf(entry, files)));
        named.push(...targets.map((target) => moduleAt(target, tree)));
      }
      for (const [, name = ''] of text.matchAll(READ))
        named.push(posix.join(folder, name), posix.join(files.folder, name));
    }
    next = [...new Set(named)].filter(
      (path): path is string =>
        path !== undefined && !found.has(path) && tree.blobOf(path) !== undefined,
    );
  }
  return Object.fromEntries([...found].sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** A file that a setup builds is not committed, but its source mostly has the same name. */
function sourcesOf(built: string, tree: Tree): string[] {
  const stem = (path: string) => posix.basename(path).replace(CODE, '');
  return tree.paths.filter((path) => CODE.test(path) && stem(path) === stem(built));
}

function moduleAt(path: string, tree: Tree): string | undefined {
  const stems = [path, path.replace(CODE, ''), posix.join(path, 'index')];
  return [path, ...stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending))].find(
    (each) => tree.blobOf(each) !== undefined,
  );
}

function expand(name: string, aliases: Alias[]): string[] {
  return aliases.flatMap(([pattern, target]) => {
    const [start = '', end] = pattern.split('*');
    if (end === undefined) return name === pattern ? target : [];
    if (!name.startsWith(start) || !name.endsWith(end)) return [];
    return target.split('*').join(name.slice(start.length, name.length - end.length));
  });
}

/** From the `paths` of each tsconfig.json and the `imports` of each package.json above `entry`. */
async function aliasesOf(entry: string, files: HarnessFiles): Promise<Alias[]> {
  const manifests = files.tree.paths.filter((path) => {
    const [, folder] = /^(.*\/|)(?:tsconfig|package)\.json$/.exec(path) ?? [];
    return folder !== undefined && entry.startsWith(folder);
  });
  return (await files.readText(manifests)).flatMap(({ path, text }) => {
    const manifest: unknown = parse(text);
    const options = child(manifest, 'compilerOptions');
    const baseUrl = child(options, 'baseUrl');
    const root = posix.join(posix.dirname(path), typeof baseUrl === 'string' ? baseUrl : '.');
    const map = child(options, 'paths') ?? child(manifest, 'imports');
    return Object.entries(isRecord(map) ? map : {}).flatMap(([pattern, targets]) =>
      (isList(targets) ? targets : isRecord(targets) ? Object.values(targets) : [targets])
        .filter((target) => typeof target === 'string')
        .map((target): Alias => [pattern, posix.join(root, target)]),
    );
  });
}
