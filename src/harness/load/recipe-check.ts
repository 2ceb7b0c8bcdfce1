import { posix } from 'node:path';
import { HOSTED_CHECKOUT, type Recipe } from '../../schema/config/config.js';
import type { PreflightError } from '../../schema/preflight.js';
import type { HarnessFiles } from '../files.js';
import type { Entry } from '../parse/entry.js';

/** A recipe, and the config that it was read from. */
interface WrittenRecipe {
  recipe: Recipe;
  entry: Entry;
}

/** The script that a command starts. Later words may be outputs, or paths in a container. */
const SCRIPT =
  /^(?:(?:\w+=\S*|env|exec|npx|(?:uv|poetry|deno|bun) run|python[\d.]*|node|tsx|bun|ruby|(?:ba)?sh|-u) +)*(["']?)([\w./@-]+\.(?:py|sh|bash|[cm]?js|ts|rb))\1(?: |$)/;

/** The file that a recipe starts, relative to the root of the repository, if that can be told. */
export function scriptOf(
  { recipe, entry }: WrittenRecipe,
  files: HarnessFiles,
): string | undefined {
  if (recipe.entrypoint_file !== undefined)
    return files.resolve(recipe.entrypoint_file, entry.at('agent', 'entrypoint_file'));
  return scriptIn(recipe.run_command ?? '', files.folder);
}

/** The same for a command that runs in `folder`. */
function scriptIn(command: string, folder: string): string | undefined {
  const script = SCRIPT.exec(command.trim())?.[2];
  if (script?.startsWith(`${HOSTED_CHECKOUT}/`)) return script.slice(HOSTED_CHECKOUT.length + 1);
  return script === undefined || script.startsWith('/') ? undefined : posix.join(folder, script);
}

/** Finds a recipe that starts a file which `files`, the side's own commit, lacks. */
export function findMissingFile(
  config: WrittenRecipe,
  files: HarnessFiles,
): PreflightError | undefined {
  const { recipe, entry } = config;
  // A setup may build the file.
  const path = recipe.setup === undefined ? scriptOf(config, files) : undefined;
  if (path === undefined || files.tree.blobOf(path) !== undefined) return undefined;
  return recipe.entrypoint_file === undefined
    ? entry.at('agent', 'run_command').error('run_command_missing_file', files.missing(path))
    : entry.at('agent', 'entrypoint_file').error('entrypoint_missing_file', files.missing(path));
}
