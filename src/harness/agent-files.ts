import { dependencyFiles } from './dependencies.js';
import type { HarnessFiles } from './files.js';
import { withImports } from './imports.js';
import type { Config } from './load-config.js';
import { withPythonImports } from './python-imports.js';
import { scriptOf } from './recipe-check.js';

/**
 * Tells the files that can change a side's behaviour. Every version of `paths` has a say, so
 * that neither narrowing them nor moving a folder hides a change.
 */
export async function agentFiles(
  files: HarnessFiles,
  own: Config,
  patterns: (string[] | undefined)[],
): Promise<(path: string) => boolean> {
  if (patterns.includes(undefined)) {
    const suiteFiles = new Set(own.suiteFiles);
    return (path) => !suiteFiles.has(files.tree.realPath(path));
  }
  const script = scriptOf(own, files);
  const named = [
    ...patterns.flatMap((list) => list ?? []).flatMap((pattern) => files.match(pattern, own.entry)),
    ...Object.keys(await withImports(script === undefined ? [] : [script], files)),
    ...(script?.endsWith('.py') ? await withPythonImports(script, files) : []),
    ...(await dependencyFiles(own, files)),
  ];
  const covered = new Set([...named, ...named.map((path) => files.tree.realPath(path))]);
  return (path) => covered.has(path);
}
