import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Child } from '../process/child.js';
import { diskFullMessage } from '../process/disk.js';
import type { Scratch } from '../process/scratch.js';
import { PreflightError } from '../schema/preflight.js';
import { oneLine, shortSha } from '../text/phrases.js';
import { listCommit } from './listing.js';
import type { Repository } from './repository.js';

/**
 * A commit's files in a new folder. Unlike a worktree, it leaves no record in the user's
 * repository, and it holds none of that repository's credentials.
 */
export class Checkout {
  /** The reason that a submodule could not be cloned, if that happened. */
  submoduleError?: string;

  private constructor(
    readonly folder: string,
    private readonly repository: Repository,
    private readonly scratch: Scratch,
  ) {}

  static async make(
    repository: Repository,
    commit: string,
    scratch: Scratch,
    folder = scratch.newPath(),
  ): Promise<Checkout> {
    const checkout = new Checkout(folder, repository, scratch);
    initWithSharedObjects(repository, commit, join(folder, '.git'));
    const options = ['--reset', '-u', '--no-sparse-checkout', '--no-recurse-submodules'];
    const problem = await tryTwice(() => checkout.git(['read-tree', ...options, commit]));
    if (problem !== undefined) throw failure(commit, problem);
    if (existsSync(join(folder, '.gitmodules'))) await checkout.addSubmodules(commit);
    return checkout;
  }

  /**
   * Runs git in the checkout with the config of the user's repository. That config's filters wrote
   * the files, and the checkout's own config could have been edited by the code under review.
   */
  git(args: string[], input = ''): Child {
    const { folder, repository } = this;
    const env = {
      GIT_DIR: repository.gitDir,
      GIT_WORK_TREE: folder,
      GIT_INDEX_FILE: join(folder, '.git', 'index'),
    };
    const settings = [
      ['checkout.workers', '0'],
      ['core.sparseCheckout', 'false'],
    ] as const;
    const child = this.scratch.spawn('git', args, {
      cwd: folder,
      env: repository.environment({ env, settings }),
      stdio: 'pipe',
    });
    child.process.stdin?.end(input);
    return child;
  }

  /** Whether a committed file has this number in a place that looks like a port or an address. */
  async mentionsPort(port: number): Promise<boolean> {
    const context = 'port|listen|bind|serve|addr|host|socket|127\\.0\\.0\\.1|0\\.0\\.0\\.0';
    const pattern = `((${context}).{0,60}[^0-9.]|:|^[[:space:]]*)${port}([^0-9]|$)`;
    const { code } = await this.git(['grep', '-qIiE', pattern]).exited;
    return code === 0;
  }

  remove(paths: string[]): Promise<void> {
    return this.scratch.remove(this.folder, paths);
  }

  private async addSubmodules(commit: string): Promise<void> {
    const { folder, repository, scratch } = this;
    let inIndex: Promise<string[]> | undefined;
    const isLeftEmpty = async (path: string) =>
      (await (inIndex ??= repository.submodulePaths())).includes(path) &&
      !(await repository.submodule(path));
    for (const [path, { commit: pinned, clone }] of (await listCommit(repository, commit))
      .submodules) {
      if (clone) {
        const inner = await Checkout.make(clone, pinned, scratch, join(folder, path));
        this.submoduleError ??= inner.submoduleError;
      } else if (!(await isLeftEmpty(path))) await this.cloneSubmodule(path);
    }
  }

  /**
   * Clones a submodule from its remote. Needed for base when head has moved, replaced or removed
   * the submodule, because the workspace then has only head's.
   */
  private async cloneSubmodule(path: string): Promise<void> {
    const { folder, repository, scratch } = this;
    const origin = await repository.lookUp(['config', 'remote.origin.url']);
    const args = ['submodule', 'update', '--init', '--recursive', '--', path];
    const config = join(folder, '.git', 'config');
    // Git resolves a relative submodule URL against origin's URL.
    await repository.lookUp([
      'config',
      '--file',
      config,
      'remote.origin.url',
      origin ?? repository.root,
    ]);
    const problem = await tryTwice(() =>
      scratch.spawn('git', args, { cwd: folder, env: repository.environment() }),
    );
    if (problem !== undefined)
      this.submoduleError ??= `its submodule ${path} could not be cloned.\n${problem}`;
    await repository.lookUp(['config', '--file', config, '--remove-section', 'remote.origin']);
  }
}

/**
 * Retries once, since git may need the network (LFS, partial clones). Returns git's log if both
 * attempts fail.
 */
async function tryTwice(start: () => Child): Promise<string | undefined> {
  if ((await start().exited).code === 0) return undefined;
  const git = start();
  return (await git.exited).code === 0 ? undefined : git.log.text();
}

function failure(commit: string, log: string): PreflightError {
  const advice =
    diskFullMessage(log) ??
    (/\blfs\b/i.test(log)
      ? 'If the agent needs no file from Git LFS, set GIT_LFS_SKIP_SMUDGE=1.'
      : '');
  const cause = oneLine(log.split('\n').slice(0, 5).join(' '));
  return new PreflightError(
    'git_failed',
    `Could not check out ${shortSha(commit)}: ${cause} ${advice}`.trim(),
  );
}

/**
 * Makes the checkout a git repository that shares the user's objects, because build tools run git
 * to get versions and file lists.
 */
function initWithSharedObjects(repository: Repository, commit: string, gitDir: string): void {
  mkdirSync(join(gitDir, 'objects', 'info'), { recursive: true });
  mkdirSync(join(gitDir, 'refs'));
  const objectFolders = [`${repository.gitDir}/objects`, repository.setup.extraObjects ?? ''];
  writeFileSync(join(gitDir, 'objects', 'info', 'alternates'), `${objectFolders.join('\n')}\n`);
  writeFileSync(join(gitDir, 'HEAD'), `${commit}\n`);
  if (commit.length === 64) {
    const config = '[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n';
    writeFileSync(join(gitDir, 'config'), config);
  }
  const shallow = join(repository.gitDir, 'shallow');
  if (existsSync(shallow)) copyFileSync(shallow, join(gitDir, 'shallow'));
}
