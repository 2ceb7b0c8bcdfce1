import { posix } from 'node:path';
import type { Tree } from '../git/tree.js';
import { isPythonEntrypoint } from '../schema/config.js';
import type { HarnessFiles } from './files.js';
import type { Config } from './load-config.js';

const PYTHON_PINS = /^(requirements([.-][\w.-]*)?\.txt|(uv|poetry|pdm|Pipfile)\.lock)$/;
const OTHER_MANIFESTS =
  /^(pyproject\.toml|setup\.(py|cfg)|Pipfile|\.python-version|package(-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/;
const INSTALLS_AS_IT_RUNS = /\b(uvx?|pipx?[\d.]*|poetry|pdm|hatch|docker)\b/;

/** The files that a recipe's commands may install from: those they name, and manifests above the config. */
export function dependencyFiles({ recipe }: Config, { tree, folder }: HarnessFiles): string[] {
  const commands = [recipe.setup, recipe.run_command].join(' ');
  const named = (recipe.setup ?? '').split(/[\s"'=;]+/).map((word) => posix.join(folder, word));
  const installs = recipe.setup !== undefined || INSTALLS_AS_IT_RUNS.test(commands);
  return [
    ...named.filter((path) => tree.blobOf(path) !== undefined),
    ...tree.paths.filter(
      (path) =>
        isAbove(path, folder) &&
        (PYTHON_PINS.test(posix.basename(path)) ||
          (installs && OTHER_MANIFESTS.test(posix.basename(path)))),
    ),
  ];
}

/** With no setup, both sides would run on the packages of the machine, and the change would pass untested. */
export function refuseUninstalledChange(
  { recipe, entry }: Config,
  { tree, folder }: HarnessFiles,
  start: Tree,
): void {
  const { setup, python, run_command: command = '' } = recipe;
  const sharesPackages = isPythonEntrypoint(recipe)
    ? python !== undefined
    : /\bpython[\d.]*\s/.test(command) && !INSTALLS_AS_IT_RUNS.test(command);
  if (setup !== undefined || !sharesPackages) return;
  const changed = tree
    .pathsChangedFrom(start)
    .find(
      (path) =>
        isAbove(path, folder) &&
        PYTHON_PINS.test(posix.basename(path)) &&
        start.blobOf(path) !== undefined,
    );
  if (changed === undefined) return;
  throw entry
    .at('agent')
    .error(
      'config_invalid',
      `Head changes ${changed}, but nothing installs it, so both sides would run the same packages. Add agent.setup, such as "pip install -r requirements.txt", and merge that first.`,
    );
}

function isAbove(path: string, folder: string): boolean {
  return `${folder}/`.startsWith(path.slice(0, path.lastIndexOf('/') + 1));
}
