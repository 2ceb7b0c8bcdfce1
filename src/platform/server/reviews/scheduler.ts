import { type Assignment, loadAssignment, saveAssignment } from '../../shared/assignment.js';
import { LOCKS, tryLock, unlock } from '../../db/database.js';
import { log } from '../../db/log.js';
import { Loop } from '../../shared/loop.js';
import { Capacity } from '../../../review/run/capacity.js';
import { drive } from '../../../review/run/drive.js';
import { emptyReview } from '../../../schema/empty-review.js';
import type { Review } from '../../../schema/review.js';
import { messageOf } from '../../../text/errors.js';
import type { Server } from '../call.js';
import { conclude } from './save-finished.js';
import { agentOf, connectedRepo } from '../lookups.js';
import { prepare } from './prepare.js';
import { QueueRunner } from './queue-runner.js';
import { mirrorOf } from '../repos/repos.js';
import { type ReviewRow, reviewRows, submissionOf } from './rows.js';

/** After this many failures of ours in a row, a review ends as an error. */
const MOST_FAILURES = 5;

const LEAST_QUEUED = 16;
const MOST_QUEUED = 4096;

/** A little more than the workers can run, so that none waits and no review crowds the others out. */
class WorkersCapacity extends Capacity {
  constructor(private readonly slots: () => number) {
    super(MOST_QUEUED);
  }

  override get total(): number {
    return Math.max(LEAST_QUEUED, Math.ceil(1.25 * this.slots()));
  }
}

/** Drives every unfinished review that no other server does, whether or not anyone waits for it. */
export class ReviewScheduler {
  private readonly driven = new Map<number, AbortController>();
  private readonly failures = new Map<number, number>();
  private readonly loop: Loop;
  private slots = 0;

  constructor(private readonly server: Server) {
    this.loop = new Loop(() => this.survey(), server.topics, ['reviews']);
  }

  stop(): void {
    this.loop.stop();
  }

  private async survey(): Promise<void> {
    const { db, queue, session } = this.server;
    await queue.recover();
    this.slots = await queue.slots();
    for (const row of await reviewRows(db)
      .where('reviews.status', '=', 'pending')
      .orderBy('reviews.id')
      .execute()) {
      const isNew = !this.driven.has(row.id) && (await tryLock(session, LOCKS.review, row.id));
      if (isNew) this.driven.set(row.id, new AbortController());
      const cancel = this.driven.get(row.id);
      if (row.cancellation !== null) cancel?.abort(row.cancellation);
      if (isNew && cancel) void this.attempt(row, cancel.signal);
    }
  }

  private async attempt(row: ReviewRow, cancelled: AbortSignal): Promise<void> {
    const { id } = row;
    const failures = this.failures.get(id) ?? 0;
    try {
      await this.conduct(row, cancelled).catch((error: unknown) => {
        if (failures + 1 < MOST_FAILURES) throw error;
        const ending = { error: `The platform could not finish the review: ${messageOf(error)}` };
        return conclude(this.server, row, emptyReview(submissionOf(row), ending));
      });
      this.failures.delete(id);
    } catch (error) {
      this.failures.set(id, failures + 1);
      log(`Review ${id} is to be tried again: ${messageOf(error)}`);
    }
    await unlock(this.server.session, LOCKS.review, id).catch(() => undefined);
    this.driven.delete(id);
  }

  private async conduct(row: ReviewRow, cancelled: AbortSignal): Promise<void> {
    const { server } = this;
    const assignment = (await loadAssignment(server, row.id)) ?? (await this.beginAnew(row));
    if (!assignment) return;
    const earlier = await server.queue.results(row.id);
    const conclusion = await drive(
      assignment.plan,
      {
        timeoutMinutes: assignment.patienceMs && assignment.patienceMs / 60_000,
        // Each trial has its time-out, and their number has a cap.
        outlastsBudget: true,
        capacity: new WorkersCapacity(() => this.slots),
        openRunner: (halted) => new QueueRunner(server, row.id, earlier, halted),
      },
      cancelled,
    );
    const { review, isWhole } = conclusion;
    const shown =
      cancelled.aborted && !isWhole ? cutShort(review, String(cancelled.reason)) : review;
    await conclude(server, row, shown, { assignment, conclusion });
  }

  /** For a review that another release began. Gives nothing if it has just ended. */
  private async beginAnew(row: ReviewRow): Promise<Assignment | undefined> {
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
    const assignment = await prepare(server, mirror, {
      ...row,
      agent,
      snapshot,
      fresh: true,
      notes: [],
    });
    await db.transaction().execute((tx) => saveAssignment(server, tx, row.id, assignment));
    return assignment;
  }
}

/** An error, since a green skip would let whoever may cancel pass any commit. */
function cutShort(review: Review, reason: string): Review {
  const unfinished = { incomplete: null, quota_deferred: false };
  return review.status === 'blocked'
    ? { ...review, ...unfinished, notes: [reason] }
    : { ...review, ...unfinished, status: 'error', error: reason, notes: [] };
}
