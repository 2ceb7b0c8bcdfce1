import { sql } from 'kysely';
import { fromKysely, PgBoss } from 'pg-boss';
import { readJson } from '../../schema/json/integers.js';
import { memo } from '../../schema/memo.js';
import type { ReviewerQuestion, ReviewerAnswer } from '../../schema/opinion.js';
import { PreflightError } from '../../schema/preflight.js';
import type { ModelTokens } from '../../schema/review.js';
import type { TrialOutcome, TrialSpec } from '../../schema/trial.js';
import { announce, type Database, inBatches, LOCKS } from './database.js';
import { log } from './log.js';
import type { Db } from './tables.js';

/** A trial, or a question for the reviewer model. */
export type Task = TrialSpec | ReviewerQuestion;

export interface TaskResult {
  ending: TrialOutcome | ReviewerAnswer;
  /** Model tokens that the worker has spent on the review since its previous result. */
  tokens?: ModelTokens;
}

/** A task that a worker has taken. */
export interface Claim {
  id: string;
  reviewId: number;
  task: Task;
}

/** Tasks that go to one worker. The job with the highest priority is the oldest. */
interface Job {
  tasks: string[];
  priority: number;
}

/**
 * How often a task may lose its worker. Without a limit, a task that crashes workers would be
 * retried forever.
 */
const MAX_WORKER_DEATHS = 25;

/** An id that no living worker has. */
const NO_WORKER = 0;

const LIVE_WORKERS = sql<number>`(
  select objid::int from pg_locks where locktype = 'advisory' and classid = ${sql.lit(LOCKS.worker)}
  and database = (select oid from pg_database where datname = current_database()))`;

/**
 * The task queue. pg-boss dispatches the jobs, and the `tasks` table records which worker has each
 * task. A worker counts as alive while it holds its advisory lock, so a trial may take any time and
 * is still requeued within a second of a crash.
 */
export class Queue {
  private constructor(
    private readonly db: Db,
    private readonly boss: PgBoss,
    /** The queue's name, so that no worker is given another release's tasks. */
    private readonly release: string,
  ) {}

  static async open(
    { db, executeSql }: Database,
    release: string,
    migrate: boolean,
  ): Promise<Queue> {
    const boss = new PgBoss({
      db: { executeSql },
      schema: 'job_queue',
      migrate,
      // A job is deleted as it is taken, which leaves nothing to supervise.
      supervise: false,
      schedule: false,
      registerInstance: false,
      openTelemetry: { enabled: false },
    });
    boss.on('error', (error) => log(`The job queue failed, and will retry: ${error.message}`));
    await boss.start();
    if (migrate) await boss.createQueue(release);
    else if (!(await boss.getQueue(release)))
      throw new PreflightError(
        'database_failed',
        'No server of this release has used the database. Upgrade the server and the workers together, the server first.',
      );
    return new Queue(db, boss, release);
  }

  /** Ends pg-boss's timers, which would keep the process alive. */
  close(): Promise<void> {
    return this.boss.stop({ graceful: false });
  }

  /** Registers a worker for as long as `session` stays connected, and returns its id. */
  async registerWorker(session: Db, slots: number): Promise<number> {
    const { id } = await session
      .insertInto('workers')
      .values({ slots, release: this.release })
      .returning(['id', sql`pg_advisory_lock(${sql.lit(LOCKS.worker)}, id)`.as('lock')])
      .executeTakeFirstOrThrow();
    return id;
  }

  /** How many tasks the living workers can run at once. */
  async slots(db = this.db): Promise<number> {
    const workers = await db
      .selectFrom('workers')
      .select('slots')
      .where('release', '=', this.release)
      .where('id', 'in', LIVE_WORKERS)
      .execute();
    return workers.reduce((total, { slots }) => total + slots, 0);
  }

  /** Each group goes to one worker. A task that was sent before is run again. */
  async send(reviewId: number, groups: Task[][]): Promise<void> {
    for (const batch of inBatches(groups))
      await this.db.transaction().execute(async (tx) => {
        const rows = batch.flatMap((group) =>
          group.map((task) => ({
            review_id: reviewId,
            key: task.id,
            pair: group[0]?.id ?? '',
            task: JSON.stringify(task),
          })),
        );
        const sent = await tx
          .insertInto('tasks')
          .values(rows)
          .onConflict((conflict) =>
            conflict.columns(['review_id', 'key']).doUpdateSet((it) => ({
              pair: it.ref('excluded.pair'),
              worker_id: null,
              result: null,
            })),
          )
          .returning(['id', 'review_id', 'pair'])
          .execute();
        await this.enqueue(tx, sent);
      });
  }

  /**
   * Claims tasks for a worker. Returns undefined if the queue is empty, and an empty list if the
   * jobs belonged to reviews that have ended.
   */
  take(workerId: number, maxJobs: number): Promise<Claim[] | undefined> {
    return this.db.transaction().execute(async (tx) => {
      const options = { db: fromKysely(tx), batchSize: maxJobs, ignoreStartAfter: true };
      const jobs = await this.boss.fetch<Job>(this.release, options);
      if (jobs.length === 0) return undefined;
      await this.boss.deleteJob(
        this.release,
        jobs.map(({ id }) => id),
        { db: fromKysely(tx) },
      );
      const ids = jobs
        .map(({ data }) => data)
        .sort((one, other) => other.priority - one.priority)
        .flatMap(({ tasks }) => tasks);
      const rows = await tx
        .updateTable('tasks')
        .set({ worker_id: workerId, taken_at: sql`now()`, ended_at: null })
        .where('id', 'in', ids)
        .where('worker_id', 'is', null)
        .returning(['id', 'review_id', 'task'])
        .execute();
      return rows
        .sort((one, other) => ids.indexOf(one.id) - ids.indexOf(other.id))
        .map(({ id, review_id: reviewId, task }) => ({
          id,
          reviewId,
          task: readJson(task) as Task,
        }));
    });
  }

  /** Stores results. Only the first result from the worker that holds a task counts. */
  async report(workerId: number, finished: (Claim & { result: TaskResult })[]): Promise<void> {
    const [ids, results] = [
      finished.map(({ id }) => id),
      finished.map(({ result }) => JSON.stringify(result)),
    ];
    await sql`
      update tasks set result = done.result, ended_at = now()
      from unnest(${ids}::uuid[], ${results}::text[]) as done (id, result)
      where tasks.id = done.id and worker_id = ${workerId} and tasks.result is null`.execute(
      this.db,
    );
    for (const reviewId of new Set(finished.map((claim) => claim.reviewId)))
      await announce(this.db, `results:${reviewId}`);
  }

  /**
   * Returns a review's tasks with their results (null if unfinished). With `keys`, returns only the
   * finished tasks among those keys.
   */
  async results(reviewId: number, keys?: string[]): Promise<[string, TaskResult | null][]> {
    let query = this.db
      .selectFrom('tasks')
      .select(['key', 'result'])
      .where('review_id', '=', reviewId);
    if (keys)
      query = query
        .where('key', '=', sql<string>`any(${keys}::text[])`)
        .where('result', 'is not', null);
    const rows = await query.execute();
    return rows.map(({ key, result }) => [key, readJson(result ?? 'null') as TaskResult | null]);
  }

  /** Releases tasks that the database assigns to a worker but that the worker never received. */
  async releaseUnknownTasks(workerId: number, known: string[]): Promise<void> {
    await this.db
      .updateTable('tasks')
      .set({ worker_id: NO_WORKER })
      .where('worker_id', '=', workerId)
      .where('result', 'is', null)
      .where('id', '<>', sql<string>`all(${known}::uuid[])`)
      .execute();
  }

  /**
   * Requeues the tasks of dead workers. Another release's tasks are skipped, because the scheduler
   * restarts those reviews.
   */
  recover(): Promise<void> {
    return this.db.transaction().execute(async (tx) => {
      await tx.deleteFrom('workers').where('id', 'not in', LIVE_WORKERS).execute();
      const lost = await tx
        .updateTable('tasks')
        .set((it) => ({ worker_id: null, losses: it('losses', '+', 1) }))
        .where('result', 'is', null)
        .where('worker_id', 'is not', null)
        .where('worker_id', 'not in', LIVE_WORKERS)
        .where(
          'review_id',
          'in',
          tx.selectFrom('assignments').select('review_id').where('release', '=', this.release),
        )
        .returning(['id', 'review_id', 'pair', 'losses'])
        .execute();
      const reason = `A trial's worker died ${MAX_WORKER_DEATHS} times. Look at the workers' logs and memory.`;
      const result = JSON.stringify({ ending: { outcome: 'broken', reason } } satisfies TaskResult);
      for (const { id } of lost.filter(({ losses }) => losses >= MAX_WORKER_DEATHS))
        await tx.updateTable('tasks').set({ result }).where('id', '=', id).execute();
      await this.enqueue(
        tx,
        lost.filter(({ losses }) => losses < MAX_WORKER_DEATHS),
      );
    });
  }

  private async enqueue(
    tx: Db,
    tasks: { id: string; review_id: number; pair: string }[],
  ): Promise<void> {
    if (tasks.length === 0) return;
    const jobs = new Map<string, string[]>();
    for (const { id, review_id: reviewId, pair } of tasks)
      memo(jobs, `${reviewId}/${pair}`, () => []).push(id);
    // pg-boss fetches jobs of the same age in any order, so priorities keep the suite's order.
    const { rows } = await sql<Pick<Job, 'priority'>>`
      select nextval('job_priorities') as priority from generate_series(1, ${jobs.size}::int)`.execute(
      tx,
    );
    const groups = [...jobs.values()];
    await this.boss.insert(
      this.release,
      rows.map(({ priority }, index) => ({ priority, data: { tasks: groups[index], priority } })),
      { db: fromKysely(tx) },
    );
    await announce(tx, 'queue');
  }
}
