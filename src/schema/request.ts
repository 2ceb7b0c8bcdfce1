import type { Recipe } from './config.js';
import type { Harness, Scenario, ToolDescription } from './harness.js';
import type { Location } from './preflight.js';
import type { Review } from './review.js';

export interface Side {
  commit: string;
  recipe: Recipe;
  /** In this side's own wording, since descriptions are prompts. */
  tools: ToolDescription[];
  harness: Harness;
  /** Why this side's agent cannot start, when that is known beforehand. */
  problem?: string;
}

export interface RequestedCase {
  scenario: Scenario;
  /** Where the scenario stands on head, which is the file that annotations land on. */
  location: Location;
  /** Added by the pull request: it runs on head alone, under `proposed`, and does not gate. */
  isNew: boolean;
  /** Added or edited on the base branch after the merge-base, so head could not know of it. */
  postdatesBranch: boolean;
}

/** What is under review, copied into the review as it is. */
export type Subject = Pick<
  Review,
  | 'repo'
  | 'pr_number'
  | 'branch'
  | 'config'
  | 'suite'
  | 'repeats'
  | 'base_sha'
  | 'head_sha'
  | 'harness_sha'
  | 'uncommitted'
  | 'gate'
  | 'gate_location'
>;

/** All that the engine needs to know. Git and trust are settled by the time it exists. */
export interface ReviewRequest {
  subject: Subject;
  base?: Side;
  head: Side;
  /** The pull request's own harness. */
  proposed: Harness;
  /** Whether it changes handlers or scorers, which then have to load: merged broken, they would stop every review. */
  changesHarnessCode: boolean;
  /** Named scorers that only scenarios outside this selection have. */
  scorersElsewhere: string[];
  cases: RequestedCase[];
  harnessDiff: Pick<Review['diff'], 'suite_changed' | 'suite_structurally_changed'>;
  notes: string[];
}
