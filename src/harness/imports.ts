import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import type { Tree } from '../git/tree.js';
import { child, isList, isRecord } from '../schema/json.js';
import { byText } from '../text/order.js';
import type { HarnessFiles } from './files.js';
import { foldersAbove } from './folders.js';

export const CODE_FILE = /\.[cm]?[jt]sx?$/;
const ENDINGS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json'];

const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"`]([^'"`\n]{1,300})['"`]/g;
const inBrackets = (inner: string) => `(?:[^()]|\\(${inner}{0,200}\\))`;
const READERS = String.raw`readFile(?:Sync)?|readdir(?:Sync)?|URL|path\.(?:join|resolve)|(?<!\.)(?:join|resolve)`;

/** The arguments of a call that names a file or folder. It consumes nothing, so calls may nest. */
const READ = new RegExp(
  `(?=\\b(?:${READERS})\\s*\\((${inBrackets(inBrackets('[^()]'))}{1,300}))`,
  'g',
);
const LITERAL = /'([^'\n]*)'|"([^"\n]*)"|`([^`$]*)[^`]*`/g;

/** A name that stands for a path, with at most one `*` in each, as in tsconfig's `paths`. */
type Alias = readonly [pattern: string, target: string];

/**
 * The id of each of the committed `roots`, and of each file that they import or read, at any depth.
 * It reads the text and runs nothing, so it cannot see a name that is wholly computed.
 */
export async function withImports(
  roots: string[],
  files: HarnessFiles,
): Promise<Record<string, string>> {
  const { tree } = files;
  const found = new Map<string, string>();
  let aliases: Alias[] | undefined;
  for (let named = roots; named.length > 0;) {
    const fresh = [...new Set(named)].filter(
      (path) => !found.has(path) && tree.blobOf(path) !== undefined,
    );
    named = [];
    for (const path of fresh) found.set(path, tree.blobOf(path) ?? '');
    for (const { path, text } of await files.readText(
      fresh.filter((each) => CODE_FILE.test(each)),
    )) {
      // Node imports from where a link leads.
      const folder = posix.dirname(tree.realPath(path));
      for (const [, name = ''] of text.matchAll(IMPORT)) {
        if (name.startsWith('node:')) continue;
        const targets = name.startsWith('.')
          ? [posix.join(folder, name)]
          : expand(name, (aliases ??= await aliasesOf(roots[0] ?? '', files)));
        named = named.concat(targets.flatMap((target) => moduleAt(target, tree) ?? []));
      }
      for (const [, args = ''] of text.matchAll(READ))
        named = named.concat(dataNamedBy(args, [folder, files.folder], tree));
    }
  }
  return Object.fromEntries([...found].sort(byText(([key]) => key)));
}

/** The file that the literals spell out or, where the rest is computed, the data in their folder. */
function dataNamedBy(args: string, folders: string[], tree: Tree): string[] {
  const parts = [...args.matchAll(LITERAL)].map((match) => match[1] ?? match[2] ?? match[3] ?? '');
  for (let length = parts.length; length > 0; length--) {
    const named = folders.flatMap((folder) => {
      const path = posix.join(folder, ...parts.slice(0, length)).replace(/\/$/, '');
      if (tree.blobOf(path) !== undefined) return path;
      if (path === '.' || `${folder}/`.startsWith(`${path}/`)) return [];
      return tree.pathsUnder(path).filter((each) => !CODE_FILE.test(each));
    });
    if (named.length > 0) return named;
  }
  return [];
}

function moduleAt(path: string, tree: Tree): string | undefined {
  const stems = [path, path.replace(CODE_FILE, ''), posix.join(path, 'index')];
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
  const manifests = foldersAbove(posix.dirname(entry)).flatMap((folder) =>
    ['package.json', 'tsconfig.json'].map((name) => posix.join(folder, name)),
  );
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
