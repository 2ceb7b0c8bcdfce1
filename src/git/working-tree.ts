import { copyFileSync, mkdirSync, statSync, utimesSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Scratch } from '../process/scratch.js';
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
  const [copy, objects] = [scratch.newPath(), scratch.newPath()];
  mkdirSync(objects);
  const tip = head === undefined ? [] : [`${head}^{tree}`];
  const [index = '', headTree] = (
    await clone.text(['rev-parse', '--git-path', 'index', ...tip])
  ).split('\n');
  const original = resolve(clone.root, index);
  // Git goes by the index's own time to notice an edit made in the instant it was written.
  const written = statSync(original, { throwIfNoEntry: false })?.mtimeMs;
  if (written !== undefined) {
    copyFileSync(original, copy);
    utimesSync(copy, new Date(), Math.floor(written) / 1000);
  }

  const writer = clone
    .borrowing(join(clone.gitDir, 'objects'))
    .with([...ANONYMOUS, ['core.looseCompression', '0']]);
  const env = { GIT_INDEX_FILE: copy, GIT_OBJECT_DIRECTORY: objects, GIT_LITERAL_PATHSPECS: '1' };
  await writer.bytes(['add', '--all'], { env });
  const own = outputs
    .map((path) => relative(clone.root, path))
    .filter((path) => !isAbsolute(path) && !path.startsWith(`..${sep}`));
  if (head !== undefined && own.length > 0)
    await writer.bytes(['reset', '--quiet', head, '--', ...own], { env });
  const tree = await writer.text(['write-tree'], { env });
  if (head !== undefined && tree === headTree) return { repository: clone, commit: head };
  const parent = head === undefined ? [] : ['-p', head];
  const commit = await writer.text(['commit-tree', tree, ...parent, '-m', 'Working tree'], { env });
  return { repository: clone.borrowing(objects), commit };
}
