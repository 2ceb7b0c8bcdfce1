import { deserialize, serialize } from 'node:v8';
import type { Definition } from '../api/agents.js';
import type { Plan } from '../../review/plan/plan.js';
import type { ReviewRequest } from '../../schema/request.js';
import type { Platform } from './open.js';
import type { Remote } from './remote.js';
import type { Db } from '../db/tables.js';

/** All that an unfinished review goes by, fixed when it begins. */
export interface Assignment {
  orgId: number;
  request: ReviewRequest;
  plan: Plan;
  /** It reuses no stored result. */
  fresh: boolean;
  /** How long its caller waits. */
  patienceMs?: number;
  remote: Remote;
  files: Definition['files'];
  /** The agent's credentials, by variable. */
  secrets: Record<string, string>;
}

export async function saveAssignment(
  { vault, release }: Platform,
  tx: Db,
  reviewId: number,
  assignment: Assignment,
): Promise<void> {
  // Unlike JSON, this keeps maps, and stores once the harness that the sides share.
  const sealed = vault.seal(serialize(assignment));
  await dropAssignment(tx, reviewId);
  await tx.insertInto('assignments').values({ review_id: reviewId, release, sealed }).execute();
}

/** Its tasks go with it. */
export async function dropAssignment(tx: Db, reviewId: number): Promise<void> {
  await tx.deleteFrom('assignments').where('review_id', '=', reviewId).execute();
}

/** There is none once the review has ended, or where another release made it. */
export async function loadAssignment(
  { db, vault, release }: Platform,
  reviewId: number,
): Promise<Assignment | undefined> {
  const row = await db
    .selectFrom('assignments')
    .select('sealed')
    .where('review_id', '=', reviewId)
    .where('release', '=', release)
    .executeTakeFirst();
  return row && (deserialize(vault.unseal(row.sealed)) as Assignment);
}
