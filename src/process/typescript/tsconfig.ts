import { dirname, join, resolve } from 'node:path';
import {
  createFilesMatcher,
  createPathsMatcher,
  getTsconfig,
  parseTsconfig,
  type TsConfigJson,
  type TsConfigResult,
} from 'get-tsconfig';
import { memo } from '../../schema/memo.js';
import { orNothing } from '../../text/or-nothing.js';

export interface Project {
  options: TsConfigJson.CompilerOptions;
  includes(file: string): boolean;
  /** The paths that `paths` or `baseUrl` give for an import. */
  candidatesFor(specifier: string): string[];
}

/** A cache by folder: the nearest tsconfig.json, followed by all that it references. */
const projects = new Map<string, Project[]>();
const fileCache = new Map<string, string>();

/** The project that includes `file`, as an editor would choose it; failing that, the nearest. */
export function projectOf(file: string): Project | undefined {
  const folder = dirname(file);
  const candidates = memo(projects, folder, () =>
    withReferences(orNothing(() => getTsconfig(folder, undefined, fileCache))).map(asProject),
  );
  return candidates.find((project) => project.includes(file)) ?? candidates[0];
}

function withReferences(nearest: TsConfigResult | null | undefined): TsConfigResult[] {
  const found = new Map(nearest ? [[nearest.path, nearest]] : []);
  for (const { path: from, config } of found.values()) {
    for (const reference of config.references ?? []) {
      const named = resolve(dirname(from), reference.path);
      const path = named.endsWith('.json') ? named : join(named, 'tsconfig.json');
      const parsed = found.has(path) ? undefined : orNothing(() => parseTsconfig(path, fileCache));
      if (parsed) found.set(path, { path, config: parsed });
    }
  }
  return [...found.values()];
}

function asProject(tsconfig: TsConfigResult): Project {
  const [matchFile, matchPaths] = [createFilesMatcher(tsconfig), createPathsMatcher(tsconfig)];
  return {
    options: tsconfig.config.compilerOptions ?? {},
    includes: (file) => matchFile(file) !== undefined,
    candidatesFor: (specifier) => matchPaths?.(specifier) ?? [],
  };
}
