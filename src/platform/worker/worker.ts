import type { Environment } from '../../agent/environment.js';
import { Loop } from '../shared/loop.js';
import type { Platform } from '../shared/open.js';
import type { Claim, TaskResult } from '../db/queue.js';
import type { View } from '../../process/sandbox.js';
import { memo } from '../../schema/memo.js';
import { messageOf } from '../../text/errors.js';
import { Masker } from '../../trial/masking/masker.js';
import { ReviewWorkspace } from './review-workspace.js';

export interface WorkerOptions {
  /** Trials at once. */
  slots: number;
  /** With none, there is no sandbox. */
  view: View | undefined;
}

/** A job holds a trial of each side. */
const MOST_IN_A_JOB = 2;

/** Takes trials from the queue, and runs them. */
export class Worker {
  private readonly workplaces = new Map<number, ReviewWorkspace>();
  private readonly finished: (Claim & { result: TaskResult })[] = [];
  private readonly loops: [trials: Loop, tidying: Loop];
  private readonly running = new Set<string>();
  /** A claim failed, and may have been made all the same. */
  private isUnsure = false;

  private constructor(
    private readonly platform: Platform,
    readonly id: number,
    private readonly options: WorkerOptions,
  ) {
    this.loops = [
      new Loop(() => this.exchange(), platform.topics, ['queue']),
      new Loop(() => this.closeEnded(), platform.topics, ['reviews']),
    ];
  }

  static async start(platform: Platform, options: WorkerOptions): Promise<Worker> {
    return new Worker(
      platform,
      await platform.queue.join(platform.session, options.slots),
      options,
    );
  }

  /** What it was running is reported by nobody, and so is handed out again. */
  stop(): void {
    for (const loop of this.loops) loop.stop();
  }

  private async exchange(): Promise<void> {
    const { queue } = this.platform;
    const done = this.finished.length;
    if (done > 0) await queue.report(this.id, this.finished.slice());
    this.finished.splice(0, done);

    if (this.isUnsure)
      await queue.disown(this.id, [...this.running, ...this.finished.map(({ id }) => id)]);
    this.isUnsure = false;

    while (this.running.size < this.options.slots) {
      const room = Math.ceil((this.options.slots - this.running.size) / MOST_IN_A_JOB);
      const claims = await queue.take(this.id, room).catch((error: unknown) => {
        this.isUnsure = true;
        throw error;
      });
      if (!claims) return;
      for (const claim of claims) void this.run(claim);
    }
  }

  private async run(claim: Claim): Promise<void> {
    const { id, reviewId, task } = claim;
    this.running.add(id);
    const open = () => new ReviewWorkspace(this.platform, reviewId, this.options.view);
    let result: TaskResult;
    try {
      result = await memo(this.workplaces, reviewId, open).run(task);
    } catch (error) {
      // The worker's own settings, such as the database's address, are not for an organisation to read.
      const masker = new Masker({ env: process.env as Environment });
      const reason = masker.message(`A worker failed: ${messageOf(error)}`);
      result = { ending: { outcome: 'broken', reason } };
    }
    this.finished.push({ ...claim, result });
    this.running.delete(id);
    this.loops[0].wake();
  }

  private async closeEnded(): Promise<void> {
    const open = [...this.workplaces];
    if (open.length === 0) return;
    const rows = await this.platform.db.selectFrom('assignments').select('review_id').execute();
    for (const [reviewId, workplace] of open) {
      if (rows.some((row) => row.review_id === reviewId)) continue;
      this.workplaces.delete(reviewId);
      await workplace.close();
    }
  }
}
