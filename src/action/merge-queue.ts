import { remoteBranches } from '../git/history.js';
import type { Repository } from '../git/repository.js';
import type { Commits } from '../harness/trust/trust.js';
import { queuedPullRequest } from '../publish/github.js';
import { type Approvers, CommentCommands } from '../publish/comment-commands.js';

import type { Job } from './job.js';

/**
 * Finds the nearest entry ahead in the merge queue whose verdict was overridden. That entry's
 * regression will be merged, so it must not be blamed on the entries behind it.
 */
export async function overriddenEntry(
  repository: Repository,
  { event, github }: Job,
  { comparison }: Commits,
  approvers: Approvers,
): Promise<string | undefined> {
  if (!event.base || !comparison?.queued || comparison.trusted === comparison.mergeBase)
    return undefined;
  const [entries, ahead] = await Promise.all([
    remoteBranches(repository, `gh-readonly-queue/${event.base.branch}/*`),
    repository.text([
      'rev-list',
      '--first-parent',
      `${comparison.mergeBase}..${comparison.trusted}`,
    ]),
  ]);
  for (const commit of ahead.split('\n')) {
    const number = queuedPullRequest(entries.get(commit) ?? '');
    if (number !== null && (await new CommentCommands(github, number).override(approvers)))
      return commit;
  }
  return undefined;
}
