import { sql } from 'kysely';
import type { Db } from '../db/tables.js';
import { count } from '../../text/phrases.js';
import { Refusal, type Server } from './call.js';
import { NO_WORKER } from './reviews/why-late.js';

const DAY_MS = 24 * 60 * 60 * 1000;
const RETRY_AFTER_S = 60;

export async function quotaOf(db: Db, orgId: number) {
  const limits = await db
    .selectFrom('organisations')
    .select(['active_reviews', 'daily_trials'])
    .where('id', '=', orgId)
    .executeTakeFirstOrThrow();
  const reviews = db.selectFrom('reviews').where('org_id', '=', orgId);
  const midnight = new Date(Date.now() - (Date.now() % DAY_MS)).toISOString();
  const used = await db
    .selectNoFrom([
      sql<number>`${reviews.select(sql`count(*)::int`.as('n')).where('status', '=', 'pending')}`.as(
        'active_reviews',
      ),
      sql<number>`${reviews.select(sql`coalesce(sum(trials_run), 0)::int`.as('n')).where('created_at', '>=', midnight)}`.as(
        'daily_trials',
      ),
    ])
    .executeTakeFirstOrThrow();
  return { ...limits, used };
}

/**
 * Throws if the organisation is over its quota. Called only before new work starts, so that an
 * existing verdict can always be fetched.
 */
export async function requireQuota(
  { maxReviews, queue }: Server,
  tx: Db,
  orgId: number,
): Promise<void> {
  const { active_reviews: active, daily_trials: daily, used } = await quotaOf(tx, orgId);
  if (daily !== null && used.daily_trials >= daily)
    throw new Refusal(
      429,
      `The organisation has used its quota of ${count(daily, 'trial')} for this UTC day.`,
      Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000),
    );
  const limit = Math.min(active ?? Infinity, maxReviews);
  if (used.active_reviews < limit) return;
  // The client treats a 429 as a passing skip, so an outage must get a 503 instead.
  if ((await queue.slots(tx)) === 0) throw new Refusal(503, NO_WORKER);
  throw new Refusal(
    429,
    `The organisation is at its limit of ${count(limit, 'unfinished review')}.`,
    RETRY_AFTER_S,
  );
}
