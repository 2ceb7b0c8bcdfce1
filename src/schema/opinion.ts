// Questions to, and answers from, the reviewer: a model that compares a base and a head trace.
import type { Finding } from './review.js';
import type { Trace } from './trace.js';
import type { Outage, SideName } from './trial.js';

/** A trial of each side, to be shown together. */
export type ShownTraces = Record<SideName, Trace>;

export interface Opinion extends Pick<Finding, 'severity' | 'title' | 'rationale' | 'evidence'> {
  /** The side whose trace contains the quoted evidence. Absent if neither trace does. */
  quotes?: SideName;
}

/** What the planner wants the reviewer's opinion on. */
export interface ReviewerQuestion {
  /** Stable across processes, and unique within a review. */
  id: string;
  scenario: string;
  shownTraces: ShownTraces;
}

export type ReviewerAnswer =
  | { outcome: 'opinion'; opinion: Opinion }
  | ({ outcome: 'deferred' } & Outage)
  | { outcome: 'broken'; reason: string }
  | { outcome: 'unfinished' | 'postponed' };
