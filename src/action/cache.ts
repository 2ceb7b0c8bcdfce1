import { randomUUID } from 'node:crypto';
import type { RemoteCache } from '../review/run/drive.js';
import { digestOf } from '../schema/json/digest.js';
import { RESULTS_FORMAT } from '../store/result-store.js';
import { messageOf } from '../text/errors.js';
import type { Job } from './job.js';
import type { Storage } from './storage.js';

/**
 * Shares stored results between jobs through the Actions cache, with one entry per version of the
 * agent. Cache entries are immutable, so each save uses a new key, and a restore finds the newest
 * by prefix. Cache failures are passed to `warn` and never fail the review.
 */
export function actionsCache(
  { inputs, event }: Job,
  storage: Storage,
  warn: (problem: string) => void,
): RemoteCache {
  // A lookup returns one entry and prefers the pull request's, which may hold fewer results than
  // the base branch's. So the two use separate keys, and both are restored.
  const ownScope = event.base ? 'pull' : 'branch';
  const entry = (scope: string, key: string, folder: string) => {
    const name = `${key}-${scope}`;
    const side = `dystopic-${RESULTS_FORMAT}-${name}-`;
    // Concurrent jobs each save only their own suite's results, so try this suite's entry first.
    return { name, folder, keys: [`${side}${digestOf(inputs.suite).slice(0, 8)}-`, side] as const };
  };
  // No other run can read a cache entry saved from a merge queue's ref.
  const canSave =
    !event.inMergeQueue && !['read', 'none'].includes(process.env.ACTIONS_CACHE_MODE ?? '');
  // Saving base and head usually fails for the same reason, so warn only once.
  let hasWarned = false;
  return {
    async restore(key, folder) {
      const scopes = ownScope === 'pull' && !event.inMergeQueue ? [ownScope, 'branch'] : ['branch'];
      await Promise.all(
        scopes.map((scope) => storage.call('restore', entry(scope, key, folder))),
      ).catch((error: unknown) =>
        warn(`Could not read stored results from the cache: ${messageOf(error)}`),
      );
    },

    async save(key, folder) {
      if (!canSave) return;
      const { name, keys } = entry(ownScope, key, folder);
      const problem = await storage
        .call('save', { folder, name, keys: [keys[0] + randomUUID()] })
        .then(
          (isSaved) => (isSaved ? undefined : (storage.lastLoggedError ?? 'it was refused.')),
          messageOf,
        );
      if (problem === undefined || hasWarned) return;
      hasWarned = true;
      warn(
        `Could not save results to the cache, so later reviews will repeat these trials: ${problem}`,
      );
    },
  };
}
