import type { Review } from '../schema/review.js';
import { clip } from '../text/phrases.js';
import { type GitHub, withRetries } from './github.js';

/** GitHub counts this one in bytes. */
export const CHECK_SUMMARY_LIMIT = 65_535;

export interface CheckRun {
  name: string;
  headSha: string;
  conclusion: 'success' | 'neutral' | 'failure';
  title: string;
  summary: string;
}

/** GitHub shows only the newest check of a name, which would let one review's pass hide another's block. */
export function checkNameFor(qualifiers: string[]): string {
  return qualifiers.length > 0 ? `Dystopic (${clip(qualifiers.join(', '), 200)})` : 'Dystopic';
}

export function conclusionOf({ status }: Review): CheckRun['conclusion'] {
  return status === 'pass' ? 'success' : status === 'neutral' ? 'neutral' : 'failure';
}

/** The job's own annotations already mark the files, so the check run carries none. */
export async function postCheckRun({ octokit, repo }: GitHub, check: CheckRun): Promise<void> {
  const { name, headSha, conclusion, title, summary } = check;
  await withRetries(() =>
    octokit.checks.create({
      ...repo,
      name,
      head_sha: headSha,
      status: 'completed',
      conclusion,
      output: { title, summary },
    }),
  );
}
