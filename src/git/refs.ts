import { PreflightError } from '../schema/preflight.js';
import { lines } from '../text/phrases.js';
import type { Repository } from './repository.js';

const USUAL_BRANCHES = [
  ...['HEAD', 'main', 'master'].map((name) => `refs/remotes/origin/${name}`),
  ...['main', 'master'].map((name) => `refs/heads/${name}`),
];

export function findCommit(repository: Repository, ref: string): Promise<string | undefined> {
  return repository.lookUp(['rev-parse', '--verify', '-q', '--end-of-options', `${ref}^{commit}`]);
}

/** `setting` is the option to name in the error message, such as `--base`. */
export async function resolveCommit(
  repository: Repository,
  ref: string,
  setting: string,
): Promise<string> {
  const commit = await findCommit(repository, ref);
  if (commit !== undefined) return commit;
  throw new PreflightError(
    'ref_not_found',
    `${setting} "${ref}" is not a commit in this repository. Check the spelling, or fetch it first.`,
  );
}

export async function currentCommit(repository: Repository): Promise<string> {
  const commit = await findCommit(repository, 'HEAD');
  if (commit !== undefined) return commit;
  throw new PreflightError(
    'ref_not_found',
    'This branch has no commit yet. Commit the agent first.',
  );
}

/** The branch that work is merged into. */
export async function defaultBranch(
  repository: Repository,
): Promise<{ ref: string; commit: string } | undefined> {
  const format = '--format=%(objectname) %(refname) %(symref)';
  const listing = await repository.text(['for-each-ref', format, 'refs/heads', ...USUAL_BRANCHES]);
  const branches = new Map(
    lines([listing]).map((line) => {
      const [commit = '', name = '', target] = line.split(' ');
      return [name, { ref: target ?? name, commit }];
    }),
  );
  const usual = USUAL_BRANCHES.map((name) => branches.get(name)).find(Boolean);
  if (usual) return usual;
  // Use the only branch, unless there is a remote: a single-branch clone may hold just the pull
  // request, which must not be compared with itself.
  return branches.size === 1 && !(await repository.text(['remote']))
    ? [...branches.values()][0]
    : undefined;
}

export async function defaultBranchTip(repository: Repository): Promise<string> {
  const branch = await defaultBranch(repository);
  if (branch) return branch.commit;
  throw new PreflightError(
    'ref_not_found',
    'There is no origin/HEAD, main or master to compare with. Name a branch with --base, or use --head-only.',
  );
}

export function currentBranch(repository: Repository): Promise<string | undefined> {
  return repository.lookUp(['symbolic-ref', '--short', '-q', 'HEAD']);
}

/** The `owner/name` at the end of origin's URL. */
export async function originName(repository: Repository): Promise<string | undefined> {
  const url = await repository.lookUp(['config', 'remote.origin.url']);
  return /^(?:\w+:\/\/[^/]+\/|[^/]+:)(?:.*\/)?([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(
    url ?? '',
  )?.[1];
}

export async function contains(
  repository: Repository,
  commit: string,
  ancestor: string,
): Promise<boolean> {
  return (await repository.lookUp(['merge-base', '--is-ancestor', ancestor, commit])) !== undefined;
}
