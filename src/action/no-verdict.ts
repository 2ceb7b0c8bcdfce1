// GitHub counts only the newest run on a commit, so a run that checks nothing must not end green
// where that would hide a red verdict.
import { info } from '@actions/core';
import { listCheckRuns } from '../publish/check-run.js';
import { explainFailure } from '../publish/github.js';
import { logSafe } from '../text/terminal.js';
import type { Job } from './job.js';
import { type NoVerdict, type Outcome, SKIPPED_TITLE } from './outcome.js';
import { checkName, COMPARISON_PREFIX, comparisonId } from './outputs.js';

/**
 * How `headline` starts a blocked review's title. Blocks and errors both conclude as "failure", so
 * only the title tells them apart in a check run that is read back from GitHub.
 */
const BLOCKED_TITLE = 'Blocked';

/**
 * Returns the commit's earlier red verdict, if this run or its green `outcome` must not replace it.
 */
export async function earlierRedVerdict(
  job: Job,
  outcome?: Outcome,
): Promise<NoVerdict | undefined> {
  // A draft cannot be merged, so its skip may replace its own red verdict. But another pull request
  // with the same commit could be.
  if (outcome?.kind === 'skip' && outcome.reason === 'draft') {
    const red = await lastVerdictIfRed(
      job,
      'another base',
      'It was given for another pull request or base branch, so this draft does not replace it. Push a fix, or mark this draft as ready for review.',
    );
    if (red) return red;
  }
  if (outcome?.kind === 'skip' && (outcome.reason === 'fork' || outcome.reason === 'dependabot')) {
    const red = await lastVerdictIfRed(
      job,
      'any base',
      'This run does not have the secrets needed to review it again. Re-run the job that gave that verdict, or push a fix.',
    );
    // Keep only a block. An error may come from an earlier attempt of this job, and a re-run must
    // be able to clear it.
    if (red?.outputs.status === 'blocked') return red;
  }
  // Editing the title or description keeps the verdict. A re-run is an explicit request for a new
  // one, for example after "/dystopic accept".
  if (job.event.onlyTextEdited && job.attempt === 1)
    return lastVerdictIfRed(
      job,
      'this base',
      'Editing the title or the description does not change that. Push a fix, or re-run this job to review it again.',
    );
  return undefined;
}

/**
 * Skips a closed pull request, but keeps a red verdict: the pull request can be reopened, and its
 * commit may be the head of another pull request.
 */
export async function closedPullRequest(job: Job, state: 'closed' | 'merged'): Promise<NoVerdict> {
  const message = `This pull request is ${state}, so it is not reviewed.`;
  return (
    (await lastVerdictIfRed(job, 'any base', message)) ?? {
      kind: 'no-verdict',
      green: true,
      title: `${SKIPPED_TITLE}: the pull request is ${state}`,
      message,
      outputs: { status: 'skipped', 'skip-reason': 'closed' },
    }
  );
}

async function lastVerdictIfRed(
  job: Job,
  against: 'this base' | 'another base' | 'any base',
  explanation: string,
): Promise<NoVerdict | undefined> {
  const checks = await listCheckRuns(job.github, checkName(job), job.event.headSha).catch(
    (error: unknown) => {
      info(logSafe(explainFailure("look for this commit's last verdict", 'checks: read', error)));
      return [];
    },
  );
  const isOfOtherBase = (id: string) =>
    id.startsWith(COMPARISON_PREFIX) && id !== comparisonId(job);
  const last = checks.find(
    ({ title, externalId }) =>
      !title.startsWith(SKIPPED_TITLE) &&
      (against === 'any base' || isOfOtherBase(externalId) === (against === 'another base')),
  );
  if (!last?.failed) return undefined;
  return {
    kind: 'no-verdict',
    green: false,
    title: 'The last verdict stands',
    message: `The last verdict on this commit was "${last.title}". ${explanation}`,
    outputs: { status: last.title.startsWith(BLOCKED_TITLE) ? 'blocked' : 'error' },
  };
}
