import { digestOf } from '../../schema/json/digest.js';
import { type Code, type Harness, moduleKey, type ModuleRef } from '../../schema/harness.js';
import { sourcesOf } from './built-files.js';
import type { HarnessFiles } from '../files.js';
import { behindSetup, withImports } from './imports.js';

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
  const isBuilt = (file: string) => tree.blobOf(file) === undefined;
  const sourcesAmong = (paths: readonly string[], file: string) =>
    isBuilt(file) ? sourcesOf(file, paths) : [file];
  const own = [...new Set(modules.map((module) => module.file))];
  const agentFiles =
    setup === undefined || agentScript === undefined ? [] : sourcesAmong(tree.paths, agentScript);
  const ofSetup =
    setup === undefined || own.length === 0
      ? {}
      : await behindSetup(setup, { outputs: own.filter(isBuilt), agentFiles }, files);

  const byFile = new Map<string, Code>();
  for (const file of own) {
    const candidates = isBuilt(file) ? tree.paths.filter((path) => path !== agentScript) : [];
    const ids = await withImports(sourcesAmong(candidates, file), files);
    // Both may rest on different parts of one package.json.
    for (const [path, id] of Object.entries(ofSetup))
      ids[path] = (ids[path] ?? id) === id ? id : digestOf([ids[path], id]);
    byFile.set(file, { source, files: ids });
  }
  return {
    source,
    code: new Map(modules.map((module) => [moduleKey(module), byFile.get(module.file) as Code])),
  };
}
