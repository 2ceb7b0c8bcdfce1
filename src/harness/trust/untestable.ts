// Rejects changes that would not reach the checkouts under test, and so would pass untested.
import { isPointer, LFS_ADVICE } from '../../git/lfs.js';
import { SUBMODULE_ADVICE } from '../../git/listing.js';
import type { Tree } from '../../git/tree.js';
import { isPythonEntrypoint } from '../../schema/config/config.js';
import { PreflightError } from '../../schema/preflight.js';
import { INSTALLS_AS_IT_RUNS, manifests, PYTHON_PINS } from '../code/dependencies.js';
import type { HarnessFiles } from '../files.js';
import type { Config } from '../load/config.js';

const REQUIREMENT = /["'][\w.,[\]-]+ *[=<>~!]=[^"'\n]*["']/g;

export function refuseUnseenSubmodule(head: Tree, start: Tree): void {
  const [path] =
    [...head.submodules].find(
      ([name, { commit, clone }]) => !clone && start.submodules.get(name)?.commit !== commit,
    ) ?? [];
  if (path === undefined) return;
  throw new PreflightError(
    'file_not_found',
    `Head changes the submodule ${path}, which is not checked out. ${SUBMODULE_ADVICE}`,
  );
}

export async function usesLfs(files: HarnessFiles): Promise<boolean> {
  const rules = files.tree.paths.filter((path) => path.endsWith('.gitattributes'));
  return (await files.readText(rules)).some(({ text }) => text.includes('filter=lfs'));
}

export async function refuseUnfetchedChange(
  head: Tree,
  start: Tree,
  isAgentFile: (path: string) => boolean,
): Promise<void> {
  const changed = head
    .pathsChangedFrom(start)
    .filter((path) => isAgentFile(path) && head.blobOf(path) !== undefined);
  const contents = await head.read(changed);
  for (const path of changed.filter((_, index) => isPointer(contents[index] as Buffer))) {
    if (!isPointer(await head.readFiltered(path))) continue;
    throw new PreflightError(
      'file_not_found',
      `Head changes ${path}, which is in Git LFS and is not fetched here. ${LFS_ADVICE} If the agent does not read it, leave it out of "paths".`,
    );
  }
}

/**
 * Rejects a change to Python dependencies if nothing installs them. Both sides would use the
 * machine's packages, and the change would pass untested.
 */
export async function refuseUninstalledChange(
  { recipe, entry }: Config,
  head: HarnessFiles,
  start: HarnessFiles,
): Promise<void> {
  const { setup, python, run_command: command = '' } = recipe;
  const sharesPackages = isPythonEntrypoint(recipe)
    ? python !== undefined
    : /\bpython[\d.]*\s/.test(command) && !INSTALLS_AS_IT_RUNS.test(command);
  if (setup !== undefined || !sharesPackages) return;

  const edited = head.tree
    .pathsChangedFrom(start.tree)
    .filter((path) => start.tree.blobOf(path) !== undefined);
  const projects = manifests(edited, head.folder, /^pyproject\.toml$/);
  const [before, after] = await Promise.all(
    [start, head].map(async (files) =>
      (await files.readText(projects)).map(({ text }) => text.match(REQUIREMENT)?.join()),
    ),
  );
  const [changed] = [
    ...manifests(edited, head.folder, PYTHON_PINS),
    ...projects.filter((_, index) => before?.[index] !== after?.[index]),
  ];
  if (changed === undefined) return;
  throw entry
    .at('agent')
    .error(
      'config_invalid',
      `Head changes ${changed}, but nothing installs it, so both sides would run the same packages. Add agent.setup, such as "pip install -r requirements.txt", and merge that first.`,
    );
}
