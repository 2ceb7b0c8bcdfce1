import { digestOf } from '../../schema/json/digest.js';
import { type Code, type Harness, moduleKey, type ModuleRef } from '../../schema/harness.js';
import { likelySources } from './built-files.js';
import type { HarnessFiles } from '../files.js';
import { setupDependencies, withImports } from './imports.js';

export const PACKAGE_FILE = /(^|\/)(package(-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/;

/**
 * Finds the files that each handler and scorer depends on. `setup` is the config's `harness_setup`.
 */
export async function loadCode(
  modules: ModuleRef[],
  setup: string | undefined,
  agentScript: string | undefined,
  files: HarnessFiles,
): Promise<Pick<Harness, 'source' | 'code'>> {
  const { tree, folder } = files;
  const packages = setup === undefined ? undefined : tree.digest((path) => PACKAGE_FILE.test(path));
  const source = { commit: tree.commit, folder, setup, packages };
  const isBuilt = (file: string) => tree.blobOf(file) === undefined;
  const sourcesAmong = (paths: readonly string[], file: string) =>
    isBuilt(file) ? likelySources(file, paths) : [file];
  const own = [...new Set(modules.map((module) => module.file))];
  const agentFiles =
    setup === undefined || agentScript === undefined ? [] : sourcesAmong(tree.paths, agentScript);
  const setupIds =
    setup === undefined || own.length === 0
      ? {}
      : await setupDependencies(setup, { outputs: own.filter(isBuilt), agentFiles }, files);

  const byFile = new Map<string, Code>();
  for (const file of own) {
    const candidates = isBuilt(file) ? tree.paths.filter((path) => path !== agentScript) : [];
    const ids = await withImports(sourcesAmong(candidates, file), files);
    // The module and the setup may use different parts of one package.json, so combine their
    // hashes.
    for (const [path, id] of Object.entries(setupIds))
      ids[path] = (ids[path] ?? id) === id ? id : digestOf([ids[path], id]);
    byFile.set(file, { source, files: ids });
  }
  return {
    source,
    code: new Map(modules.map((module) => [moduleKey(module), byFile.get(module.file) as Code])),
  };
}
