import { randomUUID } from 'node:crypto';
import type { RemoteCache } from '../review/run/drive.js';
import { digestOf } from '../schema/json/digest.js';
import { RESULTS_FORMAT } from '../store/result-store.js';
import { messageOf } from '../text/errors.js';
import type { Job } from './job.js';
import type { Storage } from './storage.js';

/**
 * Carries stored results between jobs, an entry for each side's content. Entries cannot be changed,
 * so each has a key of its own, and a prefix finds the newest. `warn` takes what the user can mend.
 */
export function actionsCache(
  { inputs, event }: Job,
  storage: Storage,
  warn: (problem: string) => void,
): RemoteCache {
  // A lookup finds one entry, and prefers a pull request's own, which may hold less than the branch's.
  const own = event.base ? 'pull' : 'branch';
  const entry = (scope: string, key: string, folder: string) => {
    const name = `${key}-${scope}`;
    const side = `dystopic-${RESULTS_FORMAT}-${name}-`;
    // Jobs that run other suites at once each save only their own, so a suite looks for its own first.
    return { name, folder, keys: [`${side}${digestOf(inputs.suite).slice(0, 8)}-`, side] as const };
  };
  // What a merge queue's ref saves, no other run can read.
  const canSave =
    !event.inMergeQueue && !['read', 'none'].includes(process.env.ACTIONS_CACHE_MODE ?? '');
  // Both sides fail for one cause, though in other words.
  let hasWarned = false;
  return {
    async restore(key, folder) {
      const scopes = own === 'pull' && !event.inMergeQueue ? [own, 'branch'] : ['branch'];
      await Promise.all(
        scopes.map((scope) => storage.call('restore', entry(scope, key, folder))),
      ).catch((error: unknown) =>
        warn(`Could not read stored results from the cache: ${messageOf(error)}`),
      );
    },

    async save(key, folder) {
      if (!canSave) return;
      const { name, keys } = entry(own, key, folder);
      const problem = await storage
        .call('save', { folder, name, keys: [keys[0] + randomUUID()] })
        .then(
          (isSaved) => (isSaved ? undefined : (storage.lastComplaint ?? 'it was refused.')),
          messageOf,
        );
      if (problem === undefined || hasWarned) return;
      hasWarned = true;
      warn(`Could not save results to the cache, so later reviews will run them again: ${problem}`);
    },
  };
}
