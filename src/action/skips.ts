import { warning } from '@actions/core';
import { explainFailure, withRetries } from '../publish/github.js';
import { logSafe } from '../text/terminal.js';
import { type PullState, stateOf } from './event.js';
import type { Job } from './job.js';
import type { Skip } from './outcome.js';

export interface PullStatus {
  state: PullState;
  isDraft: boolean;
}

export function eventSkip({ event, inputs }: Job): Skip | undefined {
  if (event.deleted)
    return skip('deleted', 'This push deleted a ref, so there is no commit to review.');
  if (event.fromFork && inputs.forks === 'skip') {
    return skip(
      'fork',
      'This pull request comes from a fork, which gets no secrets. To review it, push its branch to this repository, or set "forks: run" if the agent needs no secrets.',
    );
  }
  return undefined;
}

export function draftSkip({ inputs }: Job, { isDraft }: PullStatus): Skip | undefined {
  if (inputs.drafts === 'run' || !isDraft) return undefined;
  return skip(
    'draft',
    'This pull request is a draft. It will be reviewed when it is marked ready, provided that the workflow lists "ready_for_review" under "types".',
  );
}

/**
 * Asks GitHub whether the pull request is closed or a draft, because a re-run gets the original,
 * stale event. On a first attempt the event can take precedence, since the API may lag behind it.
 */
export async function pullStatus({ event, github, attempt }: Job): Promise<PullStatus> {
  const { pullRequest: number, inMergeQueue, state, markedReady } = event;
  const isFirstAttempt = attempt === 1;
  const asInEvent = { state, isDraft: false };
  if (number === null || inMergeQueue || (isFirstAttempt && state !== 'open')) return asInEvent;
  try {
    const { data } = await withRetries(() =>
      github.octokit.pulls.get({ ...github.repo, pull_number: number }),
    );
    return {
      state: stateOf(data),
      isDraft: data.draft === true && !(isFirstAttempt && markedReady),
    };
  } catch (error) {
    const what = 'ask whether the pull request is a draft or closed';
    warning(logSafe(explainFailure(what, 'pull-requests: read', error)));
    return asInEvent;
  }
}

export function skip(reason: Skip['reason'], message: string): Skip {
  return { kind: 'skip', reason, message };
}
