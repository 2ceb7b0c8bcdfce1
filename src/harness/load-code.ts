import { posix } from 'node:path';
import { type Code, type Harness, moduleKey, type ModuleRef } from '../schema/harness.js';
import type { HarnessFiles } from './files.js';
import { CODE_FILE, withImports } from './imports.js';
import { scriptIn } from './recipe-check.js';

export const PACKAGE_FILE = /(^|\/)(package(-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/;

/** Finds the files behind each handler and scorer. `setup` is the config's `harness_setup`. */
export async function loadCode(
  modules: ModuleRef[],
  setup: string | undefined,
  agentScript: string | undefined,
  files: HarnessFiles,
): Promise<Pick<Harness, 'source' | 'code'>> {
  const { tree, folder } = files;
  const packages = setup === undefined ? undefined : tree.digest((path) => PACKAGE_FILE.test(path));
  const source = { commit: tree.commit, folder, setup, packages };
  const setupScripts = (setup ?? '')
    .split(/&&|;|\n/)
    .flatMap((command) => scriptIn(command, folder) ?? []);

  const byFile = new Map<string, Code>();
  for (const file of new Set(modules.map((module) => module.file))) {
    const isBuilt = tree.blobOf(file) === undefined;
    const roots = isBuilt
      ? sourcesOf(
          file,
          tree.paths.filter((path) => path !== agentScript),
        )
      : [file];
    byFile.set(file, { source, files: await withImports([...roots, ...setupScripts], files) });
  }
  return {
    source,
    code: new Map(modules.map((module) => [moduleKey(module), byFile.get(module.file) as Code])),
  };
}

/** A file that a setup builds is not committed, but the path of its source mostly ends the same way. */
function sourcesOf(built: string, paths: string[]): string[] {
  const stem = (path: string) => `/${path.replace(CODE_FILE, '')}`;
  const parts = stem(built).split('/').slice(1);
  const candidates = paths.filter((path) => CODE_FILE.test(path));
  const matches = parts.map((_, skipped) =>
    candidates.filter((path) => stem(path).endsWith(posix.join('/', ...parts.slice(skipped)))),
  );
  return matches.find(({ length }) => length > 0) ?? [];
}
