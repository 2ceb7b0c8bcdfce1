import type { HarnessFiles } from './files.js';
import { withImports } from './imports.js';
import type { Config } from './load-config.js';
import { scriptOf } from './recipe-check.js';

/**
 * Tells the files that can change a side's behaviour. Both harnesses have a say in `paths`, so
 * that a pull request cannot hide its own change by narrowing them.
 */
export async function agentFiles(
  files: HarnessFiles,
  own: Config,
  patterns: (string[] | undefined)[],
): Promise<(path: string) => boolean> {
  if (patterns.includes(undefined)) {
    const suiteFiles = new Set(own.suiteFiles);
    return (path) => !suiteFiles.has(path);
  }
  const script = scriptOf(own, files);
  const covered = new Set([
    ...patterns.flatMap((list) => list ?? []).flatMap((pattern) => files.match(pattern, own.entry)),
    ...Object.keys(script === undefined ? {} : await withImports(script, files)),
  ]);
  return (path) => covered.has(path);
}
