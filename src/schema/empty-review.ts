import { gateSchema } from './config/config.js';
import { noModelTokens, type Review } from './review.js';

export type Submission = Pick<
  Review,
  | 'review_id'
  | 'repo'
  | 'pr_number'
  | 'branch'
  | 'config'
  | 'suite'
  | 'repeats'
  | 'base_sha'
  | 'head_sha'
>;

export type Ending = { error: string } | { incomplete: 'timeout' | 'quota'; note: string };

/** A platform review that ended with no results, and records only the reason. */
export function emptyReview(submission: Submission, ending: Ending): Review {
  const incomplete = 'incomplete' in ending ? ending.incomplete : null;
  return {
    schema_version: 1,
    ...submission,
    created_at: new Date().toISOString(),
    report_url: null,
    status: incomplete ? 'neutral' : 'error',
    harness_sha: null,
    uncommitted: false,
    head_only: submission.base_sha === null,
    incomplete,
    quota_deferred: incomplete === 'quota',
    error: 'error' in ending ? ending.error : null,
    gate: gateSchema.parse({}),
    gate_location: null,
    harness_changes: null,
    override: null,
    blocking_reasons: [],
    notes: 'note' in ending ? [ending.note] : [],
    pass_rate: { base: null, head: null },
    findings: [],
    cases: [],
    diff: {
      intersecting: 0,
      regressions: 0,
      constraint_regressions: 0,
      broad_drop: false,
      improvements: 0,
      suite_changed: [],
      suite_structurally_changed: false,
    },
    usage: {
      trials_run: 0,
      trials_reused: 0,
      tokens: 0,
      tokens_by_role: { agent: { base: 0, head: 0 }, ...noModelTokens() },
      duration_ms: 0,
    },
  };
}
