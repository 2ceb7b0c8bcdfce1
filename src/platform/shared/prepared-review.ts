import { deserialize, serialize } from 'node:v8';
import type { Definition } from '../api/agents.js';
import type { Plan } from '../../review/plan/plan.js';
import type { ReviewRequest } from '../../schema/request.js';
import type { Platform } from './open.js';
import type { Remote } from './remote.js';
import type { Db } from '../db/tables.js';

/**
 * Everything that the scheduler and the workers need to run a review, fixed when the review begins.
 * It is stored encrypted, in the `assignments` table.
 */
export interface PreparedReview {
  orgId: number;
  request: ReviewRequest;
  plan: Plan;
  /** If true, no stored result is reused. */
  fresh: boolean;
  /** How long the client that submitted the review will wait. */
  callerTimeoutMs?: number;
  remote: Remote;
  files: Definition['files'];
  /** The agent's credentials, by variable. */
  secrets: Record<string, string>;
}

export async function savePreparedReview(
  { vault, release }: Platform,
  tx: Db,
  reviewId: number,
  prepared: PreparedReview,
): Promise<void> {
  // Unlike JSON, v8's format keeps Maps, and stores the harness that both sides share only once.
  const sealed = vault.seal(serialize(prepared));
  await deletePreparedReview(tx, reviewId);
  await tx.insertInto('assignments').values({ review_id: reviewId, release, sealed }).execute();
}

/** Also deletes the review's tasks and shared answers, by cascade. */
export async function deletePreparedReview(tx: Db, reviewId: number): Promise<void> {
  await tx.deleteFrom('assignments').where('review_id', '=', reviewId).execute();
}

/** Returns undefined if the review has ended, or if another release prepared it. */
export async function loadPreparedReview(
  { db, vault, release }: Platform,
  reviewId: number,
): Promise<PreparedReview | undefined> {
  const row = await db
    .selectFrom('assignments')
    .select('sealed')
    .where('review_id', '=', reviewId)
    .where('release', '=', release)
    .executeTakeFirst();
  return row && (deserialize(vault.unseal(row.sealed)) as PreparedReview);
}
