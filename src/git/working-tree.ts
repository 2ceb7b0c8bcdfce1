import { cpSync, existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Scratch } from '../process/scratch.js';
import type { GitSettings, Repository } from './repository.js';

/** Lets us commit on a machine where git knows no user, or would ask to sign. */
export const ANONYMOUS: GitSettings = [
  ['user.name', 'dystopic'],
  ['user.email', 'dystopic@localhost'],
  ['commit.gpgSign', 'false'],
];

/**
 * A commit of the working tree as it is, less ignored files; `head` itself if nothing differs.
 * No ref points to it, and the user's index is only read.
 */
export async function snapshotWorkingTree(repository: Repository, head: string): Promise<string> {
  const scratch = new Scratch();
  try {
    const answer = await repository.text(['rev-parse', '--git-path', 'index', `${head}^{tree}`]);
    const [index = '', headTree] = answer.split('\n');
    const original = resolve(repository.root, index);
    const copy = scratch.newPath();
    // Git goes by the index's own time to notice an edit made in the instant it was written.
    if (existsSync(original)) cpSync(original, copy, { preserveTimestamps: true });
    const env = { GIT_INDEX_FILE: copy };
    await repository.bytes(['add', '--all'], { env });
    const tree = await repository.text(['write-tree'], { env });
    if (tree === headTree) return head;
    const commit = ['commit-tree', tree, '-p', head, '-m', 'Working tree'];
    return await repository.text(commit, { settings: ANONYMOUS });
  } finally {
    scratch.close();
  }
}
