import type { Task, TaskResult } from '../../db/queue.js';
import { incompleteByOutage } from '../../../review/verdict/incomplete.js';
import { headUsedTheTime } from '../../../review/verdict/stall.js';
import type { TrialResult } from '../../../schema/trial.js';
import type { Server } from '../call.js';

export const NO_WORKER =
  'No worker is running, so the platform checks nothing. Start "dystopic worker", with the same release as the server.';

/**
 * Returns why an unfinished review is late, if the cause is an outage or a head that hangs. The
 * client then reports an error, not a passing skip.
 */
export async function whyLate({ db, queue }: Server, reviewId: number): Promise<string | null> {
  if ((await queue.slots()) === 0) return NO_WORKER;
  const rows = await db
    .selectFrom('tasks')
    .select([
      'task',
      'result',
      'taken_at',
      (it) => it.fn.coalesce('ended_at', it.fn<string>('now')).as('until'),
    ])
    .where('review_id', '=', reviewId)
    .where('worker_id', 'is not', null)
    .orderBy('taken_at')
    .execute();
  const results = rows.flatMap(({ task, result, taken_at: since, until }) => {
    const spec = JSON.parse(task) as Task;
    if ('shownTraces' in spec) return [];
    const ending =
      result === null ? { outcome: 'unfinished' } : (JSON.parse(result) as TaskResult).ending;
    const endedMs = Date.parse(until);
    return {
      ...ending,
      spec,
      endedMs,
      elapsedMs: endedMs - Date.parse(since ?? until),
    } as TrialResult;
  });
  const elapsedMs = Date.now() - Date.parse(rows[0]?.taken_at ?? '');
  const latest = results.findLast(
    ({ outcome, spec }) => outcome !== 'unfinished' && spec.side === 'head',
  );
  if (latest?.outcome === 'deferred' && latest.cause !== 'busy')
    return incompleteByOutage(latest, 'the review unfinished').message;
  const isBusy = results.some(
    ({ outcome, spec }) => outcome === 'deferred' && spec.side === 'base',
  );
  return !isBusy && headUsedTheTime(results, elapsedMs)
    ? 'Head used up the time budget while base finished its trials. Find what makes head slow or hang, or raise timeout-minutes.'
    : null;
}
