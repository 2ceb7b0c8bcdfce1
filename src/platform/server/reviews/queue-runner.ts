import { Loop } from '../../shared/loop.js';
import type { Platform } from '../../shared/open.js';
import type { Task, TaskResult } from '../../db/queue.js';
import type { Runner } from '../../../review/run/drive.js';
import { memo } from '../../../schema/memo.js';
import { ROLES } from '../../../schema/config/model.js';
import type { ReviewerQuestion, ReviewerAnswer } from '../../../schema/opinion.js';
import { noModelTokens } from '../../../schema/review.js';
import { SIDES, type TrialOutcome, type TrialSpec } from '../../../schema/trial.js';

type Ending = TaskResult['ending'];

/**
 * Runs a review's trials on the workers, through the queue. Trials that finished before a server
 * restart return their stored results.
 */
export class QueueRunner implements Runner {
  readonly modelTokens = noModelTokens();
  readonly settingUp = [];
  private readonly endings = new Map<string, Ending>();
  private readonly unfinished = new Map<string, 'to send' | 'sent'>();
  private readonly waiting = new Map<string, (ending: Ending) => void>();
  private readonly unsent: Task[][] = [];
  private readonly twins = new Map<TrialSpec[], Map<TrialSpec, TrialSpec>>();
  private readonly loop: Loop;

  constructor(
    private readonly platform: Platform,
    private readonly reviewId: number,
    earlier: [string, TaskResult | null][],
    halted: AbortSignal,
  ) {
    for (const [key, result] of earlier)
      if (result) this.receive(key, result);
      else this.unfinished.set(key, 'sent');
    this.loop = new Loop(() => this.sync(), platform.topics, [`results:${reviewId}`]);
    halted.addEventListener('abort', () => this.loop.stop());
    if (halted.aborted) this.loop.stop();
  }

  /**
   * A trial is queued together with its twin on the other side, so that each worker runs the same
   * trials in the same order for base and head.
   */
  run(spec: TrialSpec, batch: TrialSpec[]): Promise<TrialOutcome> {
    return this.ask(
      spec,
      memo(this.twins, batch, () => twinsIn(batch)).get(spec),
    ) as Promise<TrialOutcome>;
  }

  consult(consultation: ReviewerQuestion): Promise<ReviewerAnswer> {
    return this.ask(consultation) as Promise<ReviewerAnswer>;
  }

  private ask(task: Task, twin?: Task): Promise<Ending> {
    const known = this.endings.get(task.id);
    if (known) return Promise.resolve(known);
    const isNew = ({ id }: Task) => !this.endings.has(id) && !this.unfinished.has(id);
    if (isNew(task)) {
      const group = twin && isNew(twin) ? [task, twin] : [task];
      for (const { id } of group) this.unfinished.set(id, 'to send');
      this.unsent.push(group);
      this.loop.wake();
    }
    return new Promise((resolve) => this.waiting.set(task.id, resolve));
  }

  private async sync(): Promise<void> {
    const { queue } = this.platform;
    const groups = this.unsent.slice();
    await queue.send(this.reviewId, groups);
    this.unsent.splice(0, groups.length);
    for (const { id } of groups.flat()) this.unfinished.set(id, 'sent');

    const sent = [...this.unfinished].flatMap(([key, state]) => (state === 'sent' ? key : []));
    if (sent.length === 0) return;
    for (const [key, result] of await queue.results(this.reviewId, sent))
      if (result) this.receive(key, result);
  }

  private receive(key: string, { ending, tokens }: TaskResult): void {
    for (const role of ROLES)
      for (const side of SIDES) this.modelTokens[role][side] += tokens?.[role][side] ?? 0;
    this.unfinished.delete(key);
    // A deferral (a rate limit, say) is temporary, so it is not cached and a retry runs again.
    if (ending.outcome !== 'deferred') this.endings.set(key, ending);
    this.waiting.get(key)?.(ending);
    this.waiting.delete(key);
  }
}

/** Pairs each trial with one of the same scenario on the other side, where there is one. */
function twinsIn(batch: TrialSpec[]): Map<TrialSpec, TrialSpec> {
  const twins = new Map<TrialSpec, TrialSpec>();
  const single = new Map<string, TrialSpec[]>();
  for (const spec of batch) {
    const others = memo(single, spec.scenario, () => []);
    const [first] = others;
    if (first && first.side !== spec.side)
      twins.set(spec, first).set(others.shift() as TrialSpec, spec);
    else others.push(spec);
  }
  return twins;
}
