// What GitHub is still to be told. It is written with the change itself, so an outage loses none of it.
import { sql } from 'kysely';
import { announce } from '../platform/database.js';
import type { Db } from '../platform/tables.js';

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
