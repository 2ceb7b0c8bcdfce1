import type { Review } from '../schema/review.js';

export interface Skip {
  kind: 'skip';
  reason: 'fork' | 'draft' | 'dependabot' | 'deleted';
  message: string;
}

/** How a run of the Action ended. */
export type Outcome =
  { kind: 'review'; review: Review } | Skip | { kind: 'failure'; error: unknown };
