import { warning } from '@actions/core';
import { type Environment, missingVariables } from '../agent/environment.js';
import { missingKey } from '../model/door.js';
import { explainFailure, withRetries } from '../publish/github.js';
import { keyVariables } from '../schema/model.js';
import type { ReviewRequest, Side } from '../schema/request.js';
import { logSafe } from '../text/terminal.js';
import type { Job } from './job.js';
import type { Skip } from './outcome.js';

/** The skips that need no look at the repository. */
export async function earlySkip(job: Job): Promise<Skip | undefined> {
  const { event, inputs } = job;
  if (event.deleted)
    return skip('deleted', 'This push deleted a ref, so there is no commit to review.');
  if (event.fromFork && inputs.forks === 'skip') {
    return skip(
      'fork',
      'This pull request comes from a fork, which gets no secrets. To check it, push its branch to this repository, or set "forks: run" if the agent needs none.',
    );
  }
  if (inputs.drafts === 'skip' && (await isDraft(job))) {
    return skip(
      'draft',
      'This pull request is a draft. It is checked once it is marked ready, if the workflow lists "ready_for_review" under "types".',
    );
  }
  return undefined;
}

/** Base's recipe has to want the secret too, or head could earn a skip by asking for one. */
export function dependabotSkip(
  { event }: Job,
  { base, head }: ReviewRequest,
  env: Environment,
): Skip | undefined {
  const lacksSecret = ({ recipe, harness }: Side) =>
    (missingVariables(recipe, env) ?? missingKey(harness.models, env)) !== undefined;
  if (!event.byDependabot || ![base ?? head, head].every(lacksSecret)) return undefined;
  const needed = new Set([...head.recipe.required_env, ...keyVariables(head.harness.models)]);
  return skip(
    'dependabot',
    `Dependabot's runs see only Dependabot secrets, and the review needs ${[...needed].join(', ')}. Add what is missing under the repository's Dependabot secrets to check them.`,
  );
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

function skip(reason: Skip['reason'], message: string): Skip {
  return { kind: 'skip', reason, message };
}
