import { posix } from 'node:path';
import { dependencyFiles } from './dependencies.js';
import type { HarnessFiles } from '../files.js';
import { withImports } from './imports.js';
import type { Config } from '../load/config.js';
import { withPythonImports } from './python-imports.js';
import { scriptOf } from '../load/recipe-check.js';

const QUOTED_FILE_NAME = /(?<=['"`/])[\w.-]{0,100}\.\w{1,10}(?=['"`])/g;

/**
 * Returns a test for whether a file can change a side's behaviour. `patterns` holds each commit's
 * `paths`. All of them apply, so that neither narrowing `paths` nor moving a folder hides a change.
 */
export async function agentFiles(
  files: HarnessFiles,
  own: Config,
  patterns: (string[] | undefined)[],
): Promise<(path: string) => boolean> {
  const isOutsideSuite = outsideSuite(files, own);
  if (patterns.includes(undefined)) return isOutsideSuite;
  const script = scriptOf(own, files);
  const code = [
    ...Object.keys(await withImports(script === undefined ? [] : [script], files)),
    ...(script?.endsWith('.py') ? await withPythonImports(script, files) : []),
  ];
  const named = [
    ...patterns.flatMap((list) => list ?? []).flatMap((pattern) => files.match(pattern, own.entry)),
    ...code,
    ...(await mentionedIn(code, files)).filter(isOutsideSuite),
    ...(await dependencyFiles(own, files)),
  ];
  const covered = new Set([...named, ...named.map((path) => files.tree.realPath(path))]);
  return (path) => covered.has(path);
}

export function outsideSuite({ tree }: HarnessFiles, own: Config): (path: string) => boolean {
  const suiteFiles = new Set(own.suiteFiles);
  return (path) => !suiteFiles.has(tree.realPath(path));
}

/**
 * The files whose names appear at the end of a string literal in `code`. Watching reads is not
 * enough: it cannot show that the agent looks for a file that does not exist yet.
 */
async function mentionedIn(code: string[], files: HarnessFiles): Promise<string[]> {
  const names = new Set(
    (await files.readText(code)).flatMap(({ text }) => text.match(QUOTED_FILE_NAME) ?? []),
  );
  return files.tree.paths.filter((path) => names.has(posix.basename(path)));
}
