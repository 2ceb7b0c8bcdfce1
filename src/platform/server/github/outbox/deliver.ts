import type { HeldReview } from '../../../api/ci.js';
import type { GitHubApp } from '../../../shared/github-app.js';
import type { Row } from '../../../db/tables.js';
import { CHECK_SUMMARY_LIMIT, conclusionOf } from '../../../../publish/check-run.js';
import { COMMENT_LIMIT, sharedComment, upsertComment } from '../../../../publish/comment.js';
import { type GitHub, queuedPullRequest, undefinedIf404 } from '../../../../publish/github.js';
import { renderMarkdown, renderNotice } from '../../../../report/markdown/render.js';
import { headline, platformUnblockHints } from '../../../../report/wording.js';
import type { Server } from '../../call.js';
import { isSuperseded, laterEntries } from './entries.js';
import { type ReviewRow, reviewRows } from '../../reviews/rows.js';
import { readReview } from '../../reviews/reviews.js';

export const RERUN_ACTION = 'rerun';

/** An outbox entry, with all that is needed to render its check run and comment. */
interface Delivery {
  entry: Row<'posts'>;
  row: ReviewRow;
  review: HeldReview;
  inMergeQueue: boolean;
  markdown: (limit: number) => string;
}

/** Brings a review's check run and comment up to date. Safe to retry at any point. */
export async function deliverEntry(
  server: Server,
  app: GitHubApp,
  entry: Row<'posts'>,
): Promise<void> {
  const { db } = server;
  const row = await reviewRows(db)
    .where('reviews.id', '=', entry.review_id)
    .executeTakeFirstOrThrow();
  const connection = db
    .selectFrom('repos')
    .select('id')
    .where((it) => it.and({ org_id: row.org_id, github_id: entry.github_id }));
  if (!(await connection.executeTakeFirst())) return;
  const origin = server.publicUrl ?? app.settings.origin;
  const review = await readReview({ db, origin, caller: { orgId: row.org_id } }, row.id, true);
  const inMergeQueue = entry.queue_entry !== null;
  const markdown = (limit: number) => {
    const context = { limit, inMergeQueue, refusals: entry.remark === null ? [] : [entry.remark] };
    return review.status === 'pending'
      ? renderNotice('pending', `Review ${review.id} has no verdict yet.`, context)
      : renderMarkdown(review, {
          ...context,
          unblockHints: platformUnblockHints(review, inMergeQueue),
        });
  };
  const github = await app.on(
    { name: row.repo, id: entry.github_id },
    { checks: 'write', pull_requests: 'write' },
  );
  const delivery = { entry, row, review, inMergeQueue, markdown };
  // Send the comment even if GitHub rejects the check run.
  await sendCheck(server, github, app.settings.id, delivery).finally(() =>
    sendComment(server, github, delivery),
  );
}

async function sendCheck(
  server: Server,
  { octokit, repo }: GitHub,
  appId: number,
  delivery: Delivery,
): Promise<void> {
  const { entry, row, review } = delivery;
  const { check_name: name } = entry;
  const state = {
    ...repo,
    name,
    external_id: String(row.id),
    details_url: review.report_url ?? undefined,
    ...stateOf(delivery),
  };
  // An earlier create may have succeeded although it reported a failure.
  const lookUp = async () => {
    const query = {
      ...repo,
      ref: row.head_sha,
      check_name: name,
      app_id: appId,
      filter: 'all',
      per_page: 100,
    } as const;
    const checks = await octokit.paginate(octokit.checks.listForRef, query);
    return checks.find((check) => check.external_id === state.external_id)?.id;
  };
  const remember = (id: number | null) =>
    server.db.updateTable('posts').set({ check_id: id }).where('review_id', '=', row.id).execute();
  const id = entry.check_id ?? (await lookUp());
  if (id === undefined) {
    // GitHub shows the most recently created check run, so a late one would hide a newer verdict.
    if (await isSuperseded(server.db, entry, row.head_sha)) return;
    await remember((await octokit.checks.create({ ...state, head_sha: row.head_sha })).data.id);
    return;
  }
  await octokit.checks.update({ ...state, check_run_id: id }).catch(async (error: unknown) => {
    // The check run may be deleted or belong to a replaced App, so the retry looks it up again.
    await remember(null);
    throw error;
  });
  await remember(id);
}

function stateOf({ entry, review, inMergeQueue, markdown }: Delivery) {
  const summary = markdown(CHECK_SUMMARY_LIMIT);
  if (review.status === 'pending')
    return entry.has_started
      ? ({ status: 'in_progress', output: { title: 'Running the suite', summary } } as const)
      : ({ status: 'queued', output: { title: 'Waiting for a worker', summary } } as const);
  return {
    status: 'completed' as const,
    conclusion: conclusionOf(review, { inMergeQueue }),
    output: { title: headline(review), summary },
    actions: [
      { label: 'Re-run', description: 'Review this commit again', identifier: RERUN_ACTION },
    ],
  };
}

async function sendComment(
  server: Server,
  github: GitHub,
  { entry, row, review, markdown }: Delivery,
): Promise<void> {
  const { comment_key: key } = entry;
  if (key === null || row.pr_number === null) return;
  const pull = (
    await undefinedIf404(github.octokit.pulls.get({ ...github.repo, pull_number: row.pr_number }))
  )?.data;
  const isInItsQueueBranch = queuedPullRequest(entry.queue_entry ?? '') === row.pr_number;
  if (!pull || (pull.head.sha !== row.head_sha && !isInItsQueueBranch)) return;
  const later = laterEntries(server.db, entry)
    .where((it) => it.and({ pr_number: row.pr_number, comment_key: key }))
    .where('head.commit_sha', 'in', [row.head_sha, pull.head.sha]);
  if (await later.executeTakeFirst()) return;
  await upsertComment(github, {
    pullRequest: row.pr_number,
    ...sharedComment(key, pull.head.sha),
    body: markdown(COMMENT_LIMIT),
    onlyUpdate: review.status === 'pending',
  });
}
