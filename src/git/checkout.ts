import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Scratch } from '../process/scratch.js';
import { PreflightError } from '../schema/preflight.js';
import { oneLine, shortSha } from '../text/phrases.js';
import { fetchMissing } from './history.js';
import type { Repository } from './repository.js';
import { Tree } from './tree.js';

/**
 * Writes a commit's files into a new folder. Unlike a worktree, it leaves no record in the user's
 * repository, and it carries none of that repository's credentials.
 */
export async function checkOut(
  repository: Repository,
  commit: string,
  scratch: Scratch,
  folder = scratch.newPath(),
): Promise<string> {
  const gitDir = join(folder, '.git');
  borrowObjects(repository, commit, gitDir);
  const git = scratch.spawn(
    'git',
    ['read-tree', '--reset', '-u', '--no-sparse-checkout', '--no-recurse-submodules', commit],
    {
      cwd: folder,
      env: repository.environment({
        env: {
          GIT_DIR: repository.gitDir,
          GIT_WORK_TREE: folder,
          GIT_INDEX_FILE: join(gitDir, 'index'),
        },
        settings: [['checkout.workers', '0']],
      }),
    },
  );
  if ((await git.exited).code !== 0) {
    const cause = oneLine(git.log.text());
    throw new PreflightError('git_failed', `Could not check out ${shortSha(commit)}: ${cause}`);
  }
  if (!existsSync(join(folder, '.gitmodules'))) return folder;

  for (const [path, pinned] of (await Tree.of(repository, commit)).submodules) {
    const submodule = await repository.submodule(path);
    if (!submodule) continue;
    await fetchMissing(submodule, [pinned]);
    await checkOut(submodule, pinned, scratch, join(folder, path));
  }
  return folder;
}

/** Build tools ask git for versions and file lists, so the folder is a repository of its own. */
function borrowObjects(repository: Repository, commit: string, gitDir: string): void {
  mkdirSync(join(gitDir, 'objects', 'info'), { recursive: true });
  mkdirSync(join(gitDir, 'refs'));
  const lenders = [`${repository.gitDir}/objects`, repository.borrowed ?? ''];
  writeFileSync(join(gitDir, 'objects', 'info', 'alternates'), `${lenders.join('\n')}\n`);
  writeFileSync(join(gitDir, 'HEAD'), `${commit}\n`);
  if (commit.length === 64) {
    const config = '[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n';
    writeFileSync(join(gitDir, 'config'), config);
  }
  const shallow = join(repository.gitDir, 'shallow');
  if (existsSync(shallow)) copyFileSync(shallow, join(gitDir, 'shallow'));
}
