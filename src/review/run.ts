import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { type Environment, missingVariables } from '../agent/environment.js';
import { checkOut } from '../git/checkout.js';
import type { Repository } from '../git/repository.js';
import { Scratch } from '../process/scratch.js';
import { PreflightError } from '../schema/preflight.js';
import type { ReviewRequest } from '../schema/request.js';
import type { Review } from '../schema/review.js';
import type { TrialResult } from '../schema/trial.js';
import { TrialRunner } from '../trial/runner.js';
import { planReview } from './plan.js';
import { endsReview, next } from './planner.js';
import { runPool } from './pool.js';

export interface RunOptions {
  repository: Repository;
  /** The folder that holds our bundles. */
  dist: string;
  env: Environment;
  /** Secrets that `env` no longer holds, but that repo code might find on disk. */
  secrets?: string[];
  tempDir?: string;
  timeoutMinutes: number;
  concurrency?: number;
  maxTrials?: number;
}

/** Drives the planner on this machine. */
export async function runReview(request: ReviewRequest, options: RunOptions): Promise<Review> {
  const { repository, dist, env } = options;
  const missing = missingVariables(request.head.recipe, env);
  if (missing !== undefined) throw new PreflightError('required_env_missing', missing);

  const started = performance.now();
  const budgetMs = options.timeoutMinutes * 60_000;
  const plan = planReview(request, randomUUID(), options.maxTrials);
  const trials = new Map<string, TrialResult>();
  const scratch = new Scratch(options.tempDir);
  const runner = new TrialRunner(
    request,
    {
      scratch,
      dist,
      env,
      checkOut: (commit) => checkOut(repository, commit, scratch),
    },
    options.secrets,
  );
  const halt = new AbortController();
  const deadline = setTimeout(() => halt.abort(), budgetMs);
  try {
    for (;;) {
      const step = next(plan, { trials, elapsedMs: performance.now() - started });
      if ('review' in step) return step.review;
      await runPool(step.run, {
        run: (spec) => runner.run(spec),
        concurrency: options.concurrency ?? defaultConcurrency(request),
        // All the pauses of an outage come to about 30 s, or to a third of a short budget.
        backoffMs: Math.min(500, budgetMs / 200),
        signal: halt.signal,
        onResult(result) {
          trials.set(result.spec.id, result);
          if (endsReview(result)) halt.abort();
        },
      });
    }
  } finally {
    clearTimeout(deadline);
    scratch.close();
  }
}

/** Trials mostly wait on a model, so only a process per trial calls for restraint. */
function defaultConcurrency({ base, head }: ReviewRequest): number {
  const processPerTrial = [base, head].some(
    (side) => side && (side.recipe.isolate || side.recipe.run_command !== undefined),
  );
  return processPerTrial ? Math.min(32, 4 * availableParallelism()) : 32;
}
