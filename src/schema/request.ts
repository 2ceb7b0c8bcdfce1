// The input of the review engine: both sides and the scenarios to run, as plain data.
import type { Recipe } from './config/config.js';
import type { Harness, Scenario, ToolDescription } from './harness.js';

import type { Case, Review } from './review.js';

export interface Side {
  commit: string;
  recipe: Recipe;
  /** The tools with this side's own descriptions, which are prompts and so part of the agent. */
  tools: ToolDescription[];
  harness: Harness;
  /** A hash of the files that are known to affect the agent's behaviour. */
  filesDigest: string;
  /** The blob id of every other file. Such a file counts once the agent is seen to read it. */
  otherFiles: Record<string, string>;
  /** A hash of `otherFiles` without the suite's files. Used when file reads cannot be detected. */
  allFilesDigest: string;
  /** Why this side's agent cannot start, when that is known beforehand. */
  problem?: string;
}

export interface RequestedCase {
  scenario: Scenario;
  /** The base branch's version, which base runs, if the pull request edits the scenario. */
  original?: Scenario;
  /** The scenario's location on head, which is where annotations go. */
  location: Case['location'];
  /** A `new` or `edited` scenario runs on head alone, under the pull request's harness. */
  origin: Case['origin'];
  /** Added or edited on the base branch after the merge-base, so head could not know of it. */
  postdatesBranch: boolean;
  /** Head also runs the scenario under `proposed`, to show the effect of merging those changes. */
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

/** Everything that the engine needs. Commits and the harness that gates are already resolved. */
export interface ReviewRequest {
  subject: Subject;
  base?: Side;
  head: Side;
  /** Head's agent with the harness as it would be after merging. Equals `head` once accepted. */
  proposed: Side;
  /**
   * Like `proposed`, but with handlers and scorers from head. For scenarios that head adds or
   * edits.
   */
  own: Side;
  /** The suite's name, or null where only part of it is run. */
  wholeSuite: string | null;
  /** Named scorers that only scenarios outside this selection have. */
  scorersElsewhere: string[];
  cases: RequestedCase[];
  harnessDiff: Pick<Review['diff'], 'suite_changed' | 'suite_structurally_changed'>;
  notes: string[];
}
