import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { Resolver } from 'enhanced-resolve';
import { memo } from '../../schema/memo.js';
import { sourcesBehind } from './built-files.js';
import { committedFileSystem, ROOT } from './committed-file-system.js';
import type { HarnessFiles } from '../files.js';
import { foldersAbove } from '../folders.js';

/** In the order in which jiti tries them. */
const EXTENSIONS = ['.js', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts', '.jsx', '.json'];
const SOURCE_EXTENSIONS = {
  '.js': ['.js', '.ts', '.tsx'],
  '.jsx': ['.jsx', '.tsx'],
  '.mjs': ['.mjs', '.mts'],
  '.cjs': ['.cjs', '.cts'],
};
/** Without one of these settings, a name that is no path can only be that of an installed package. */
const MAPS_NAMES =
  /"(paths|baseUrl|extends|references|imports|exports|workspaces)"|"((file|link|portal|workspace):|\.\.?\/)|^packages:/m;
const SETTINGS_FILES = ['package.json', 'tsconfig.json', 'pnpm-workspace.yaml'];

export interface Resolved {
  /** The committed files that the name may stand for. */
  targets: string[];
  /** Each package.json and tsconfig.json that had a say in that. */
  settings: string[];
}

type Resolve = (name: string, importer: string) => Promise<Resolved>;
const resolvers = new WeakMap<HarnessFiles, Promise<Resolve>>();

/** Resolves an import as Node and TypeScript would in a checkout of the commit. */
export async function resolveImport(
  name: string,
  importer: string,
  files: HarnessFiles,
): Promise<Resolved> {
  const folder = posix.dirname(importer);
  if (isBuiltin(name)) return { targets: [], settings: [] };
  if (name.startsWith('.')) {
    const path = posix.join(folder, name);
    if (files.tree.blobOf(path) !== undefined) return { targets: [path], settings: [] };
  } else {
    const settings = await files.readText(
      foldersAbove(folder).flatMap((each) => SETTINGS_FILES.map((file) => posix.join(each, file))),
    );
    if (!settings.some(({ text }) => MAPS_NAMES.test(text))) return { targets: [], settings: [] };
  }
  const resolver = resolvers.get(files) ?? createResolver(files);
  resolvers.set(files, resolver);
  return (await resolver)(name, importer);
}

async function createResolver(files: HarnessFiles): Promise<Resolve> {
  const [{ default: library }, { fileSystem, inRepository }] = await Promise.all([
    import('enhanced-resolve'),
    committedFileSystem(files),
  ]);
  const made = new Map<string | undefined, Resolver[]>();
  // Which of the two conditions applies depends on the loader, so both count.
  const resolversFor = (configFile?: string) =>
    memo(made, configFile, () =>
      ['import', 'require'].map((condition) =>
        library.ResolverFactory.createResolver({
          fileSystem,
          conditionNames: ['node', condition],
          extensions: EXTENSIONS,
          extensionAlias: SOURCE_EXTENSIONS,
          tsconfig: configFile === undefined ? { references: 'auto' } : { configFile },
          // It makes the importer decide which of the referenced projects applies.
          cacheWithContext: true,
          symlinks: false,
          pnpApi: null,
        }),
      ),
    );

  return async (name, importer) => {
    const targets = new Set<string>();
    const consulted = new Set<string>();
    const search = async (issuer: string, configFile?: string) => {
      for (const resolver of resolversFor(configFile)) {
        const missing = new Set<string>();
        const found = await ask(resolver, name, issuer, consulted, missing);
        const paths =
          found === undefined
            ? [...missing].flatMap((path) => sourcesBehind(inRepository(path), files.tree))
            : [inRepository(found)];
        for (const path of paths) targets.add(path);
      }
    };
    await search(posix.join(ROOT, importer));
    // The loader takes a referenced project's aliases also where the nearest one includes the file.
    const projects = [...consulted].filter((path) => /(?<!\/package)\.json$/.test(path));
    if (targets.size === 0 && !name.startsWith('.') && projects.length > 1)
      for (const project of projects) await search(project, posix.basename(project));

    const others = [...consulted].map(inRepository).filter((path) => !targets.has(path));
    const settings = (await files.readText(targets.size > 0 ? others : []))
      .filter((file) => file.blob !== '' && hasSay(file, name, importer))
      .map(({ path }) => path);
    return { targets: [...targets], settings };
  };
}

/** The resolver reads every package.json on its way, and the tsconfig.json whatever the name. */
function hasSay({ path, text }: { path: string; text: string }, name: string, importer: string) {
  if (name.startsWith('.')) return path === posix.join(importer, '..', name, 'package.json');
  if (posix.basename(path) !== 'package.json') return true;
  const packageName = name.split('/', name.startsWith('@') ? 2 : 1).join('/');
  return text.includes(name.startsWith('#') ? '"imports"' : `"${packageName}"`);
}

/** An import that leads nowhere is no error here: it names a package, or loading it will fail. */
function ask(
  resolver: Resolver,
  name: string,
  issuer: string,
  fileDependencies: Set<string>,
  missingDependencies: Set<string>,
): Promise<string | undefined> {
  return new Promise((settle) =>
    resolver.resolve(
      { issuer },
      posix.dirname(issuer),
      name,
      { fileDependencies, missingDependencies },
      (_error, _path, found) => settle(found?.path || undefined),
    ),
  );
}
