// The driver: runs the work that the planner asks for, within the time budget.
import { setMaxListeners } from 'node:events';
import type { Environment } from '../../agent/environment.js';
import type { EarlyStart } from '../../agent/prestarted.js';
import type { Machine } from '../../agent/start.js';
import { Checkout } from '../../git/checkout.js';
import type { Repository } from '../../git/repository.js';
import { Scratch } from '../../process/scratch.js';
import type { Source } from '../../schema/harness.js';
import { LIMITS } from '../../schema/limits.js';
import type { ReviewerQuestion, ReviewerAnswer } from '../../schema/opinion.js';
import type { ModelTokens } from '../../schema/review.js';
import { IDLE_MINUTES, TimeBudget } from '../../schema/time-budget.js';
import type { SideName, TrialOutcome, TrialResult, TrialSpec } from '../../schema/trial.js';
import type { FinishedReview } from '../verdict/assemble.js';
import type { Capacity } from './capacity.js';
import { ScreenCutoff } from './cutoff.js';
import { decidingSeverity, type Plan } from '../plan/plan.js';
import { reviewSteps } from '../plan/planner.js';
import { runPool } from './pool.js';
import { type Progress, watch, type Watcher } from './progress.js';
import { endsReview } from '../plan/requests.js';

/** Shares a folder of stored results between machines. Neither method throws. */
export interface RemoteCache {
  restore(key: string, folder: string): Promise<void>;
  save(key: string, folder: string): Promise<void>;
}

export interface RunOptions {
  repository: Repository;
  /** The folder that holds our bundles. */
  dist: string;
  env: Environment;
  /** Secrets that `env` no longer holds, but that repo code might find on disk. */
  secrets?: string[];
  /** Reuse no stored result. */
  fresh: boolean;
  /** A hard limit. Without one, the review goes on while trials keep finishing. */
  timeoutMinutes?: number;
  concurrency?: number;
  maxTrials?: number;
  watcher?: Watcher;
  early?: EarlyStart;
  remoteCache?: RemoteCache;
}

/** Whatever runs a review's trials: this machine, or the platform's workers. */
export interface Runner {
  /** `batch` is all the trials that were requested together with `spec`. */
  run(spec: TrialSpec, batch: TrialSpec[]): Promise<TrialOutcome>;
  consult(consultation: ReviewerQuestion): Promise<ReviewerAnswer>;
  readonly modelTokens: ModelTokens;
  readonly settingUp: SideName[];
}

export interface DriveOptions extends Pick<RunOptions, 'timeoutMinutes' | 'watcher'> {
  capacity: Capacity;
  /**
   * The time budget is only how long the caller waits. It paces the review, but does not end it.
   */
  outlastsBudget?: boolean;
  /**
   * Called once there is a verdict. If it returns a new plan, the review continues and keeps its
   * trials.
   */
  replan?(): Plan | undefined;
  /** Aborting `halted` stops everything that the runner is doing. */
  openRunner(halted: AbortSignal): Runner;
}

/** The caller has to close the machine's `scratch`. */
export function openMachine(
  { repository, dist, env }: Pick<RunOptions, 'repository' | 'dist' | 'env'>,
  scratch = new Scratch(),
): Machine {
  const checkOut = (commit: string) => Checkout.make(repository, commit, scratch);
  const fetchCode = async ({ commit }: Source) => (await checkOut(commit)).folder;
  return { scratch, dist, env, checkOut, fetchCode };
}

/** Runs what the planner asks for, until it has a review. */
export async function drive(
  plan: Plan,
  options: DriveOptions,
  cancelled: AbortSignal,
): Promise<FinishedReview> {
  const started = performance.now();
  const { capacity, outlastsBudget = false } = options;
  const budget = new TimeBudget(options.timeoutMinutes);
  const trials = new Map<string, TrialResult>();
  const opinions = new Map<string, ReviewerAnswer>();
  const halt = new AbortController();
  setMaxListeners(0, halt.signal);
  cancelled.addEventListener('abort', () => halt.abort());
  if (cancelled.aborted) halt.abort();
  const runner = options.openRunner(halt.signal);
  const stopClock = outlastsBudget ? undefined : budget.onEnd(() => halt.abort());
  const results = { trials, opinions, modelTokens: runner.modelTokens, elapsedMs: 0, cancelled };
  const pacing = pacingBy(budget, options);

  let cutoff = new ScreenCutoff(plan, budget, capacity);
  let round = newRound('screen', 0);
  const stopWatching = watch(options.watcher, () => ({
    ...round,
    settingUp: runner.settingUp,
    elapsedMs: performance.now() - started,
  }));

  const runTrials = (specs: TrialSpec[]) => {
    const needed = specs.filter(({ phase }) => phase !== 'standby');
    round = newRound(needed[0]?.phase ?? 'screen', needed.length);
    const postpone = cutoff.beginRound(needed.some(({ postponable }) => postponable));
    return runPool(specs, {
      ...pacing(),
      postpone,
      run: (spec) => runner.run(spec, needed),
      signal: halt.signal,
      onResult(result) {
        trials.set(result.spec.id, result);
        if (result.spec.phase !== 'standby') round.done++;
        if (result.outcome === 'fail' && result.spec.side === 'head') round.failedOnHead++;
        if ('trace' in result) budget.trialFinished();
        cutoff.see(result);
        if (endsReview(result)) halt.abort();
      },
    }).finally(() => cutoff.endRound());
  };
  const consult = (consultations: ReviewerQuestion[]) => {
    round = newRound('reviewer', consultations.length);
    const broken = new AbortController();
    return runPool(
      consultations.map((each) => ({
        ...each,
        side: 'head' as const,
        waits: decidingSeverity(plan) !== undefined,
      })),
      {
        ...pacing(),
        run: (each) => runner.consult(each),
        signal: AbortSignal.any([halt.signal, broken.signal]),
        onResult(result) {
          opinions.set(result.spec.id, result);
          round.done++;
          if ('opinion' in result) budget.trialFinished();
          if (result.outcome === 'broken') broken.abort();
        },
      },
    );
  };

  try {
    let steps = reviewSteps(plan, results);
    for (;;) {
      results.elapsedMs = performance.now() - started;
      const step = steps.next();
      if (!step.done) {
        await (Array.isArray(step.value)
          ? runTrials(step.value)
          : consult(step.value.consultations));
        continue;
      }
      const next = options.replan?.();
      if (!next) return step.value;
      cutoff = new ScreenCutoff((plan = next), budget, capacity);
      steps = reviewSteps(plan, results);
    }
  } finally {
    stopWatching();
    stopClock?.();
    halt.abort();
  }
}

/**
 * The pool's timing for a round: when to back off, when to give up, and when to start standby
 * trials.
 */
function pacingBy(budget: TimeBudget, { capacity, timeoutMinutes, outlastsBudget }: DriveOptions) {
  const idleMs = IDLE_MINUTES * 60_000;
  // The first few pauses of an outage come to about 30 s, or to a third of a short budget.
  const backoffMs = Math.min(500, budget.leftMs / 200);
  const isPastBudget = () => outlastsBudget && budget.leftMs <= 0;
  return () => ({
    capacity,
    backoffMs,
    hasTimeFor: (pauseMs: number, waitedMs: number) =>
      pauseMs < (isPastBudget() ? idleMs - waitedMs : budget.leftMs),
    standbyAfterMs: isPastBudget() ? LIMITS.timerMs : Math.max(0, budget.mostLeftMs / 2),
    standbyIdleMs: timeoutMinutes === undefined ? idleMs / 2 : LIMITS.timerMs,
  });
}

function newRound(phase: Progress['phase'], total: number) {
  return { phase, total, done: 0, failedOnHead: 0 };
}
