import { setSecret } from '@actions/core';
import { fetchMissing, mergeBase, remoteTip } from '../git/history.js';
import { contains, findCommit, resolveCommit } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import type { Commits } from '../harness/trust/trust.js';
import { PreflightError } from '../schema/preflight.js';
import type { Job } from './job.js';

/** A git credential helper that supplies the job's token. */
const CREDENTIAL_HELPER =
  '!f() { echo username=x-access-token; echo "password=$DYSTOPIC_JOB_TOKEN"; }; f';

/**
 * Gives git the job's token, in case the checkout kept no credentials. Fetches send it up front,
 * because GitHub rate-limits anonymous ones. Other commands get it from a credential helper,
 * because they may run Git LFS, which on failure logs every git setting to the workspace.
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
      // An empty value disables the machine's own helpers, which would store the token.
      [`credential.${origin}.helper`, ''],
      [`credential.${origin}.helper`, CREDENTIAL_HELPER],
      // Otherwise Git LFS detects this setting and writes it to the workspace's git config.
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
  let forkPoint = await mergeBase(repository, tip, head);
  // On a re-run after the merge, the base branch contains head, so head would be compared with
  // itself. Use the event's base commit instead.
  if (forkPoint === head) {
    await fetchMissing(repository, [base.sha]);
    forkPoint = await mergeBase(repository, base.sha, head);
  }
  return { head, comparison: { trusted: queued ? base.sha : tip, mergeBase: forkPoint, queued } };
}

/**
 * The base branch's current tip. The event's `base.sha` can be days old, and the review must use
 * the current test setup.
 */
async function branchTip(
  repository: Repository,
  branch: string,
  eventSha: string,
): Promise<string> {
  const remote = await remoteTip(repository, branch);
  if ('commit' in remote) return remote.commit;
  // The remote cannot be read, perhaps because the checkout kept no credentials. A full checkout
  // has just fetched the branch, so use that ref.
  for (const ref of [`refs/remotes/origin/${branch}`, `refs/heads/${branch}`]) {
    const commit = await findCommit(repository, ref);
    if (commit !== undefined && (await contains(repository, commit, eventSha))) return commit;
  }
  throw new PreflightError(
    'ref_not_found',
    `The base branch "${branch}" was not found: ${remote.problem}`,
  );
}
