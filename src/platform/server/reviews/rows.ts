import { sql } from 'kysely';
import type { ReviewStatus } from '../../api/ci.js';
import type { Db } from '../../db/tables.js';
import type { Submission } from '../../../schema/empty-review.js';
import type { Review } from '../../../schema/review.js';

const DISMISSAL = sql<Review['override']>`(
  select json_build_object('by', d.by, 'reason', d.reason) from dismissals d
  join runs h on h.id = reviews.head_run_id and (d.agent_id, d.commit_sha) = (h.agent_id, h.commit_sha))`;

/** A review's status, after any dismissal. */
export const STATUS = sql<ReviewStatus>`
  case when reviews.status <> 'pending' and ${DISMISSAL} is not null then 'neutral' else reviews.status end`;

/** Selects reviews, joined with their runs' repository, suite and commits. */
export function reviewRows(db: Db) {
  return db
    .selectFrom('reviews')
    .innerJoin('runs as head', 'head.id', 'head_run_id')
    .leftJoin('runs as base', 'base.id', 'base_run_id')
    .innerJoin('agents', 'agents.id', 'reviews.agent_id')
    .select([
      'reviews.id',
      'reviews.org_id',
      'reviews.agent_id',
      'pr_number',
      'branch',
      'reviews.created_at',
    ])
    .select([
      'head.repo',
      'head.suite',
      'head.repeats',
      'head.epoch',
      'head.config_hash',
      'config_path as config',
    ])
    .select([
      'head.commit_sha as head_sha',
      'base.commit_sha as base_sha',
      'cancellation',
      'is_whole',
    ])
    .select([STATUS.as('status'), DISMISSAL.as('dismissal')]);
}

export type ReviewRow = Awaited<
  ReturnType<ReturnType<typeof reviewRows>['executeTakeFirstOrThrow']>
>;

export function submissionOf(row: ReviewRow): Submission {
  const { id, repo, pr_number, branch, config, suite, repeats, base_sha, head_sha } = row;
  return {
    review_id: String(id),
    repo,
    pr_number,
    branch,
    config,
    suite,
    repeats,
    base_sha,
    head_sha,
  };
}
