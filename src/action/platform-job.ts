import { info, setSecret } from '@actions/core';
import { connectTo } from '../platform/client/connect.js';
import { reviewOnPlatform } from '../platform/client/review.js';
import { kebabCase } from '../schema/config/options.js';
import { PreflightError } from '../schema/preflight.js';
import { logSafe } from '../text/terminal.js';
import { FORK_ADVICE } from './fork-advice.js';
import type { Job } from './job.js';
import type { Outcome } from './outcome.js';
import { saveReports } from './reports.js';
import { skip } from './skips.js';
import { configName, platformCommentKey } from './outputs.js';

/**
 * Asks the platform to review the commit. No checkout is needed, since the server has its own
 * clone.
 */
export async function platformJob(job: Job, dist: string): Promise<Outcome> {
  const { inputs, event, github } = job;
  const apiKey = inputs.apiKey ?? variable('DYSTOPIC_API_KEY');
  const baseUrl =
    inputs.baseUrl ?? variable('DYSTOPIC_BASE_URL') ?? variable('DYSTOPIC_INTERNAL_BASE_URL');
  if (apiKey === undefined && event.byDependabot)
    return skip(
      'dependabot',
      "Dependabot's runs see only Dependabot secrets. Add the API key there so that they can be reviewed.",
    );
  if (apiKey === undefined)
    throw usage(
      `The input "api-key" is empty. ${event.fromFork ? FORK_ADVICE : 'Store a platform key with the role "ci" as a repository secret, and pass it in that input.'}`,
    );
  setSecret(apiKey);
  if (baseUrl === undefined)
    throw usage(
      'There is no default server. Set the input "base-url" or the variable DYSTOPIC_BASE_URL to the URL of your platform.',
    );
  const local = (['concurrency', 'maxTrials'] as const).find((name) => inputs[name] !== undefined);
  if (local)
    throw usage(`The input "${kebabCase(local)}" does not apply on the platform. Remove it.`);

  const { review, hasApp } = await reviewOnPlatform(
    connectTo(baseUrl, apiKey),
    {
      repo: `${github.repo.owner}/${github.repo.repo}`,
      pr_number: event.pullRequest,
      branch: event.branch,
      head_sha: event.headSha,
      base: event.base && { branch: event.base.branch, mergedAt: event.base.sha },
      config: configName(job),
      commentKey: inputs.comment ? platformCommentKey(job) : undefined,
      suite: inputs.suite,
      repeats: inputs.repeats,
      fresh: inputs.fresh || event.watchesForDrift,
    },
    { timeoutMinutes: inputs.timeoutMinutes, tell: (line) => info(logSafe(line)) },
  );
  const problems: string[] = [];
  await saveReports(review, job, { dist, warn: (problem) => problems.push(problem) });
  return { kind: 'review', review, problems, hasApp };
}

function variable(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

function usage(message: string): PreflightError {
  return new PreflightError('usage', message);
}
