import { copyFileSync, existsSync, mkdirSync, statSync, utimesSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Scratch } from '../process/scratch.js';
import { PreflightError } from '../schema/preflight.js';
import { oneLine } from '../text/phrases.js';
import { findCommit } from './refs.js';
import type { GitSettings, Repository } from './repository.js';

/** Lets us commit on a machine where git knows no user, or would ask to sign. */
export const ANONYMOUS: GitSettings = [
  ['user.name', 'dystopic'],
  ['user.email', 'dystopic@localhost'],
  ['commit.gpgSign', 'false'],
];

/**
 * A commit of the working tree as it is, less ignored files and edits to `outputs`; `head` itself
 * if nothing differs. The user's repository is only read, so the commit is in the returned one
 * alone, and lasts as long as this process.
 */
export async function snapshotWorkingTree(
  clone: Repository,
  head: string | undefined,
  outputs: string[] = [],
): Promise<{ repository: Repository; commit: string }> {
  const scratch = new Scratch();
  const objects = scratch.newPath();
  mkdirSync(objects);
  const commit = await snapshot(clone, head, outputs, { scratch, objects });
  return { repository: commit === head ? clone : clone.with({ borrowed: objects }), commit };
}

async function snapshot(
  clone: Repository,
  head: string | undefined,
  outputs: string[],
  place: { scratch: Scratch; objects: string },
): Promise<string> {
  const tip = head === undefined ? [] : [`${head}^{tree}`];
  const [index = '', headTree] = (
    await clone.text(['rev-parse', '--git-path', 'index', ...tip])
  ).split('\n');
  const copy = place.scratch.newPath();
  copyIndex(resolve(clone.root, index), copy);
  const writer = clone.with({
    borrowed: join(clone.gitDir, 'objects'),
    settings: [...ANONYMOUS, ['core.looseCompression', '0']],
    env: { GIT_INDEX_FILE: copy, GIT_OBJECT_DIRECTORY: place.objects, GIT_LITERAL_PATHSPECS: '1' },
  });
  const added = await writer.attempt(['add', '--all', '--sparse']);
  if (added.code !== 0)
    throw new PreflightError(
      'git_failed',
      `git cannot read the working tree (${oneLine(added.stderr)}). Mend or ignore that; or review a commit, with --head HEAD.`,
    );
  // Git warns of each untracked repository, such as a worktree, that it takes for a submodule.
  if (added.stderr !== '') await dropNewSubmodules(clone, writer);
  const own = outputs
    .map((path) => relative(clone.root, path))
    .filter((path) => !isAbsolute(path) && !path.startsWith(`..${sep}`));
  if (head !== undefined && own.length > 0)
    await writer.text(['reset', '--quiet', head, '--', ...own]);

  for (const path of existsSync(join(clone.root, '.gitmodules'))
    ? await writer.submodulePaths()
    : []) {
    const submodule = await clone.submodule(path);
    if (!submodule) continue;
    const pinned = await snapshot(submodule, await findCommit(submodule, 'HEAD'), outputs, place);
    await writer.text(['update-index', '--cacheinfo', '160000', pinned, path]);
  }
  const tree = await writer.text(['write-tree']);
  if (head !== undefined && tree === headTree) return head;
  const parent = head === undefined ? [] : ['-p', head];
  return writer.text(['commit-tree', tree, ...parent, '-m', 'Working tree']);
}

async function dropNewSubmodules(clone: Repository, writer: Repository): Promise<void> {
  const [known, all] = await Promise.all([clone.submodulePaths(), writer.submodulePaths()]);
  const added = all.filter((path) => !known.includes(path));
  if (added.length > 0) await writer.text(['update-index', '--force-remove', '--', ...added]);
}

function copyIndex(original: string, copy: string): void {
  const written = statSync(original, { throwIfNoEntry: false })?.mtimeMs;
  if (written === undefined) return;
  copyFileSync(original, copy);
  // Git goes by the index's own time to notice an edit made in the instant it was written.
  utimesSync(copy, new Date(), Math.floor(written) / 1000);
}
