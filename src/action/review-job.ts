import { resolve } from 'node:path';
import { info } from '@actions/core';
import { withoutCredentials } from '../agent/environment.js';
import { Repository } from '../git/repository.js';
import { resolveRequest } from '../harness/resolve.js';
import { runReview } from '../review/run.js';
import { count } from '../text/phrases.js';
import { authenticate, findCommits, gitCredential } from './commits.js';
import type { Job } from './job.js';
import type { Outcome } from './outcome.js';
import { dependabotSkip, earlySkip } from './skips.js';

export async function reviewJob(job: Job, dist: string): Promise<Outcome> {
  const { inputs, event, github } = job;
  const skip = await earlySkip(job);
  if (skip) return skip;

  // In a container job the workspace has another owner. This holds for our own git calls alone.
  const found = await Repository.around(resolve(job.workspace, inputs.config), [
    ['safe.directory', '*'],
  ]);
  const repository = await authenticate(found.repository, job);
  const request = await resolveRequest({
    repository,
    configPath: found.path,
    commits: await findCommits(repository, job),
    suite: inputs.suite,
    repeats: inputs.repeats,
    origin: {
      repo: `${github.repo.owner}/${github.repo.repo}`,
      pr_number: event.pullRequest,
      branch: event.branch,
    },
  });

  const env = withoutCredentials(process.env, inputs.githubToken);
  const noSecrets = dependabotSkip(job, request, env);
  if (noSecrets) return noSecrets;

  info(
    `Running ${count(request.cases.length, 'scenario')} on ${request.base ? 'base and head' : 'head'}.`,
  );
  const { timeoutMinutes, concurrency, maxTrials } = inputs;
  const tempDir = process.env.RUNNER_TEMP || undefined;
  const review = await runReview(request, {
    repository,
    dist,
    env,
    secrets: [inputs.githubToken, gitCredential(inputs.githubToken)],
    tempDir,
    timeoutMinutes,
    concurrency,
    maxTrials,
  });
  return { kind: 'review', review };
}
