import * as z from 'zod';
import { withoutCredentials } from '../agent/environment.js';
import { mergeBase } from '../git/history.js';
import {
  currentBranch,
  currentCommit,
  defaultBranchTip,
  originName,
  resolveCommit,
} from '../git/refs.js';
import { Repository } from '../git/repository.js';
import { snapshotWorkingTree } from '../git/working-tree.js';
import { resolveRequest } from '../harness/resolve.js';
import type { Commits } from '../harness/trust.js';
import { versionReader } from '../harness/versions.js';
import { renderJson } from '../report/json.js';
import { renderText } from '../report/text.js';
import { runReview } from '../review/run.js';
import { parseOptions, reviewOptionsSchema, wholeNumber } from '../schema/options.js';
import { PreflightError } from '../schema/preflight.js';
import { ACCEPTED_BY_FLAG, type Review } from '../schema/review.js';

const flagsSchema = reviewOptionsSchema.extend({
  base: z.string().optional(),
  head: z.string().optional(),
  headOnly: z.boolean().default(false),
  fresh: z.boolean().default(false),
  accept: z.boolean().default(false),
  scenario: z.array(z.string()).optional(),
  sample: wholeNumber(1e9).optional(),
  repo: z.string().optional(),
  prNumber: wholeNumber(1e9).optional(),
  branch: z.string().optional(),
});

type Flags = z.infer<typeof flagsSchema>;

export async function review(options: Record<string, unknown>, dist: string): Promise<number> {
  if (options.platformSuite) {
    throw new PreflightError(
      'not_supported',
      '--platform-suite is not supported. Remove it; the suite and the gate live in dystopic.yaml.',
    );
  }
  const result = await reviewLocally(options, dist);
  const harness = result.harness_changes;
  const advice =
    harness?.accepted_by === null && (result.status === 'blocked' || result.status === 'error')
      ? [
          `To review under head's harness, add --accept. On the pull request, comment: /dystopic accept ${harness.digest}`,
        ]
      : [];
  (options.json ? process.stderr : process.stdout).write(renderText(result, advice));
  if (options.json) process.stdout.write(renderJson(result));
  return result.status === 'pass' || result.status === 'neutral' ? 0 : 1;
}

export async function reviewLocally(
  options: Record<string, unknown>,
  dist: string,
): Promise<Review> {
  const flags = parseOptions(flagsSchema, options, (name) => `--${name}`);
  const { repository, path } = await Repository.around(flags.config);
  const committed = await (flags.head === undefined
    ? currentCommit(repository)
    : resolveCommit(repository, flags.head, '--head'));
  const [head, comparison, repo, branch] = await Promise.all([
    flags.head === undefined ? snapshotWorkingTree(repository, committed) : committed,
    findComparison(repository, flags, committed),
    flags.repo ?? originName(repository),
    flags.branch ??
      process.env.GITHUB_REF_NAME ??
      (flags.head === undefined ? currentBranch(repository) : undefined),
  ]);

  const request = await resolveRequest({
    repository,
    read: versionReader(repository, path),
    acceptance: () => (flags.accept ? ACCEPTED_BY_FLAG : undefined),
    commits: { head, comparison },
    suite: flags.suite,
    scenarios: flags.scenario,
    sample: flags.sample,
    repeats: flags.repeats,
    origin: { repo: repo ?? null, pr_number: flags.prNumber ?? null, branch: branch ?? null },
  });
  // The snapshot's own id would mean nothing to the user.
  const subject = { ...request.subject, head_sha: committed, uncommitted: head !== committed };

  const { timeoutMinutes, concurrency, maxTrials, fresh } = flags;
  const cacheDir = process.env.DYSTOPIC_CACHE_DIR;
  const env = withoutCredentials(process.env, process.env.GITHUB_TOKEN);
  return runReview(
    { ...request, subject },
    { repository, dist, env, cacheDir, fresh, timeoutMinutes, concurrency, maxTrials },
  );
}

async function findComparison(
  repository: Repository,
  flags: Flags,
  head: string,
): Promise<Commits['comparison']> {
  if (flags.headOnly) return undefined;
  const trusted = await (flags.base === undefined
    ? defaultBranchTip(repository)
    : resolveCommit(repository, flags.base, '--base'));
  return { trusted, mergeBase: await mergeBase(repository, trusted, head), queued: false };
}
