import { randomInt } from 'node:crypto';
import { mergeBase } from '../../git/history.js';
import {
  currentBranch,
  currentCommit,
  defaultBranchTip,
  originName,
  resolveCommit,
} from '../../git/refs.js';
import { Repository } from '../../git/repository.js';
import { snapshotWorkingTree } from '../../git/working-tree.js';
import { resolveRequest } from '../../harness/resolve.js';
import type { Commits } from '../../harness/trust/trust.js';
import { type VersionReader, versionReader } from '../../harness/trust/versions.js';
import type { RunOptions } from '../../review/run/drive.js';

import type { ReviewRequest } from '../../schema/request.js';
import { ACCEPTED_BY_FLAG } from '../../schema/review.js';

import { environmentFor } from './review-environment.js';
import { parseReviewFlags, type ReviewFlags } from './review-flags.js';

/**
 * Turns the flags of `ci review` into a request for the engine. `outputs` are the report files,
 * which are left out of the working tree's snapshot.
 */
export async function requestFrom(
  values: Record<string, unknown>,
  dist: string,
  outputs: string[] = [],
): Promise<{ request: ReviewRequest; options: RunOptions }> {
  const flags = parseReviewFlags(values);
  const { repository: clone, path } = await Repository.around(flags.config);
  const committed = await (flags.head === undefined
    ? currentCommit(clone)
    : resolveCommit(clone, flags.head, '--head'));
  const [{ repository, commit: head }, comparison, repo, branch] = await Promise.all([
    flags.head === undefined
      ? snapshotWorkingTree(clone, committed, outputs)
      : { repository: clone, commit: committed },
    findComparison(clone, flags, committed),
    flags.repo ?? originName(clone),
    flags.branch ??
      process.env.GITHUB_REF_NAME ??
      (flags.head === undefined ? currentBranch(clone) : undefined),
  ]);

  const read = versionReader(repository, path);
  const isFirstConfig =
    comparison &&
    flags.base === undefined &&
    head !== committed &&
    (await addsFirstConfig(read, comparison, committed));
  const request = await resolveRequest({
    repository,
    read,
    acceptance: () => (flags.accept ? ACCEPTED_BY_FLAG : undefined),
    commits: {
      head,
      comparison: isFirstConfig
        ? { ...comparison, trusted: committed, mergeBase: committed }
        : comparison,
    },
    suite: flags.suite,
    scenarios: flags.scenario,
    sample:
      flags.sample === undefined
        ? undefined
        : { size: flags.sample, seed: flags.seed ?? randomInt(1, 1e6) },
    repeats: flags.repeats,
    origin: { repo: repo ?? null, pr_number: flags.prNumber ?? null, branch: branch ?? null },
  });
  if (isFirstConfig)
    request.notes.push(
      `The default branch has no ${path} yet, so your edits are compared with your last commit.`,
    );
  // Report the user's last commit, since the snapshot's SHA would mean nothing to them.
  const subject = { ...request.subject, head_sha: committed, uncommitted: head !== committed };

  const { timeoutMinutes, concurrency, maxTrials, fresh } = flags;
  const env = environmentFor(request);
  return {
    request: { ...request, subject },
    options: { repository, dist, env, fresh, timeoutMinutes, concurrency, maxTrials },
  };
}

async function findComparison(
  repository: Repository,
  flags: ReviewFlags,
  head: string,
): Promise<Commits['comparison']> {
  if (flags.headOnly) return undefined;
  const trusted = await (flags.base === undefined
    ? defaultBranchTip(repository)
    : resolveCommit(repository, flags.base, '--base'));
  return { trusted, mergeBase: await mergeBase(repository, trusted, head), queued: false };
}

/**
 * Whether this branch adds the first config. The default branch then has nothing to run, so
 * uncommitted edits are compared with the branch's last commit.
 */
async function addsFirstConfig(
  read: VersionReader,
  { trusted }: { trusted: string },
  committed: string,
): Promise<boolean> {
  const { config, problem } = await read(trusted);
  return !config && !problem && (await read(committed)).config !== undefined;
}
