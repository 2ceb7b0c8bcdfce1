import { posix } from 'node:path';
import { HOSTED_CHECKOUT } from '../schema/config.js';
import type { PreflightError } from '../schema/preflight.js';
import type { HarnessFiles } from './files.js';
import type { Config } from './load-config.js';

/** The script that a command starts. Later words may be outputs, or paths in a container. */
const SCRIPT =
  /^(?:(?:\w+=\S*|env|exec|npx|(?:uv|poetry|deno|bun) run|python[\d.]*|node|tsx|bun|ruby|(?:ba)?sh|-u) +)*(["']?)([\w./@-]+\.(?:py|sh|bash|[cm]?js|ts|rb))\1(?: |$)/;

/** Finds a recipe that starts a file which `files`, the side's own commit, lacks. */
export function findMissingFile(
  { recipe, entry }: Config,
  files: HarnessFiles,
): PreflightError | undefined {
  // A setup may build the file.
  if (recipe.setup !== undefined) return undefined;

  if (recipe.entrypoint_file !== undefined) {
    const setting = entry.at('agent', 'entrypoint_file');
    const path = files.resolve(recipe.entrypoint_file, setting);
    return files.tree.mayHold(path)
      ? undefined
      : setting.error('entrypoint_missing_file', files.missing(path));
  }

  const script = SCRIPT.exec(recipe.run_command?.trim() ?? '')?.[2];
  if (script === undefined) return undefined;
  const path = script.startsWith(`${HOSTED_CHECKOUT}/`)
    ? script.slice(HOSTED_CHECKOUT.length + 1)
    : posix.join(files.folder, script);
  const isOutside = script.startsWith('/') && !script.startsWith(HOSTED_CHECKOUT);
  if (isOutside || files.tree.mayHold(path)) return undefined;
  return entry.at('agent', 'run_command').error('run_command_missing_file', files.missing(path));
}
