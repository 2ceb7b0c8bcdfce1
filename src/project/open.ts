import { existsSync } from 'node:fs';
import { currentBranch, defaultBranch, findCommit } from '../git/refs.js';
import { Repository } from '../git/repository.js';
import { snapshotWorkingTree } from '../git/working-tree.js';
import { type Version, type VersionReader, versionReader } from '../harness/trust/versions.js';
import { PreflightError } from '../schema/preflight.js';

/** A working tree as a review would see it. It need not have a commit yet. */
export interface Project extends Version {
  repository: Repository;
  read: VersionReader;
  /** The default branch, if it can be detected. */
  branch: string | undefined;
}

export async function openProject(configFile: string): Promise<Project> {
  const { repository: clone, path } = await Repository.around(configFile);
  const head = await findCommit(clone, 'HEAD');
  const { repository, commit } = await snapshotWorkingTree(clone, head);
  const read = versionReader(repository, path);
  const version = await read(commit);
  if (!version.config && !version.problem && existsSync(configFile))
    throw new PreflightError(
      'config_not_found',
      `git ignores ${path}, so no review would see it. Remove it from .gitignore.`,
    );
  const ref =
    (await defaultBranch(clone))?.ref ??
    (head === undefined ? await currentBranch(clone) : undefined);
  return {
    ...version,
    repository,
    read,
    branch: ref?.replace(/^refs\/(heads|remotes\/origin)\//, ''),
  };
}
