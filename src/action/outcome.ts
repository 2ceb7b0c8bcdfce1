import type { Approvers } from '../publish/comment-commands.js';
import type { Review } from '../schema/review.js';

/**
 * The first word of a skip's title. Later runs read it back from check runs on GitHub, including
 * those posted by earlier releases, so it must not change.
 */
export const SKIPPED_TITLE = 'Skipped';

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

/** What a red outcome needs in order to suggest `/dystopic accept` and `/dystopic override`. */
export interface UnblockContext {
  approvers: Approvers;
  /** The pull request's head. In a merge queue, this differs from the commit under review. */
  headSha: string | undefined;
  /** Why the commands posted so far were not honoured. */
  refusals: string[];
}

/** How a run of the Action ended. */
export type Outcome =
  | {
      kind: 'review';
      review: Review;
      /** Failures to write the reports or use the cache. They are shown as warnings. */
      problems: string[];
      /**
       * The platform's GitHub App posts the check run, and also the comment if the review has an id
       * there.
       */
      hasApp?: boolean;
      unblock?: UnblockContext;
    }
  | Skip
  | {
      kind: 'failure';
      error: unknown;
      override?: NonNullable<Review['override']>;
      unblock?: UnblockContext;
    };
