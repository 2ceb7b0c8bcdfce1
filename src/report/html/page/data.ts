// What the page shows. All wording is settled before it gets here, so the browser needs no schema.
import type { Case, Finding, Review } from '../../../schema/review.js';
import type { SideName } from '../../../schema/trial.js';

export type Tone = 'bad' | 'unsure' | 'good' | 'plain';

export interface PageCase {
  name: string;
  /** The fragment of a link to it. */
  anchor: string;
  /** Its place in the suite, by which its traces are found. */
  index: number;
  /** What the list can be filtered by. */
  kind: string;
  label: string;
  tone: Tone;
  /** Why it is of interest, in a line. */
  summary: string;
  failure: string;
  location: string;
  /** Whether each trial passed. */
  trials: Record<SideName, boolean[]>;
  /** The trials to show first. */
  shown: Record<SideName, number>;
  criteria: string[];
  remarks: string[];
  finding?: Pick<Finding, 'title' | 'rationale'> & { severity: string };
}

export interface PageData {
  status: Review['status'];
  tone: Tone;
  headline: string;
  facts: string[];
  /** Facts that few readers need. */
  details: string[];
  /** Why the review is red. */
  reasons: string[];
  notes: string[];
  sides: readonly SideName[];
  /** Worst first. */
  cases: PageCase[];
}

export type Traces = Case['traces'];
export type LoadTraces = (index: number) => Promise<Traces>;

/** Traces are packed this many cases at a time, and unpacked only when one is opened. */
export const CASES_PER_PACK = 25;

export const ELEMENT_IDS = { root: 'report', data: 'report-data', pack: 'traces-' };
