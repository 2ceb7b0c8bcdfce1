import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import {
  createFilesMatcher,
  createPathsMatcher,
  getTsconfig,
  parseTsconfig,
  type TsConfigResult,
} from 'get-tsconfig';
import { orNothing } from '../text/or-nothing.js';

/**
 * jiti reads the nearest tsconfig.json, but not the projects that it references. These are the
 * `paths` of the one that includes `file`, in the form of jiti's `alias`.
 */
export function referencedAliases(file: string): Record<string, string> {
  const project = referencedProjects(orNothing(() => getTsconfig(dirname(file)))).find((each) =>
    orNothing(() => createFilesMatcher(each)(file)),
  );
  const match = project && createPathsMatcher(project);
  if (!match) return {};
  const patterns = Object.keys(project.config.compilerOptions?.paths ?? {});
  return Object.fromEntries(
    patterns.flatMap((pattern) => {
      const targets = match(pattern).map((target) => target.replace(/\/\*$/, ''));
      const target = targets.find((each) => existsSync(each)) ?? targets[0];
      return target === undefined ? [] : [[pattern.replace(/\/\*$/, ''), target]];
    }),
  );
}

function referencedProjects(nearest: TsConfigResult | null | undefined): TsConfigResult[] {
  const projects = new Map(nearest ? [[nearest.path, nearest]] : []);
  for (const { path: from, config } of projects.values())
    for (const reference of config.references ?? []) {
      const named = resolve(dirname(from), reference.path);
      const path = named.endsWith('.json') ? named : join(named, 'tsconfig.json');
      const parsed = projects.has(path) ? undefined : orNothing(() => parseTsconfig(path));
      if (parsed) projects.set(path, { path, config: parsed });
    }
  return [...projects.values()].slice(1);
}
