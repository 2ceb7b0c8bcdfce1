import type { Environment } from '../../agent/environment.js';
import { Loop } from '../shared/loop.js';
import type { Platform } from '../shared/open.js';
import type { Claim, TaskResult } from '../db/queue.js';
import type { SandboxView } from '../../process/sandbox.js';
import { memo } from '../../schema/memo.js';
import { messageOf } from '../../text/errors.js';
import { Masker } from '../../trial/masking/masker.js';
import { ReviewWorkspace } from './review-workspace.js';

export interface WorkerOptions {
  /** Trials at once. */
  slots: number;
  /** What the sandbox may see. If undefined, there is no sandbox. */
  view: SandboxView | undefined;
}

/** A job holds a trial of each side. */
const MAX_TASKS_PER_JOB = 2;

/** Takes trials from the queue, and runs them. */
export class Worker {
  private readonly workspaces = new Map<number, ReviewWorkspace>();
  private readonly finished: (Claim & { result: TaskResult })[] = [];
  private readonly loops: [trials: Loop, cleanup: Loop];
  private readonly running = new Set<string>();
  /** A call to `queue.take` failed, but its transaction may still have committed. */
  private mayHaveLostClaims = false;

  private constructor(
    private readonly platform: Platform,
    readonly id: number,
    private readonly options: WorkerOptions,
  ) {
    this.loops = [
      new Loop(() => this.sync(), platform.topics, ['queue']),
      new Loop(() => this.closeEnded(), platform.topics, ['reviews']),
    ];
  }

  static async start(platform: Platform, options: WorkerOptions): Promise<Worker> {
    return new Worker(
      platform,
      await platform.queue.registerWorker(platform.session, options.slots),
      options,
    );
  }

  /** Running trials go unreported, so the server requeues them. */
  stop(): void {
    for (const loop of this.loops) loop.stop();
  }

  private async sync(): Promise<void> {
    const { queue } = this.platform;
    const done = this.finished.length;
    if (done > 0) await queue.report(this.id, this.finished.slice());
    this.finished.splice(0, done);

    if (this.mayHaveLostClaims)
      await queue.releaseUnknownTasks(this.id, [
        ...this.running,
        ...this.finished.map(({ id }) => id),
      ]);
    this.mayHaveLostClaims = false;

    while (this.running.size < this.options.slots) {
      const room = Math.ceil((this.options.slots - this.running.size) / MAX_TASKS_PER_JOB);
      const claims = await queue.take(this.id, room).catch((error: unknown) => {
        this.mayHaveLostClaims = true;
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
      result = await memo(this.workspaces, reviewId, open).run(task);
    } catch (error) {
      // Mask the worker's own settings, such as the database URL: the organisation sees this error.
      const masker = new Masker({ env: process.env as Environment });
      const reason = masker.message(`A worker failed: ${messageOf(error)}`);
      result = { ending: { outcome: 'broken', reason } };
    }
    this.finished.push({ ...claim, result });
    this.running.delete(id);
    this.loops[0].wake();
  }

  private async closeEnded(): Promise<void> {
    const open = [...this.workspaces];
    if (open.length === 0) return;
    const rows = await this.platform.db.selectFrom('assignments').select('review_id').execute();
    for (const [reviewId, workspace] of open) {
      if (rows.some((row) => row.review_id === reviewId)) continue;
      this.workspaces.delete(reviewId);
      await workspace.close();
    }
  }
}
