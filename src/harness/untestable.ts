// Changes that neither checkout would show, and that would so pass untested.
import { isPointer, LFS_ADVICE } from '../git/lfs.js';
import { SUBMODULE_ADVICE } from '../git/listing.js';
import type { Tree } from '../git/tree.js';
import { PreflightError } from '../schema/preflight.js';
import type { HarnessFiles } from './files.js';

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
