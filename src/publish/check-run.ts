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
