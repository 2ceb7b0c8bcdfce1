// Routes for runs and reviews. A run snapshots an agent and its suite for one commit; a review
// compares two runs.
import * as z from 'zod';
import { repeatsSchema } from '../../schema/config/config.js';
import { LIMITS } from '../../schema/limits.js';
import { caseSchema, reviewSchema } from '../../schema/review-schema.js';
import {
  ADMINS,
  commitSha,
  EDITORS,
  id,
  label,
  pageOf,
  paging,
  prose,
  repoName,
  ROLES,
  type Routes,
  SUBMITTERS,
  time,
} from './route.js';

const configHash = z.string().regex(/^[0-9a-f]{32}$/, 'must be the config_hash of a run');
const epoch = label.describe(
  'Any text, such as the UTC hour. A run with an epoch reuses no stored result.',
);

const branchName = label.regex(/^[^\s*?[\\]+$/, 'must be the name of a branch');

/** A boolean in a query string, where every value arrives as text. */
const toggle = z
  .preprocess(String, z.stringbool({ error: 'must be true or false' }))
  .default(false);

const reviewStatus = z.enum(['pending', ...reviewSchema.shape.status.options]);
export type ReviewStatus = z.infer<typeof reviewStatus>;

const run = z.object({
  id,
  agent: z.string(),
  repo: z.string(),
  commit_sha: z.string(),
  suite: z.string(),
  config_hash: z.string(),
  created_at: time,
  review_id: id.nullable().describe('The newest review that uses this run as base or head.'),
  side: z.enum(['base', 'head']).nullable(),
  status: reviewStatus.nullable().describe('The status of that review.'),
  passed: z.int().nullable(),
  total: z.int().nullable(),
});

const pendingReview = z.object({
  id,
  review_id: z.string(),
  status: z.literal('pending'),
  report_url: z.string(),
  trials_run: z.int(),
  obstacle: z
    .string()
    .nullable()
    .describe(
      'With `diagnose`: the fault that delays the review, such as no worker running. Otherwise null.',
    ),
});

const finishedReview = reviewSchema.extend({ id });
export type FinishedReview = z.infer<typeof finishedReview>;

const review = z.discriminatedUnion('status', [pendingReview, finishedReview]);
export type HeldReview = z.infer<typeof review>;

const hasApp = z.boolean().describe('The GitHub App posts the check and the comment.');

const submitted = z.object({ id, review_id: z.string(), created: z.boolean(), has_app: hasApp });

const reviewSummary = z.object({
  id,
  agent_id: id,
  status: reviewStatus,
  repo: z.string(),
  pr_number: z.int().nullable(),
  branch: z.string().nullable(),
  head_sha: z.string(),
  suite: z.string(),
  created_at: time,
});
export type ReviewSummary = z.infer<typeof reviewSummary>;

const REVIEW = '/api/ci/reviews/{review_id}';

export const ciRoutes = {
  findBase: {
    method: 'GET',
    path: '/api/ci/merge-base',
    roles: SUBMITTERS,
    summary: 'The commit that a review of this head is compared with',
    query: z.strictObject({
      repo: repoName,
      head_sha: commitSha,
      base_branch: label.optional(),
      merged_at: commitSha
        .optional()
        .describe(
          'The earlier tip of the base branch, used if head has since been merged into it.',
        ),
    }),
    reply: z.object({ base_sha: z.string(), base_branch: z.string(), has_app: hasApp }),
  },
  submitRun: {
    method: 'POST',
    path: '/api/ci/runs',
    roles: SUBMITTERS,
    summary:
      "Snapshot the agent's settings and suite for a commit. Trials start once a review needs them",
    body: z.strictObject({
      repo: repoName,
      commit_sha: commitSha,
      repeats: repeatsSchema
        .nullish()
        .describe("Can raise the suite's repeats, but not lower them."),
      suite: label.default('default').describe('Ignored if the agent has a CI suite.'),
      epoch: epoch.nullish(),
      config: label
        .optional()
        .describe("An agent's config_path, where the repository has several."),
      scenarios: z
        .array(z.unknown())
        .max(0, 'must be empty: the suite is stored on the platform')
        .optional(),
      agent: z.null("must be left out: the agent's settings are stored on the platform").optional(),
    }),
    reply: z.object({
      config_hash: z.string(),
      suite: z.string(),
      runs: z.array(z.object({ id, created: z.boolean() })),
    }),
  },
  listRuns: {
    method: 'GET',
    path: '/api/ci/runs',
    roles: ROLES,
    summary: 'List runs, newest first',
    query: paging.extend({ agent: label.optional() }),
    reply: pageOf(run),
  },
  getRun: {
    method: 'GET',
    path: '/api/ci/runs/{run_id}',
    roles: ROLES,
    summary: 'Get a run. Runs and reviews never share an id',
    reply: run,
  },
  submitReview: {
    method: 'POST',
    path: '/api/ci/reviews',
    roles: SUBMITTERS,
    summary: 'Compare two runs. A repeat gets the same review, unless that reached no verdict',
    body: z.strictObject({
      repo: repoName,
      head_sha: commitSha,
      head_config_hash: configHash,
      base_sha: commitSha.nullish(),
      base_config_hash: configHash.nullable().describe('Null reviews head alone.'),
      base_branch: label.nullish(),
      pr_number: id.nullish(),
      branch: label.nullish(),
      epoch: epoch
        .nullish()
        .describe('The epoch of the runs. If omitted, the newest runs are used.'),
      patience_s: z
        .number()
        .positive()
        .max(LIMITS.timerMs / 1000)
        .optional()
        .describe(
          'Seconds that the caller will wait. If head is still running at half this time, base is started too.',
        ),
      suite: label.optional().describe('Unused: a run has its suite.'),
      comment_key: label
        .nullish()
        .describe(
          "Distinguishes this step's comment from those of other steps. If omitted, the App posts no comment.",
        ),
    }),
    reply: submitted,
  },
  reviewBranch: {
    method: 'POST',
    path: '/api/agents/{agent_id}/reviews',
    roles: SUBMITTERS,
    summary:
      "Review a branch's tip against the default branch. The default branch itself is reviewed with no base",
    body: z.strictObject({ branch: branchName }),
    reply: submitted,
  },
  listReviews: {
    method: 'GET',
    path: '/api/ci/reviews',
    roles: ROLES,
    summary: 'List reviews, newest first',
    query: paging.extend({ agent_id: id.optional() }),
    reply: pageOf(reviewSummary),
  },
  getReview: {
    method: 'GET',
    path: REVIEW,
    roles: ROLES,
    summary: 'Get a review, or its progress if it is unfinished',
    query: z.strictObject({
      traces: toggle.describe("Include each scenario's traces."),
      diagnose: toggle,
      wait: z.int().min(0).max(30).default(0).describe('Seconds to wait for it to finish.'),
    }),
    reply: review,
  },
  getTrace: {
    method: 'GET',
    path: '/api/ci/traces/{trace_id}',
    roles: ROLES,
    summary: "Get one scenario's traces, by the id in a finding's deep_link",
    reply: caseSchema.pick({ case_id: true, traces: true }).extend({ id, review_id: id }),
  },
  cancelReview: {
    method: 'POST',
    path: `${REVIEW}/cancel`,
    roles: EDITORS,
    summary: 'Stop a review. It ends as an error',
  },
  dismissReview: {
    method: 'POST',
    path: `${REVIEW}/dismiss`,
    roles: ADMINS,
    summary: 'Dismiss a review: its head commit becomes neutral, whatever the verdict',
    body: z.strictObject({ reason: prose.regex(/\S/, 'must not be empty') }),
  },
  rerunReview: {
    method: 'POST',
    path: `${REVIEW}/rerun`,
    roles: SUBMITTERS,
    summary: 'Review the same commits again, with the current suite and gate and no stored results',
    reply: submitted,
  },
} as const satisfies Routes;
