import { setTimeout as sleep } from 'node:timers/promises';
import { emptyReview, type Submission } from '../../schema/empty-review.js';
import { PlatformError } from '../../schema/preflight.js';
import type { Review } from '../../schema/review.js';
import { TimeBudget } from '../../schema/time-budget.js';
import { count } from '../../text/phrases.js';
import type { Client } from './client.js';

export interface PlatformReviewRequest extends Pick<
  Submission,
  'pr_number' | 'branch' | 'config' | 'suite' | 'head_sha'
> {
  repo: string;
  /** Absent to review head alone. With no `sha`, the server finds the merge-base. */
  base?: { sha?: string; branch?: string; mergedAt?: string };
  repeats?: number;
  fresh: boolean;
  /** Identifies the pull request comment. The GitHub App comments only if this is set. */
  commentKey?: string;
}

export interface WaitOptions {
  timeoutMinutes?: number;
  tell(line: string): void;
}

/** Long enough for a server to restart. */
const RETRY_DELAYS_MS = [250, 1000, 2000, 4000, 8000];
const MAX_POLL_S = 15;
const RESPONSE_TIMEOUT_S = 120;

/** Submits both sides, and waits for the review for as long as the time budget allows. */
export async function reviewOnPlatform(
  client: Client,
  request: PlatformReviewRequest,
  options: WaitOptions,
): Promise<{ review: Review; hasApp: boolean }> {
  const budget = new TimeBudget(options.timeoutMinutes);
  const { repo, pr_number, branch, config, suite, head_sha, repeats = 1 } = request;
  let submission: Submission = {
    review_id: '',
    repo,
    pr_number,
    branch,
    config,
    suite,
    repeats,
    head_sha,
    base_sha: null,
  };
  let hasApp = false;
  try {
    const base = await withRetries(() => baseOf(client, request));
    submission = { ...submission, base_sha: base.base_sha };
    hasApp = base.has_app;
    const { has_app, ...submitted } = await waitingForQuota(budget, options, () =>
      withRetries(() => submit(client, request, base.base_sha, options)),
    );
    budget.trialFinished();
    return {
      review: await waitFor(client, { ...submission, ...submitted }, budget, options),
      hasApp: has_app,
    };
  } catch (error) {
    if (!isOverQuota(error)) throw error;
    const note = `The platform is busy, so nothing was checked. ${error.message} Re-run in ${count(Math.ceil(error.retryAfterS / 60), 'minute')} or later.`;
    return { review: emptyReview(submission, { incomplete: 'quota', note }), hasApp };
  }
}

/**
 * Only the server's own 429 has Retry-After. A proxy's 429 must not count as the quota, since the
 * resulting skip could hide an existing verdict.
 */
function isOverQuota(error: unknown): error is PlatformError & { retryAfterS: number } {
  return error instanceof PlatformError && error.status === 429 && error.retryAfterS !== undefined;
}

/** Retries `work` after each Retry-After delay, for as long as the time budget allows. */
async function waitingForQuota<Result>(
  budget: TimeBudget,
  options: WaitOptions,
  work: () => Promise<Result>,
): Promise<Result> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isOverQuota(error) || error.retryAfterS * 1000 >= budget.leftMs) throw error;
      options.tell(`The platform is busy. Trying again in ${error.retryAfterS} s.`);
      await sleep(error.retryAfterS * 1000);
    }
  }
}

async function baseOf(
  client: Client,
  { repo, head_sha, base }: PlatformReviewRequest,
): Promise<{ base_sha: string | null; has_app: boolean }> {
  if (!base || base.sha !== undefined) return { base_sha: base?.sha ?? null, has_app: false };
  return client.findBase({
    query: { repo, head_sha, base_branch: base.branch, merged_at: base.mergedAt },
  });
}

async function submit(
  client: Client,
  {
    repo,
    pr_number,
    branch,
    config,
    suite,
    head_sha,
    repeats,
    fresh,
    base,
    commentKey,
  }: PlatformReviewRequest,
  base_sha: string | null,
  options: WaitOptions,
): Promise<Pick<Submission, 'review_id' | 'suite'> & { has_app: boolean }> {
  const epoch = fresh ? new Date().toISOString().slice(0, 13) : null;
  const run = async (side: string, commit: string) => {
    const reply = await client.submitRun({
      body: { repo, commit_sha: commit, repeats, suite, config, epoch, scenarios: [] },
    });
    for (const { id, created } of reply.runs)
      options.tell(`${side}: run ${id} (created: ${String(created)})`);
    return reply;
  };
  const head = await run('head', head_sha);
  const hashes = {
    head_config_hash: head.config_hash,
    base_config_hash: base_sha && (await run('base', base_sha)).config_hash,
  };
  const { review_id, created, has_app } = await client.submitReview({
    body: {
      repo,
      pr_number,
      branch,
      head_sha,
      base_sha,
      base_branch: base?.branch,
      epoch,
      comment_key: commentKey,
      patience_s: options.timeoutMinutes && options.timeoutMinutes * 60,
      ...hashes,
    },
  });
  options.tell(`review ${review_id} (created: ${String(created)})`);
  return { review_id, suite: head.suite, has_app };
}

/**
 * Polls until the review ends. Running out of time gives an incomplete review, or an error if the
 * server reports an `obstacle`, such as no worker or a head that hangs.
 */
async function waitFor(
  client: Client,
  submission: Submission,
  budget: TimeBudget,
  options: WaitOptions,
): Promise<Review> {
  const id = Number(submission.review_id);
  const leftS = () => Math.max(0, budget.leftMs / 1000);
  let trialsRun = 0;
  for (;;) {
    const wait = Math.min(MAX_POLL_S, Math.ceil(leftS()));
    const isLast = wait >= leftS();
    const query = { traces: true, wait, diagnose: isLast };
    const poll = () =>
      client.getReview({ review_id: id, query }, AbortSignal.timeout(RESPONSE_TIMEOUT_S * 1000));
    const review = await withRetries(poll, performance.now() + budget.leftMs);
    if (review.status !== 'pending') {
      const { id: _, ...finished } = review;
      return finished;
    }
    const progress = `has run ${count(review.trials_run, 'trial')}`;
    const isProgress = review.trials_run > trialsRun;
    if (isProgress) budget.trialFinished();
    trialsRun = Math.max(trialsRun, review.trials_run);
    if (!isLast || (isProgress && leftS() > MAX_POLL_S)) {
      options.tell(`Review ${id} ${progress}.`);
      continue;
    }
    const note = `The time budget ended while review ${id} was under way; it ${progress}. The platform will finish it. Re-run for its verdict.`;
    const ending =
      review.obstacle === null
        ? { incomplete: 'timeout' as const, note }
        : { error: review.obstacle };
    return { ...emptyReview(submission, ending), report_url: review.report_url };
  }
}

/**
 * Retries transient failures with backoff, and keeps retrying up to the time `until`. Every call
 * here is idempotent. A 409 means that the config changed between two calls.
 */
async function withRetries<Result>(work: () => Promise<Result>, until = 0): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await work();
    } catch (error) {
      const isTransient =
        error instanceof PlatformError &&
        error.retryAfterS === undefined &&
        ([0, 408, 409, 429].includes(error.status) || error.status >= 500);
      const delay =
        RETRY_DELAYS_MS[failures] ??
        (performance.now() < until ? RETRY_DELAYS_MS.at(-1) : undefined);
      if (!isTransient || delay === undefined) throw error;
      await sleep(delay);
    }
  }
}
