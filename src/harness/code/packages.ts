import { posix } from 'node:path';
import { child, isList, isRecord, parseJson } from '../../schema/json/json.js';
import type { HarnessFiles } from '../files.js';

const DEPENDENCY_KEYS = ['dependencies', 'devDependencies', 'optionalDependencies'];
const LOCAL_VERSION = /^(?:(?:file|link|portal):|(?=\.\.?\/))(.+)/;

export interface Package {
  folder: string;
  manifest: unknown;
}

/** Every committed package.json. */
export async function packagesIn(files: HarnessFiles): Promise<Package[]> {
  const paths = files.tree.paths.filter(
    (path) => posix.basename(path) === 'package.json' && !path.includes('node_modules/'),
  );
  return (await files.readText(paths)).map(({ path, text }) => ({
    folder: posix.dirname(path),
    manifest: parseJson(text.trim()),
  }));
}

/** The links that an install would make in node_modules to the repository's own packages. */
export async function installedLinks(files: HarnessFiles): Promise<Map<string, string>> {
  const packages = await packagesIn(files);
  const links = new Map<string, string>();
  for (const { folder, manifest } of packages) {
    const link = (name: string, target: string) =>
      links.set(posix.join(folder, 'node_modules', name), target);
    const hasPnpmList = files.tree.blobOf(posix.join(folder, 'pnpm-workspace.yaml')) !== undefined;
    // Match only a glob's literal prefix, because runaway backtracking could not be stopped here.
    const starts = [...workspacesOf(manifest), ...(hasPnpmList ? ['*'] : [])].map((glob) =>
      posix.join('/', folder, glob.split(/[*{]/)[0] ?? ''),
    );
    for (const member of starts.length > 0 ? packages : []) {
      const name = child(member.manifest, 'name');
      if (
        typeof name === 'string' &&
        starts.some((start) => `/${member.folder}/`.startsWith(start))
      )
        link(name, member.folder);
    }
    const versions = DEPENDENCY_KEYS.map((key) => child(manifest, key)).filter(isRecord);
    for (const [name, version] of versions.flatMap((each) => Object.entries(each))) {
      const target = typeof version === 'string' ? LOCAL_VERSION.exec(version)?.[1] : undefined;
      if (target !== undefined) link(name, posix.join(folder, target, '.'));
    }
  }
  return links;
}

function workspacesOf(manifest: unknown): string[] {
  const written = child(manifest, 'workspaces');
  const globs = child(written, 'packages') ?? written;
  return isList(globs) ? globs.filter((glob) => typeof glob === 'string') : [];
}
