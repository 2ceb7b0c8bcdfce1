// GitHub counts only the newest run on a commit, so a run that checks nothing must not end green
// where that would hide a red verdict.
import { info } from '@actions/core';
import { listCheckRuns } from '../publish/check-run.js';
import { explainFailure } from '../publish/github.js';
import { logSafe } from '../text/terminal.js';
import type { Job } from './job.js';
import type { NoVerdict, Outcome } from './outcome.js';
import { checkName, COMPARISON_PREFIX, comparisonId } from './outputs.js';

/** The commit's red verdict, if it has one that this run, or its green `outcome`, may not replace. */
export async function redVerdictBefore(
  job: Job,
  outcome?: Outcome,
): Promise<NoVerdict | undefined> {
  // A draft's skip may replace one, since a draft cannot be merged.
  if (outcome?.kind === 'skip' && (outcome.reason === 'fork' || outcome.reason === 'dependabot')) {
    const red = await lastRed(
      job,
      'any base',
      'This run lacks the secrets to review it again. Re-run the job that gave that verdict, or push a fix.',
    );
    // An error may be this job's own, from an earlier attempt, and a re-run has to clear that.
    if (red?.outputs.status === 'blocked') return red;
  }
  // A re-run is someone's request for a new verdict, as after a "/dystopic accept".
  if (job.event.onlyTextEdited && job.attempt === 1)
    return lastRed(
      job,
      'this base',
      'Editing the title or the description does not change that. Push a fix, or re-run this job to review it again.',
    );
  return undefined;
}

/** A red verdict stands: the pull request can be reopened, and its commit may be the head of another. */
export async function closedPullRequest(job: Job, state: 'closed' | 'merged'): Promise<NoVerdict> {
  const message = `This pull request is ${state}, so it is not reviewed.`;
  return (
    (await lastRed(job, 'any base', message)) ?? {
      kind: 'no-verdict',
      green: true,
      title: `Skipped: the pull request is ${state}`,
      message,
      outputs: { status: 'skipped', 'skip-reason': 'closed' },
    }
  );
}

async function lastRed(
  job: Job,
  against: 'this base' | 'any base',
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
      !title.startsWith('Skipped') && (against === 'any base' || !isOfOtherBase(externalId)),
  );
  if (!last?.failed) return undefined;
  return {
    kind: 'no-verdict',
    green: false,
    title: 'The last verdict stands',
    message: `The last verdict on this commit was "${last.title}". ${explanation}`,
    outputs: { status: last.title.startsWith('Blocked') ? 'blocked' : 'error' },
  };
}
