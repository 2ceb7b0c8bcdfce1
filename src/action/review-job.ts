import { resolve } from 'node:path';
import { info } from '@actions/core';
import { withoutCredentials } from '../agent/environment.js';
import { Repository } from '../git/repository.js';
import { resolveRequest } from '../harness/resolve.js';
import { readAcceptBy } from '../harness/trust/trust.js';
import { versionReader } from '../harness/trust/versions.js';
import { type Approvers, CommentCommands } from '../publish/comment-commands.js';
import { periodicLines } from '../report/progress.js';
import type { RunOptions } from '../review/run/drive.js';
import { runReview } from '../review/run/run.js';
import type { ReviewRequest } from '../schema/request.js';
import type { Review } from '../schema/review.js';
import { count } from '../text/phrases.js';
import { actionsCache } from './cache.js';
import { authenticate, findCommits } from './commits.js';
import { dependabotSkip } from './dependabot.js';
import { withForkAdvice } from './fork-advice.js';
import type { Job } from './job.js';
import type { Outcome, UnblockContext } from './outcome.js';
import { overriddenEntry } from './merge-queue.js';
import { saveReports } from './reports.js';
import { type Storage, usesCache } from './storage.js';

/**
 * An overridden commit is still reviewed for the record, but briefly, so that a hotfix is not
 * delayed.
 */
const OVERRIDDEN_TIMEOUT_MINUTES = 2;

/** Reviews the commit on this runner. */
export async function reviewJob(job: Job, dist: string, storage?: Storage): Promise<Outcome> {
  const { inputs, event, github } = job;

  const known = event.inMergeQueue ? undefined : event;
  const commentCommands =
    event.pullRequest === null ? undefined : new CommentCommands(github, event.pullRequest, known);
  // Until the base branch's gate.accept_by has been read, only admins may override.
  let approvers: Approvers = 'admins';
  const unblockContext = async (): Promise<UnblockContext | undefined> =>
    commentCommands && {
      approvers,
      headSha: (await commentCommands.pullRequest())?.headSha,
      refusals: [...commentCommands.refusals],
    };

  try {
    // In a container job, another user owns the workspace and git would refuse it. This setting
    // applies only to our own git calls.
    const found = await Repository.around(resolve(job.workspace, inputs.config), {
      settings: [['safe.directory', '*']],
    });
    const repository = await authenticate(found.repository, job);
    const read = versionReader(repository, found.path);
    const commits = await findCommits(repository, job);
    if (commits.comparison) {
      approvers = await readAcceptBy(await read(commits.comparison.trusted));
      commits.comparison.overridden = await overriddenEntry(repository, job, commits, approvers);
    }
    const request = await resolveRequest({
      repository,
      read,
      commits,
      acceptance: (digest) => commentCommands?.acceptance(digest, approvers),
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

    const override = (await commentCommands?.override(approvers)) ?? null;
    request.subject = { ...request.subject, override };
    const problems = new Set<string>();
    const warn = (problem: string) => void problems.add(problem);
    const remoteCache = storage && usesCache(job) ? actionsCache(job, storage, warn) : undefined;
    const finished = await run(job, request, { repository, dist, env, remoteCache }).catch(
      (error: unknown) => {
        throw event.fromFork ? withForkAdvice(error, request, env) : error;
      },
    );
    const review = await saveReports(finished, job, { dist, storage, warn });
    return { kind: 'review', review, problems: [...problems], unblock: await unblockContext() };
  } catch (error) {
    const override = (await commentCommands?.override(approvers)) ?? undefined;
    return { kind: 'failure', error, override, unblock: await unblockContext() };
  }
}

function run(
  { inputs, event }: Job,
  request: ReviewRequest,
  machine: Pick<RunOptions, 'repository' | 'dist' | 'env' | 'remoteCache'>,
): Promise<Review> {
  const { githubToken, concurrency, maxTrials, timeoutMinutes } = inputs;
  info(
    `Reviewing ${count(request.cases.length, 'scenario')} on ${request.base ? 'base and head' : 'head'}.`,
  );
  return runReview(request, {
    ...machine,
    secrets: [githubToken, process.env.ACTIONS_RUNTIME_TOKEN ?? ''],
    watcher: periodicLines(info),
    fresh: inputs.fresh || event.watchesForDrift,
    timeoutMinutes: request.subject.override
      ? Math.min(timeoutMinutes ?? Infinity, OVERRIDDEN_TIMEOUT_MINUTES)
      : timeoutMinutes,
    concurrency,
    maxTrials,
  });
}
