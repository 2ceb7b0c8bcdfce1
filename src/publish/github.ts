import { setTimeout as sleep } from 'node:timers/promises';
import { Octokit } from '@octokit/rest';
import { child } from '../schema/json/json.js';
import { messageOf } from '../text/errors.js';

export interface GitHub {
  octokit: Octokit;
  repo: { owner: string; repo: string };
}

/** Matches GitHub's own timeout for API requests. */
const REQUEST_TIMEOUT_MS = 10_000;
const RETRY_DELAYS_MS = [500, 2_000];
const LONGEST_WAIT_MS = 60_000;

interface Endpoint {
  apiUrl: string;
  fetch?: typeof fetch;
}

export function octokitOptions({ apiUrl, fetch: send = fetch }: Endpoint) {
  const silent = () => undefined;
  return {
    baseUrl: apiUrl,
    userAgent: 'dystopic-action',
    log: { debug: silent, info: silent, warn: silent, error: silent },
    request: {
      async fetch(url: string, init: RequestInit) {
        const reply = await send(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
        // Throw if the body is cut off. Octokit would treat it as empty, and we would conclude that
        // there are no comments.
        await reply.clone().arrayBuffer();
        return reply;
      },
    },
  };
}

export function connect({
  token,
  repo,
  ...endpoint
}: Endpoint & { token: string; repo: GitHub['repo'] }): GitHub {
  return { octokit: new Octokit({ ...octokitOptions(endpoint), auth: token || undefined }), repo };
}

/**
 * Retries a whole operation, not a single request as Octokit's plugin does. A create that seemed to
 * fail may have worked, so the operation must check again before repeating it.
 */
export async function withRetries<Result>(
  operation: () => Promise<Result>,
  isRetryable: (error: unknown) => boolean = () => false,
): Promise<Result> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await operation();
    } catch (error) {
      const wait =
        rateLimitWait(error) ?? (statusOf(error) >= 500 || isRetryable(error) ? delay : Infinity);
      if (wait > LONGEST_WAIT_MS) throw error;
      await sleep(wait);
    }
  }
  return operation();
}

export function listComments({ octokit, repo }: GitHub, pullRequest: number) {
  return octokit.paginate(octokit.issues.listComments, {
    ...repo,
    issue_number: pullRequest,
    per_page: 100,
  });
}

/** `permission` is what the call needs, such as "checks: write". */
export function explainFailure(
  what: string,
  permission: string,
  error: unknown,
  { fromFork = false } = {},
): string {
  const cause = messageOf(error).split(' - http')[0] ?? '';
  return `Could not ${what} (${cause}). ${adviceOn(error, permission, fromFork)}`;
}

/** Picks advice to fit the cause, since missing `permissions` are only one reason for a refusal. */
function adviceOn(error: unknown, permission: string, fromFork: boolean): string {
  const [status, message] = [statusOf(error), messageOf(error)];
  if (![401, 403, 404].includes(status) || rateLimitWait(error) !== undefined)
    return 'Re-run the job to try again.';
  if (fromFork && permission.endsWith('write'))
    return "GitHub gives a pull request from a fork a read-only token, which the workflow cannot change. The result is in the job's summary.";
  if (status === 401)
    return `The input "github-token" is empty, wrong or expired. Remove it to use the job's own token.`;
  if (/\b(locked|archived)\b/i.test(message)) return "The result is in the job's summary.";
  if (/personal access token|authenticate via a GitHub App/i.test(message))
    return `The token in the input "github-token" is not allowed to do that. Remove the input to use the job's own token.`;
  return `Give the job "${permission}" under "permissions".`;
}

export function undefinedIf404<Result>(request: Promise<Result>): Promise<Result | undefined> {
  return request.catch((error: unknown) => {
    if (statusOf(error) === 404) return undefined;
    throw error;
  });
}

export function statusOf(error: unknown): number {
  return Number(child(error, 'status') ?? 0);
}

/** Milliseconds to wait before retrying, if the error is a GitHub rate limit. */
export function rateLimitWait(error: unknown): number | undefined {
  const header = (name: string) => ['response', 'headers', name].reduce(child, error);
  if (header('retry-after') !== undefined) return Number(header('retry-after')) * 1000;
  if (header('x-ratelimit-remaining') === '0')
    return Math.max(0, Number(header('x-ratelimit-reset')) * 1000 - Date.now());
  // Without these headers, GitHub asks for a wait of a minute or more, which is too long to delay a
  // verdict.
  return statusOf(error) === 429 || /rate limit/i.test(messageOf(error)) ? Infinity : undefined;
}

/**
 * The pull request number in a merge queue's ref. Only the end is matched, because the ref includes
 * the base branch's name, which may itself look like `pr-1-…`.
 */
export function queuedPullRequest(ref: string): number | null {
  const number = /\/pr-(\d+)-[0-9a-f]+$/.exec(ref)?.[1];
  return number === undefined ? null : Number(number);
}
