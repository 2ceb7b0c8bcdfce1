import { warning } from '@actions/core';
import { explainFailure, withRetries } from '../publish/github.js';
import { logSafe } from '../text/terminal.js';
import type { Job } from './job.js';
import type { Skip } from './outcome.js';

export function eventSkip({ event, inputs }: Job): Skip | undefined {
  if (event.deleted)
    return skip('deleted', 'This push deleted a ref, so there is no commit to review.');
  if (event.fromFork && inputs.forks === 'skip') {
    return skip(
      'fork',
      'This pull request comes from a fork, which gets no secrets. To check it, push its branch to this repository, or set "forks: run" if the agent needs none.',
    );
  }
  return undefined;
}

export async function draftSkip(job: Job): Promise<Skip | undefined> {
  if (job.inputs.drafts === 'skip' && (await isDraft(job))) {
    return skip(
      'draft',
      'This pull request is a draft. It is checked once it is marked ready, if the workflow lists "ready_for_review" under "types".',
    );
  }
  return undefined;
}

/** The event keeps its old draft flag through re-runs, so only GitHub's answer counts. */
async function isDraft({ event, github }: Job): Promise<boolean> {
  const { pullRequest: number, inMergeQueue } = event;
  if (number === null || inMergeQueue) return false;
  try {
    const { data } = await withRetries(() =>
      github.octokit.pulls.get({ ...github.repo, pull_number: number }),
    );
    return data.draft === true;
  } catch (error) {
    warning(
      logSafe(
        explainFailure(
          'ask whether the pull request is a draft, so it is reviewed',
          'pull-requests: read',
          error,
        ),
      ),
    );
    return false;
  }
}

export function skip(reason: Skip['reason'], message: string): Skip {
  return { kind: 'skip', reason, message };
}
