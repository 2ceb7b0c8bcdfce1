import type { Recipe } from './config/config.js';
import type { Harness, Scenario, ToolDescription } from './harness.js';

import type { Case, Review } from './review.js';

export interface Side {
  commit: string;
  recipe: Recipe;
  /** In this side's own wording, since descriptions are prompts. */
  tools: ToolDescription[];
  harness: Harness;
  /** Names the content of the files that are known to bear on the agent's behaviour. */
  filesDigest: string;
  /** The id of each other file's content. One of these counts once the agent is seen to read it. */
  otherFiles: Record<string, string>;
  /** Names the content of all files but the suite's, for where reads cannot be seen. */
  allFilesDigest: string;
  /** Why this side's agent cannot start, when that is known beforehand. */
  problem?: string;
}

export interface RequestedCase {
  scenario: Scenario;
  /** The version that base can run, where `scenario` is an edited one. */
  original?: Scenario;
  /** Where the scenario stands on head, which is the file that annotations land on. */
  location: Case['location'];
  /** A `new` or `edited` scenario runs on head alone, under the pull request's harness. */
  origin: Case['origin'];
  /** Added or edited on the base branch after the merge-base, so head could not know of it. */
  postdatesBranch: boolean;
  /** Head also runs it under `proposed`, to show what merging that would do. */
  wantsPreview: boolean;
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
  | 'harness_changes'
  | 'override'
>;

/** All that the engine needs to know. Git and trust are settled by the time it exists. */
export interface ReviewRequest {
  subject: Subject;
  base?: Side;
  head: Side;
  /** Head, under the harness as the pull request would leave it. Once accepted, that is `head`. */
  proposed: Side;
  /** The same with all its code from head, for the scenarios that head adds or edits. */
  own: Side;
  /** The suite's name, or null where only part of it is run. */
  wholeSuite: string | null;
  /** Named scorers that only scenarios outside this selection have. */
  scorersElsewhere: string[];
  cases: RequestedCase[];
  harnessDiff: Pick<Review['diff'], 'suite_changed' | 'suite_structurally_changed'>;
  notes: string[];
}
