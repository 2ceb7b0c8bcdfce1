import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { type Environment, missingVariables, passedVariables } from '../agent/environment.js';
import { checkOut } from '../git/checkout.js';
import type { Repository } from '../git/repository.js';
import { missingKey } from '../model/door.js';

import { Scratch } from '../process/scratch.js';
import { isPythonEntrypoint, sharesProcess } from '../schema/config.js';
import { digestOf } from '../schema/json.js';
import type { Consultation, Consulted } from '../schema/opinion.js';
import { PreflightError } from '../schema/preflight.js';
import type { ReviewRequest, Side } from '../schema/request.js';
import type { Review } from '../schema/review.js';
import type { TrialResult, TrialSpec } from '../schema/trial.js';
import { sideKey } from '../store/keys.js';
import { ResultStore } from '../store/result-store.js';
import { messageOf } from '../text/phrases.js';
import { TrialRunner } from '../trial/runner.js';
import type { Conclusion } from './assemble.js';
import { ReviewMemory } from './memory.js';
import { type Plan, planReview } from './plan.js';
import { reviewSteps } from './planner.js';
import { runPool } from './pool.js';
import { endsReview } from './rounds.js';

export interface RunOptions {
  repository: Repository;
  /** The folder that holds our bundles. */
  dist: string;
  env: Environment;
  /** Secrets that `env` no longer holds, but that repo code might find on disk. */
  secrets?: string[];
  tempDir?: string;
  /** Where results are stored, if not in the git directory. */
  cacheDir?: string;
  /** Reuse none of them. */
  fresh: boolean;
  timeoutMinutes: number;
  concurrency?: number;
  maxTrials?: number;
}

/** Reviews on this machine. */
export async function runReview(request: ReviewRequest, options: RunOptions): Promise<Review> {
  const missing =
    request.cases.length > 0
      ? (missingVariables(request.head.recipe, options.env) ??
        missingKey(request.head.harness.models, options.env) ??
        missingKey(request.proposed.harness.models, options.env))
      : undefined;
  if (missing !== undefined) throw new PreflightError('required_env_missing', missing);

  const memory = openMemory(request, options);
  const conclusion = await drive(
    planReview(request, randomUUID(), memory, options.maxTrials),
    request,
    options,
  );
  try {
    memory.remember(conclusion);
  } catch (error) {
    conclusion.review.notes.push(
      `The results could not be stored (${messageOf(error)}). Set DYSTOPIC_CACHE_DIR to a folder that can be written.`,
    );
  }
  return conclusion.review;
}

function openMemory(
  request: ReviewRequest,
  { repository, dist, env, cacheDir, fresh }: RunOptions,
): ReviewMemory {
  const store = new ResultStore(cacheDir ? resolve(cacheDir) : join(repository.gitDir, 'dystopic'));
  // Another release may grade otherwise.
  const grader = readFileSync(join(dist, 'grader.txt'), 'utf8');
  const identify = (side: Side) => {
    const { settings, secrets } = passedVariables(side.recipe, env);
    return { key: sideKey(side, [grader, settings]), secretsHint: digestOf(secrets).slice(0, 3) };
  };
  return new ReviewMemory(request, store, identify, fresh);
}

async function drive(plan: Plan, request: ReviewRequest, options: RunOptions): Promise<Conclusion> {
  const { repository, dist, env } = options;
  const started = performance.now();
  const budgetMs = options.timeoutMinutes * 60_000;
  const trials = new Map<string, TrialResult>();
  const opinions = new Map<string, Consulted>();
  const scratch = new Scratch(options.tempDir);
  const machine = {
    scratch,
    dist,
    env,
    checkOut: (commit: string) => checkOut(repository, commit, scratch),
  };
  const halt = new AbortController();
  setMaxListeners(0, halt.signal);
  const runner = new TrialRunner(request, machine, halt.signal, options.secrets);
  const deadline = setTimeout(() => halt.abort(), budgetMs);
  const results = { trials, opinions, modelTokens: runner.door.tokens, elapsedMs: 0 };
  const pacing = () => ({
    concurrency: options.concurrency ?? defaultConcurrency(request),
    // All the pauses of an outage come to about 30 s, or to a third of a short budget.
    backoffMs: Math.min(500, budgetMs / 200),
    standbyAfterMs: (budgetMs - results.elapsedMs) / 2,
  });

  const runTrials = (specs: TrialSpec[]) =>
    runPool(specs, {
      ...pacing(),
      run: (spec) => runner.run(spec),
      signal: halt.signal,
      onResult(result) {
        trials.set(result.spec.id, result);
        if (endsReview(result)) halt.abort();
      },
    });
  const consult = (consultations: Consultation[]) => {
    const broken = new AbortController();
    return runPool(
      consultations.map((each) => ({ ...each, side: 'head' as const })),
      {
        ...pacing(),
        run: (each) => runner.consult(each),
        signal: AbortSignal.any([halt.signal, broken.signal]),
        onResult(result) {
          opinions.set(result.spec.id, result);
          if (result.outcome === 'broken') broken.abort();
        },
      },
    );
  };

  try {
    const steps = reviewSteps(plan, results);
    for (;;) {
      results.elapsedMs = performance.now() - started;
      const step = steps.next();
      if (step.done) return step.value;
      await (Array.isArray(step.value) ? runTrials(step.value) : consult(step.value.consultations));
    }
  } finally {
    clearTimeout(deadline);
    halt.abort();
    scratch.close();
  }
}

/** Trials mostly wait on a model, so only a process per trial calls for restraint. A fork is a cheap one. */
function defaultConcurrency({ base, head, cases }: ReviewRequest): number {
  const isStateful = cases.some(({ scenario }) => scenario.isStateful);
  const perCore = ({ recipe }: Side) => {
    if (isPythonEntrypoint(recipe) && !recipe.isolate) return 8;
    return sharesProcess(recipe) && !isStateful ? Infinity : 4;
  };
  return Math.min(32, Math.min(perCore(head), perCore(base ?? head)) * availableParallelism());
}
