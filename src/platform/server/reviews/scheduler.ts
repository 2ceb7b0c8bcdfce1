import {
  type PreparedReview,
  loadPreparedReview,
  savePreparedReview,
} from '../../shared/prepared-review.js';
import { LOCKS, tryLock, unlock } from '../../db/database.js';
import { log } from '../../db/log.js';
import { Loop } from '../../shared/loop.js';
import { Capacity } from '../../../review/run/capacity.js';
import { drive } from '../../../review/run/drive.js';
import { emptyReview } from '../../../schema/empty-review.js';
import type { Review } from '../../../schema/review.js';
import { messageOf } from '../../../text/errors.js';
import type { Server } from '../call.js';
import { saveFinishedReview } from './save-finished.js';
import { agentOf, connectedRepo } from '../lookups.js';
import { prepareReview } from './prepare.js';
import { QueueRunner } from './queue-runner.js';
import { mirrorOf } from '../repos/repos.js';
import { type ReviewRow, reviewRows, submissionOf } from './rows.js';

/** After this many consecutive server-side failures, a review ends as an error. */
const MAX_FAILURES = 5;

const MIN_QUEUED = 16;
const MAX_QUEUED = 4096;

/**
 * Lets a review queue slightly more trials than the workers can run, so that no worker is idle and
 * no review starves the others.
 */
class WorkersCapacity extends Capacity {
  constructor(private readonly slots: () => number) {
    super(MAX_QUEUED);
  }

  override get total(): number {
    return Math.max(MIN_QUEUED, Math.ceil(1.25 * this.slots()));
  }
}

/** Runs every unfinished review that no other server has locked, even if no client is waiting. */
export class ReviewScheduler {
  private readonly active = new Map<number, AbortController>();
  private readonly failures = new Map<number, number>();
  private readonly loop: Loop;
  private slots = 0;

  constructor(private readonly server: Server) {
    this.loop = new Loop(() => this.poll(), server.topics, ['reviews']);
  }

  stop(): void {
    this.loop.stop();
  }

  private async poll(): Promise<void> {
    const { db, queue, session } = this.server;
    await queue.recover();
    this.slots = await queue.slots();
    for (const row of await reviewRows(db)
      .where('reviews.status', '=', 'pending')
      .orderBy('reviews.id')
      .execute()) {
      const isNew = !this.active.has(row.id) && (await tryLock(session, LOCKS.review, row.id));
      if (isNew) this.active.set(row.id, new AbortController());
      const cancel = this.active.get(row.id);
      if (row.cancellation !== null) cancel?.abort(row.cancellation);
      if (isNew && cancel) void this.attempt(row, cancel.signal);
    }
  }

  private async attempt(row: ReviewRow, cancelled: AbortSignal): Promise<void> {
    const { id } = row;
    const failures = this.failures.get(id) ?? 0;
    try {
      await this.runReview(row, cancelled).catch((error: unknown) => {
        if (failures + 1 < MAX_FAILURES) throw error;
        const ending = { error: `The platform could not finish the review: ${messageOf(error)}` };
        return saveFinishedReview(this.server, row, emptyReview(submissionOf(row), ending));
      });
      this.failures.delete(id);
    } catch (error) {
      this.failures.set(id, failures + 1);
      log(`Review ${id} failed, and will be retried: ${messageOf(error)}`);
    }
    await unlock(this.server.session, LOCKS.review, id).catch(() => undefined);
    this.active.delete(id);
  }

  private async runReview(row: ReviewRow, cancelled: AbortSignal): Promise<void> {
    const { server } = this;
    const prepared = (await loadPreparedReview(server, row.id)) ?? (await this.restart(row));
    if (!prepared) return;
    const earlier = await server.queue.results(row.id);
    const finished = await drive(
      prepared.plan,
      {
        timeoutMinutes: prepared.callerTimeoutMs && prepared.callerTimeoutMs / 60_000,
        // The review continues after the caller stops waiting. It still ends, because trials have
        // timeouts and their number is capped.
        outlastsBudget: true,
        capacity: new WorkersCapacity(() => this.slots),
        openRunner: (halted) => new QueueRunner(server, row.id, earlier, halted),
      },
      cancelled,
    );
    const { review, isComplete } = finished;
    const shown =
      cancelled.aborted && !isComplete ? asCancelled(review, String(cancelled.reason)) : review;
    await saveFinishedReview(server, row, shown, { prepared, finished });
  }

  /**
   * Restarts a review that another release began. Returns undefined if the review has just ended.
   */
  private async restart(row: ReviewRow): Promise<PreparedReview | undefined> {
    const { server } = this;
    const { db } = server;
    if (
      !(await db
        .selectFrom('assignments')
        .select('review_id')
        .where('review_id', '=', row.id)
        .executeTakeFirst())
    )
      return undefined;
    const { content: snapshot } = await db
      .selectFrom('snapshots')
      .select('content')
      .where('hash', '=', row.config_hash)
      .executeTakeFirstOrThrow();
    const agent = await agentOf(db, { orgId: row.org_id }, row.agent_id);
    const mirror = await mirrorOf(server, await connectedRepo(db, row.org_id, row.repo));
    const prepared = await prepareReview(server, mirror, {
      ...row,
      agent,
      snapshot,
      fresh: true,
      notes: [],
    });
    await db.transaction().execute((tx) => savePreparedReview(server, tx, row.id, prepared));
    return prepared;
  }
}

/**
 * A cancelled review is an error, unless it is already blocked. A passing skip would let anyone who
 * may cancel get any commit through.
 */
function asCancelled(review: Review, reason: string): Review {
  const unfinished = { incomplete: null, quota_deferred: false };
  return review.status === 'blocked'
    ? { ...review, ...unfinished, notes: [reason] }
    : { ...review, ...unfinished, status: 'error', error: reason, notes: [] };
}
