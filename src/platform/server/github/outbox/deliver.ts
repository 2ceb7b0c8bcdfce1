import type { HeldReview } from '../../../api/ci.js';
import type { GitHubApp } from '../../../shared/github-app.js';
import type { Row } from '../../../db/tables.js';
import { CHECK_SUMMARY_LIMIT, conclusionOf } from '../../../../publish/check-run.js';
import { COMMENT_LIMIT, sharedComment, upsertComment } from '../../../../publish/comment.js';
import { type GitHub, queuedPullRequest, unlessMissing } from '../../../../publish/github.js';
import { renderMarkdown, renderNotice } from '../../../../report/markdown/render.js';
import { headline, platformUnblockHints } from '../../../../report/wording.js';
import type { Server } from '../../call.js';
import { isSuperseded, laterPosts } from './entries.js';
import { type ReviewRow, reviewRows } from '../../reviews/rows.js';
import { readReview } from '../../reviews/reviews.js';

export const RERUN_ACTION = 'rerun';

/** A review, as GitHub is to show it. */
interface Posting {
  post: Row<'posts'>;
  row: ReviewRow;
  review: HeldReview;
  inMergeQueue: boolean;
  markdown: (limit: number) => string;
}

/** Brings a review's check run and comment up to date. It may be repeated at any point. */
export async function postReview(
  server: Server,
  app: GitHubApp,
  post: Row<'posts'>,
): Promise<void> {
  const { db } = server;
  const row = await reviewRows(db)
    .where('reviews.id', '=', post.review_id)
    .executeTakeFirstOrThrow();
  const connection = db
    .selectFrom('repos')
    .select('id')
    .where((it) => it.and({ org_id: row.org_id, github_id: post.github_id }));
  if (!(await connection.executeTakeFirst())) return;
  const origin = server.publicUrl ?? app.settings.origin;
  const review = await readReview({ db, origin, caller: { orgId: row.org_id } }, row.id, true);
  const inMergeQueue = post.queue_entry !== null;
  const markdown = (limit: number) => {
    const context = { limit, inMergeQueue, refusals: post.remark === null ? [] : [post.remark] };
    return review.status === 'pending'
      ? renderNotice('pending', `Review ${review.id} has no verdict yet.`, context)
      : renderMarkdown(review, {
          ...context,
          unblockHints: platformUnblockHints(review, inMergeQueue),
        });
  };
  const github = await app.on(
    { name: row.repo, id: post.github_id },
    { checks: 'write', pull_requests: 'write' },
  );
  const posting = { post, row, review, inMergeQueue, markdown };
  // A check that GitHub refuses does not hold up the comment.
  await postCheck(server, github, app.settings.id, posting).finally(() =>
    postComment(server, github, posting),
  );
}

async function postCheck(
  server: Server,
  { octokit, repo }: GitHub,
  appId: number,
  posting: Posting,
): Promise<void> {
  const { post, row, review } = posting;
  const { check_name: name } = post;
  const state = {
    ...repo,
    name,
    external_id: String(row.id),
    details_url: review.report_url ?? undefined,
    ...stateOf(posting),
  };
  // A create that seemed to fail may have worked.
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
  const id = post.check_id ?? (await lookUp());
  if (id === undefined) {
    // GitHub shows the check that was created last, so a late one would hide a newer verdict.
    if (await isSuperseded(server.db, post, row.head_sha)) return;
    await remember((await octokit.checks.create({ ...state, head_sha: row.head_sha })).data.id);
    return;
  }
  await octokit.checks.update({ ...state, check_run_id: id }).catch(async (error: unknown) => {
    // It may be gone, or belong to an App that has since been replaced.
    await remember(null);
    throw error;
  });
  await remember(id);
}

function stateOf({ post, review, inMergeQueue, markdown }: Posting) {
  const summary = markdown(CHECK_SUMMARY_LIMIT);
  if (review.status === 'pending')
    return post.has_started
      ? ({ status: 'in_progress', output: { title: 'Running the suite', summary } } as const)
      : ({ status: 'queued', output: { title: 'Waiting for a worker', summary } } as const);
  return {
    status: 'completed' as const,
    conclusion: conclusionOf(review, { inMergeQueue }),
    output: { title: headline(review), summary },
    actions: [
      { label: 'Re-run', description: 'Review this commit afresh', identifier: RERUN_ACTION },
    ],
  };
}

async function postComment(
  server: Server,
  github: GitHub,
  { post, row, review, markdown }: Posting,
): Promise<void> {
  const { comment_key: key } = post;
  if (key === null || row.pr_number === null) return;
  const pull = (
    await unlessMissing(github.octokit.pulls.get({ ...github.repo, pull_number: row.pr_number }))
  )?.data;
  const isItsEntry = queuedPullRequest(post.queue_entry ?? '') === row.pr_number;
  if (!pull || (pull.head.sha !== row.head_sha && !isItsEntry)) return;
  const later = laterPosts(server.db, post)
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
