// The GitHub outbox (table `posts`): pending updates to check runs and comments. An update is
// queued in the same transaction as the change, so a GitHub outage loses nothing.
import { sql } from 'kysely';
import { announce } from '../../../db/database.js';
import type { Db, Row } from '../../../db/tables.js';
import { reviewRows } from '../../reviews/rows.js';

/** Queues an update of a review's check run and comment, if the review has an outbox entry. */
export async function queueGitHubUpdate(
  tx: Db,
  reviewId: number,
  remark: string | null = null,
): Promise<void> {
  await tx
    .updateTable('posts')
    .set({ changes: sql`changes + 1`, remark, due_at: sql`now()` })
    .where('review_id', '=', reviewId)
    .execute();
  await announce(tx, 'posts');
}

/**
 * Sends the comment again for a job that resubmits a review. That job may have overwritten the
 * comment with a skip or an error.
 */
export async function queueCommentUpdate(tx: Db, reviewId: number, key: string): Promise<void> {
  await tx
    .updateTable('posts')
    .set({ comment_key: key })
    .where('review_id', '=', reviewId)
    .execute();
  await queueGitHubUpdate(tx, reviewId);
}

/** Queues the change from "queued" to "in progress" for reviews whose trials have started. */
export async function queueStartedUpdates(db: Db): Promise<void> {
  await db
    .updateTable('posts')
    .set({ changes: sql`changes + 1`, has_started: true })
    .where('has_started', '=', false)
    .where(
      'review_id',
      'in',
      db.selectFrom('tasks').select('review_id').where('worker_id', 'is not', null),
    )
    .execute();
}

export function laterEntries(db: Db, { review_id: id, github_id: repoId }: Row<'posts'>) {
  return reviewRows(db)
    .innerJoin('posts', 'posts.review_id', 'reviews.id')
    .where('posts.github_id', '=', repoId)
    .where('reviews.id', '>', id)
    .limit(1);
}

/** Whether a later review has a check of the same name on that commit. */
export async function isSuperseded(db: Db, entry: Row<'posts'>, commit: string): Promise<boolean> {
  const later = laterEntries(db, entry)
    .where('head.commit_sha', '=', commit)
    .where('check_name', '=', entry.check_name);
  return (await later.executeTakeFirst()) !== undefined;
}
