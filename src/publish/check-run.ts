import type { Review } from '../schema/review.js';
import { clip } from '../text/phrases.js';
import { type GitHub, withRetries } from './github.js';

/** GitHub's limit on a check run's summary, in bytes. */
export const CHECK_SUMMARY_LIMIT = 65_535;

export interface CheckRun {
  name: string;
  headSha: string;
  conclusion: 'success' | 'neutral' | 'failure';
  title: string;
  summary: string;
  /**
   * Distinguishes check runs with the same name on one commit, such as those of two pull requests.
   */
  externalId: string;
}

/**
 * Gives each config and suite its own check name. GitHub shows only the newest check with a given
 * name, so a shared name would let one review's pass hide another's block.
 */
export function checkNameFor(qualifiers: string[]): string {
  return qualifiers.length > 0 ? `Dystopic (${clip(qualifiers.join(', '), 200)})` : 'Dystopic';
}

/** Decides whether an incomplete review fails the check. `onIncomplete` is the Action's input. */
export interface IncompletePolicy {
  inMergeQueue: boolean;
  onIncomplete?: 'auto' | 'skip' | 'fail';
}

/** The check run's conclusion for a review. Shared by the Action and the GitHub App. */
export function conclusionOf(
  review: Review,
  { inMergeQueue, onIncomplete = 'auto' }: IncompletePolicy,
): CheckRun['conclusion'] {
  if (review.status !== 'neutral') return review.status === 'pass' ? 'success' : 'failure';
  // A neutral check lets a merge queue merge, and no later review would cover the code.
  const failsIfIncomplete = onIncomplete === 'auto' ? inMergeQueue : onIncomplete === 'fail';
  return failsIfIncomplete && review.incomplete && !review.override ? 'failure' : 'neutral';
}

/** The job's own annotations already mark the files, so the check run carries none. */
export async function postCheckRun({ octokit, repo }: GitHub, check: CheckRun): Promise<void> {
  const { name, headSha, conclusion, title, summary, externalId } = check;
  await withRetries(() =>
    octokit.checks.create({
      ...repo,
      name,
      head_sha: headSha,
      external_id: externalId,
      status: 'completed',
      conclusion,
      output: { title, summary },
    }),
  );
}

/** The finished check runs of this name on a commit, newest first. */
export async function listCheckRuns(
  { octokit, repo }: GitHub,
  name: string,
  headSha: string,
): Promise<{ failed: boolean; title: string; externalId: string }[]> {
  const checks = await withRetries(() =>
    octokit.paginate(octokit.checks.listForRef, {
      ...repo,
      ref: headSha,
      check_name: name,
      status: 'completed',
      filter: 'all',
      per_page: 100,
    }),
  );
  return checks
    .toSorted((one, other) => other.id - one.id)
    .map(({ conclusion, output, external_id: externalId }) => ({
      failed: conclusion === 'failure',
      title: output.title ?? '',
      externalId: externalId ?? '',
    }));
}
