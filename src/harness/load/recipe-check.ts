// Finds the script that starts the agent, and checks that it is committed.
import { posix } from 'node:path';
import { HOSTED_CHECKOUT, type Recipe } from '../../schema/config/config.js';
import type { PreflightError } from '../../schema/preflight.js';
import type { HarnessFiles } from '../files.js';
import type { Entry } from '../parse/entry.js';

/** The agent's settings, and the config that they were read from. */
interface WrittenRecipe {
  recipe: Recipe;
  entry: Entry;
}

/** Matches the script that a command starts. Later arguments may be outputs or container paths. */
const SCRIPT =
  /^(?:(?:\w+=\S*|env|exec|npx|(?:uv|poetry|deno|bun) run|python[\d.]*|node|tsx|bun|ruby|(?:ba)?sh|-u) +)*(["']?)([\w./@-]+\.(?:py|sh|bash|[cm]?js|ts|rb))\1(?: |$)/;

/** The agent's script, relative to the root of the repository, if the settings reveal it. */
export function scriptOf(
  { recipe, entry }: WrittenRecipe,
  files: HarnessFiles,
): string | undefined {
  if (recipe.entrypoint_file !== undefined)
    return files.resolve(recipe.entrypoint_file, entry.at('agent', 'entrypoint_file'));
  return scriptIn(recipe.run_command ?? '', files.folder);
}

/** The script that a shell command starts, when the command runs in `folder`. */
function scriptIn(command: string, folder: string): string | undefined {
  const script = SCRIPT.exec(command.trim())?.[2];
  if (script?.startsWith(`${HOSTED_CHECKOUT}/`)) return script.slice(HOSTED_CHECKOUT.length + 1);
  return script === undefined || script.startsWith('/') ? undefined : posix.join(folder, script);
}

/** Returns an error if the agent's script is missing from `files`, the side's own commit. */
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
