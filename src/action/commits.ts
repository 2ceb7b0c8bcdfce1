import { setSecret } from '@actions/core';
import { fetchMissing, mergeBase, remoteTip } from '../git/history.js';
import { contains, findCommit, resolveCommit } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import type { Commits } from '../harness/trust/trust.js';
import { PreflightError } from '../schema/preflight.js';
import type { Job } from './job.js';

/** Answers git's question for a password. */
const HELPER = '!f() { echo username=x-access-token; echo "password=$DYSTOPIC_JOB_TOKEN"; }; f';

/**
 * Lends git the job's token, for where the checkout left no credentials. A fetch sends it at once,
 * since GitHub limits anonymous ones. Other calls get it on demand: they may run Git LFS, which on
 * a failure writes every setting to a log in the workspace.
 */
export async function authenticate(
  repository: Repository,
  { inputs, serverUrl }: Job,
): Promise<Repository> {
  if (!inputs.githubToken) return repository;
  const { origin } = new URL(serverUrl);
  const isPersisted = await repository.lookUp([
    'config',
    '--get-urlmatch',
    'http.extraheader',
    `${origin}/`,
  ]);
  const encoded = btoa(`x-access-token:${inputs.githubToken}`);
  setSecret(encoded);
  return repository.with({
    env: { DYSTOPIC_JOB_TOKEN: inputs.githubToken },
    fetchSettings: isPersisted
      ? []
      : [[`http.${origin}/.extraheader`, `AUTHORIZATION: basic ${encoded}`]],
    settings: [
      // An empty one drops the machine's own helpers, which would store the token.
      [`credential.${origin}.helper`, ''],
      [`credential.${origin}.helper`, HELPER],
      // Git LFS would otherwise learn this, and write it to the workspace's config.
      [`lfs.${origin}/.access`, 'basic'],
    ],
  });
}

/** Works out which commits to review, fetching what the checkout lacks. */
export async function findCommits(repository: Repository, { event }: Job): Promise<Commits> {
  const { headSha: head, base, inMergeQueue: queued } = event;
  if (!base) {
    await fetchMissing(repository, [head]);
    return { head: await resolveCommit(repository, head, 'GITHUB_SHA') };
  }

  const tip = await branchTip(repository, base.branch, base.sha);
  await fetchMissing(repository, queued ? [head, tip, base.sha] : [head, tip]);
  let fork = await mergeBase(repository, tip, head);
  // On a re-run after the merge, the branch holds head itself, which would be compared with itself.
  if (fork === head) {
    await fetchMissing(repository, [base.sha]);
    fork = await mergeBase(repository, base.sha, head);
  }
  return { head, comparison: { trusted: queued ? base.sha : tip, mergeBase: fork, queued } };
}

/** The event's own `base.sha` can be days old, and the harness of that day is not the trusted one. */
async function branchTip(
  repository: Repository,
  branch: string,
  eventSha: string,
): Promise<string> {
  const remote = await remoteTip(repository, branch);
  if ('commit' in remote) return remote.commit;
  // A full checkout has just fetched the branch, and may have taken its credentials with it.
  for (const ref of [`refs/remotes/origin/${branch}`, `refs/heads/${branch}`]) {
    const commit = await findCommit(repository, ref);
    if (commit !== undefined && (await contains(repository, commit, eventSha))) return commit;
  }
  throw new PreflightError(
    'ref_not_found',
    `The base branch "${branch}" was not found: ${remote.problem}`,
  );
}
