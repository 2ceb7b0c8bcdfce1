import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { Resolver } from 'enhanced-resolve';
import { memo } from '../../schema/memo.js';
import { sourceOfBuiltImport } from './built-files.js';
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
/**
 * Settings that can map a bare import to a committed file. Without any, it is an installed package.
 */
const MAPS_NAMES =
  /"(paths|baseUrl|extends|references|imports|exports|workspaces)"|"((file|link|portal|workspace):|\.\.?\/)|^packages:/m;
const SETTINGS_FILES = ['package.json', 'tsconfig.json', 'pnpm-workspace.yaml'];

export interface Resolved {
  /** The committed files that the name may stand for. */
  targets: string[];
  /** The package.json and tsconfig.json files that affected the result. */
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
  const byConfigFile = new Map<string | undefined, Resolver[]>();
  // Whether `import` or `require` applies depends on the loader, so resolve with both.
  const resolversFor = (configFile?: string) =>
    memo(byConfigFile, configFile, () =>
      ['import', 'require'].map((condition) =>
        library.ResolverFactory.createResolver({
          fileSystem,
          conditionNames: ['node', condition],
          extensions: EXTENSIONS,
          extensionAlias: SOURCE_EXTENSIONS,
          tsconfig: configFile === undefined ? { references: 'auto' } : { configFile },
          // This lets the importing file decide which referenced tsconfig project applies.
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
        const found = await tryResolve(resolver, name, issuer, consulted, missing);
        const paths =
          found === undefined
            ? [...missing].flatMap((path) => sourceOfBuiltImport(inRepository(path), files.tree))
            : [inRepository(found)];
        for (const path of paths) targets.add(path);
      }
    };
    await search(posix.join(ROOT, importer));
    // The loader uses a referenced project's aliases even if the nearest tsconfig includes the
    // file.
    const projects = [...consulted].filter((path) => /(?<!\/package)\.json$/.test(path));
    if (targets.size === 0 && !name.startsWith('.') && projects.length > 1)
      for (const project of projects) await search(project, posix.basename(project));

    const others = [...consulted].map(inRepository).filter((path) => !targets.has(path));
    const settings = (await files.readText(targets.size > 0 ? others : []))
      .filter((file) => file.blob !== '' && affectsResolution(file, name, importer))
      .map(({ path }) => path);
    return { targets: [...targets], settings };
  };
}

/**
 * Whether this settings file affected the import. The resolver also reads ones that do not: every
 * package.json on its way, and the tsconfig.json even for a relative import.
 */
function affectsResolution(
  { path, text }: { path: string; text: string },
  name: string,
  importer: string,
) {
  if (name.startsWith('.')) return path === posix.join(importer, '..', name, 'package.json');
  if (posix.basename(path) !== 'package.json') return true;
  const packageName = name.split('/', name.startsWith('@') ? 2 : 1).join('/');
  return text.includes(name.startsWith('#') ? '"imports"' : `"${packageName}"`);
}

/**
 * Returns undefined for an unresolved import. It is an installed package, or will fail on loading.
 */
function tryResolve(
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
