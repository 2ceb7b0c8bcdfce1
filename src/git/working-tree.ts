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
 * Commits the working tree, without ignored files or edits to `outputs`. Returns `head` if nothing
 * differs. The user's repository is not written to: the commit is in a temporary object folder that
 * only the returned `Repository` can read, and that lasts until this process exits.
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
  return { repository: commit === head ? clone : clone.with({ extraObjects: objects }), commit };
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
    extraObjects: join(clone.gitDir, 'objects'),
    settings: [...ANONYMOUS, ['core.looseCompression', '0']],
    env: { GIT_INDEX_FILE: copy, GIT_OBJECT_DIRECTORY: place.objects, GIT_LITERAL_PATHSPECS: '1' },
  });
  const added = await writer.attempt(['add', '--all', '--sparse']);
  if (added.code !== 0)
    throw new PreflightError(
      'git_failed',
      `git cannot read the working tree (${oneLine(added.stderr)}). Fix that path or add it to .gitignore, or review the last commit with --head HEAD.`,
    );
  // Git adds an untracked nested repository, such as a worktree, as a submodule, with a warning.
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
  // Keep the index's mtime: git uses it to detect files edited just as the index was written.
  utimesSync(copy, new Date(), Math.floor(written) / 1000);
}
