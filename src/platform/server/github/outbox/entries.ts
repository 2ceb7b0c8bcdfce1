// What GitHub is still to be told. It is written with the change itself, so an outage loses none of it.
import { sql } from 'kysely';
import { announce } from '../../../db/database.js';
import type { Db, Row } from '../../../db/tables.js';
import { reviewRows } from '../../reviews/rows.js';

/** Has the check and the comment of a review posted again, if it has any. */
export async function repost(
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

/** For a job that asks again: its skip or error may have taken the comment's place since. */
export async function recomment(tx: Db, reviewId: number, key: string): Promise<void> {
  await tx
    .updateTable('posts')
    .set({ comment_key: key })
    .where('review_id', '=', reviewId)
    .execute();
  await repost(tx, reviewId);
}

/** Once a worker has taken a trial, a check is no longer queued. */
export async function repostStarted(db: Db): Promise<void> {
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

export function laterPosts(db: Db, { review_id: id, github_id: repoId }: Row<'posts'>) {
  return reviewRows(db)
    .innerJoin('posts', 'posts.review_id', 'reviews.id')
    .where('posts.github_id', '=', repoId)
    .where('reviews.id', '>', id)
    .limit(1);
}

/** Whether a later review has a check of the same name on that commit. */
export async function isSuperseded(db: Db, post: Row<'posts'>, commit: string): Promise<boolean> {
  const later = laterPosts(db, post)
    .where('head.commit_sha', '=', commit)
    .where('check_name', '=', post.check_name);
  return (await later.executeTakeFirst()) !== undefined;
}
