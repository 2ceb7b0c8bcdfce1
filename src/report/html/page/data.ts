// What the page shows. All wording is settled before it gets here, so the browser needs no schema.
import type { Case, Finding, Review } from '../../../schema/review.js';
import type { SideName } from '../../../schema/trial.js';

export type Tone = 'bad' | 'unsure' | 'good' | 'plain';

/** `unjudged`: no check failed, but the judge model did not answer. */
export type TrialState = 'pass' | 'fail' | 'unjudged';

export interface PageCase {
  name: string;
  /** The URL fragment that opens this scenario. */
  anchor: string;
  /** The scenario's position in the suite, which is used to find its traces. */
  index: number;
  /** What the list can be filtered by. */
  kind: string;
  label: string;
  tone: Tone;
  /** The finding or failure, in one line. */
  summary: string;
  failure: string;
  location: string;
  trials: Record<SideName, TrialState[]>;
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
  /** The lines that explain the verdict. */
  reasons: string[];
  notes: string[];
  sides: readonly SideName[];
  /** Worst first. */
  cases: PageCase[];
}

export type Traces = Case['traces'];
export type LoadTraces = (index: number) => Promise<Traces>;

/** Traces are packed this many scenarios at a time, and unpacked only when one is opened. */
export const CASES_PER_PACK = 25;

export const ELEMENT_IDS = { root: 'report', data: 'report-data', pack: 'traces-' };
