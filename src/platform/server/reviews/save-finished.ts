import { type PreparedReview, deletePreparedReview } from '../../shared/prepared-review.js';
import { announce, inBatches } from '../../db/database.js';
import type { Db } from '../../db/tables.js';
import type { FinishedReview } from '../../../review/verdict/assemble.js';
import { anchorOf, type Review, scoresOf } from '../../../schema/review.js';
import type { Server } from '../call.js';
import { changeAs } from '../change.js';
import { trendPointOf } from '../catalog/history.js';
import { queueGitHubUpdate } from '../github/outbox/entries.js';
import type { ReviewRow } from './rows.js';
import { openStoredResults } from './stored-results.js';

/**
 * In one transaction: stores the review and its traces, caches its trial results for reuse, deletes
 * its tasks and queues the GitHub update.
 */
export function saveFinishedReview(
  { db, dist }: Server,
  { id, org_id: orgId, agent_id: agentId, created_at: began }: ReviewRow,
  review: Review,
  trials?: { prepared: PreparedReview; finished: FinishedReview },
): Promise<void> {
  return changeAs(db, { orgId, actor: 'the server' })(async (tx) => {
    const { status } = await tx
      .selectFrom('reviews')
      .select('status')
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    if (status !== 'pending') return;
    const traceIds = await storeTraces(tx, id, review);
    const outline: Review = {
      ...review,
      review_id: String(id),
      created_at: began,
      cases: review.cases.map((each) => ({ ...each, traces: { base: [], head: [] } })),
      findings: review.findings.map((finding) => ({
        ...finding,
        deep_link: `/ci/traces/${String(traceIds.get(finding.case_id))}${anchorOf(finding.case_id)}`,
      })),
      usage: { ...review.usage, duration_ms: Math.max(0, Date.now() - Date.parse(began)) },
    };
    await tx
      .updateTable('reviews')
      .set({
        status: review.status,
        is_whole: trials?.finished.isComplete ?? false,
        trials_run: review.usage.trials_run,
        scores: JSON.stringify(scoresOf(review)),
        outline: JSON.stringify(outline),
      })
      .where('id', '=', id)
      .execute();
    if (trials) {
      const stored = await openStoredResults(tx, dist, agentId, trials.prepared);
      stored.results.remember(trials.finished);
      await stored.save();
    }
    await deletePreparedReview(tx, id);
    await queueGitHubUpdate(tx, id);
    await announce(tx, 'reviews');
  });
}

async function storeTraces(
  tx: Db,
  reviewId: number,
  { cases }: Review,
): Promise<Map<string, number>> {
  const ids = new Map<string, number>();
  for (const batch of inBatches([...cases.entries()])) {
    const rows = batch.map(([position, each]) => ({
      review_id: reviewId,
      position,
      case_id: each.case_id,
      ...trendPointOf(each),
      content: JSON.stringify(each.traces),
    }));
    for (const { case_id: name, id } of await tx
      .insertInto('traces')
      .values(rows)
      .returning(['case_id', 'id'])
      .execute())
      ids.set(name, id);
  }
  return ids;
}
