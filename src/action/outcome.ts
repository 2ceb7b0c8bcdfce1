import type { Approvers } from '../publish/comment-commands.js';
import type { Review } from '../schema/review.js';

export interface Skip {
  kind: 'skip';
  reason: 'fork' | 'draft' | 'dependabot' | 'deleted';
  message: string;
}

/** A run that gives no verdict of its own, and leaves the comment and the check run as they are. */
export interface NoVerdict {
  kind: 'no-verdict';
  green: boolean;
  title: string;
  message: string;
  outputs: { status: 'skipped' | 'blocked' | 'error'; 'skip-reason'?: 'closed' };
}

/** How a pull request's comments could turn a red outcome, and why those it has do not. */
export interface Recourse {
  approvers: Approvers;
  /** The pull request's own, which in a merge queue is not the commit under review. */
  headSha: string | undefined;
  refusals: string[];
}

/** How a run of the Action ended. */
export type Outcome =
  | {
      kind: 'review';
      review: Review;
      /** With its files and the cache. */
      problems: string[];
      /** The platform's GitHub App posts the check run; and the comment, for a review that it has. */
      hasApp?: boolean;
      recourse?: Recourse;
    }
  | Skip
  | {
      kind: 'failure';
      error: unknown;
      override?: NonNullable<Review['override']>;
      recourse?: Recourse;
    };
