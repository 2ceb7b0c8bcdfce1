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
      'This pull request comes from a fork, which gets no secrets. To check it, push its branch to this repository, or set "forks: run" if the agent needs none.',
    );
  }
  return undefined;
}

export function draftSkip({ inputs }: Job, { isDraft }: PullStatus): Skip | undefined {
  if (inputs.drafts === 'run' || !isDraft) return undefined;
  return skip(
    'draft',
    'This pull request is a draft. It is checked once it is marked ready, if the workflow lists "ready_for_review" under "types".',
  );
}

/**
 * An event keeps its old values through re-runs, so GitHub is asked. The event still counts on a
 * first attempt, when it may be newer than GitHub's answer.
 */
export async function pullStatus({ event, github, attempt }: Job): Promise<PullStatus> {
  const { pullRequest: number, inMergeQueue, state, markedReady } = event;
  const isFresh = attempt === 1;
  const asInEvent = { state, isDraft: false };
  if (number === null || inMergeQueue || (isFresh && state !== 'open')) return asInEvent;
  try {
    const { data } = await withRetries(() =>
      github.octokit.pulls.get({ ...github.repo, pull_number: number }),
    );
    return { state: stateOf(data), isDraft: data.draft === true && !(isFresh && markedReady) };
  } catch (error) {
    const what = 'ask whether the pull request is a draft or closed';
    warning(logSafe(explainFailure(what, 'pull-requests: read', error)));
    return asInEvent;
  }
}

export function skip(reason: Skip['reason'], message: string): Skip {
  return { kind: 'skip', reason, message };
}
