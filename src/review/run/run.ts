import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Environment, passedVariables } from '../../agent/environment.js';
import { type ReadWatch, recordsReads } from '../../git/read-watch.js';
import { cancellable } from '../../process/lifecycle.js';
import { digestOf } from '../../schema/json/digest.js';
import { memo } from '../../schema/memo.js';
import { PreflightError } from '../../schema/preflight.js';
import type { ReviewRequest, Side } from '../../schema/request.js';
import { type Review, withNotes } from '../../schema/review.js';
import { sideKey } from '../../store/keys.js';
import { storeFolder } from '../../store/location.js';
import { ResultStore } from '../../store/result-store.js';
import { messageOf } from '../../text/errors.js';
import { missingVariableMessage } from '../../trial/needs.js';
import { TrialRunner } from '../../trial/runner.js';
import { capacityFor } from './capacity.js';
import { drive, type DriveOptions, openMachine, type RunOptions } from './drive.js';
import { type Forecast, forecast } from '../plan/forecast.js';
import { type Identity, StoredResults, storedSides } from './stored-results.js';
import { planReview } from '../plan/plan.js';

/** Runs a review on this machine, reusing and updating the stored results. */
export async function runReview(request: ReviewRequest, options: RunOptions): Promise<Review> {
  const missing = missingSecrets(request, options.env);
  if (missing !== undefined) throw new PreflightError('required_env_missing', missing);

  const { remoteCache } = options;
  const store = new ResultStore(storeFolder(options.repository));
  const identify = sideIdentifier(options);
  // Restore even for a fresh review, since the folder that it saves replaces the remote one.
  const keys = new Set(storedSides(request).map((side) => identify(side).key));
  await Promise.all([...keys].map(async (key) => remoteCache?.restore(key, store.folderOf(key))));
  const storedResults = new StoredResults(request, store, identify, options.fresh);
  const reviewId = randomUUID();
  const makePlan = () => planReview(request, reviewId, storedResults, options.maxTrials);

  return cancellable(async (cancelled) => {
    const machine = {
      ...openMachine(options, options.early?.scratch),
      prestarted: options.early?.prestarted,
      watches: [] as ReadWatch[],
    };
    if (!recordsReads(machine.scratch.newPath())) storedResults.learn('all');
    const driveOptions: DriveOptions = {
      ...options,
      replan() {
        const wereEqual = storedResults.equalSides;
        storedResults.learn(machine.watches.flatMap(({ paths }) => paths));
        return wereEqual === storedResults.equalSides ? undefined : makePlan();
      },
      capacity: capacityFor(request, options.concurrency),
      openRunner: (halted) => new TrialRunner(request, machine, halted, options.secrets),
    };
    const finished = await drive(makePlan(), driveOptions, cancelled).finally(
      machine.scratch.closeInBackground,
    );
    let { review } = finished;
    try {
      storedResults.remember(finished);
    } catch (error) {
      review = withNotes(
        review,
        `The results could not be stored (${messageOf(error)}). Set DYSTOPIC_CACHE_DIR to a folder that can be written.`,
      );
    }
    await Promise.all(
      [...store.updated].map(async (key) => remoteCache?.save(key, store.folderOf(key))),
    );
    return review;
  });
}

/** Says what `runReview` would do, and runs nothing. */
export function forecastReview(request: ReviewRequest, options: RunOptions): Forecast {
  const store = new ResultStore(storeFolder(options.repository));
  const storedResults = new StoredResults(request, store, sideIdentifier(options), options.fresh);
  const plan = forecast(planReview(request, '', storedResults, options.maxTrials), request);
  const missing = missingSecrets(request, options.env);
  if (missing !== undefined) plan.notes.push(`The review would not start: ${missing}`);
  return plan;
}

export function missingSecrets(
  { cases, head, proposed }: ReviewRequest,
  env: Environment,
): string | undefined {
  if (cases.length === 0) return undefined;
  return missingVariableMessage(head, env) ?? missingVariableMessage(proposed, env);
}

/**
 * A hash of the code that runs and grades trials, so that results from another release are not
 * reused.
 */
export function engineHashOf(dist: string): string {
  return readFileSync(join(dist, 'engine-hash.txt'), 'utf8');
}

/** Returns a function that gives the key under which a side's results are stored. */
export function sideIdentifier({
  dist,
  env,
}: Pick<RunOptions, 'dist' | 'env'>): (side: Side) => Identity {
  const grader = engineHashOf(dist);
  const known = new Map<Side, Identity>();
  return (side) =>
    memo(known, side, () => {
      const { settings, secrets } = passedVariables(side.recipe, env);
      return { key: sideKey(side, [grader, settings]), secretsHint: digestOf(secrets).slice(0, 3) };
    });
}
