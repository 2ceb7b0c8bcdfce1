// The results of each scenario so far, and ways to count them.
import type { Tally } from '../../schema/review.js';
import { type CheckResult, describeFailures, isPass, type Trace } from '../../schema/trace.js';
import type { Phase, SideName, TrialResult } from '../../schema/trial.js';
import { type Column, isGating, type Plan, type PlannedCase } from './plan.js';

/** A trial that ran and was graded, as opposed to one that was deferred or cut short. */
export interface GradedTrial {
  /** No check that was graded failed. */
  passed: boolean;
  trace: Trace;
  /** The judge was down, so the results of judged checks are unknown. */
  isUnjudged?: boolean;
  phase: Phase;
  draw: number;
}

export interface SideRecord {
  stored: GradedTrial[];
  fresh: GradedTrial[];
  /** This review's results, graded or not. */
  results: TrialResult[];
}

/** What is known of one scenario. The planner adds to it as results come in. */
export type CaseRecord = PlannedCase & Record<Column, SideRecord>;

export function openRecords(plan: Plan): CaseRecord[] {
  return plan.cases.map((each) => {
    const open = (column: Column): SideRecord => ({
      stored: (each.recalled[column] ?? []).map((trace, draw) =>
        gradedTrial(each, column, trace, { phase: 'screen', draw }),
      ),
      fresh: [],
      results: [],
    });
    const head = open('head');
    const base = plan.equalSides && each.origin === 'trusted' ? head : open('base');
    // Base may have failed for a reason that has passed, so a stored failure never excuses head.
    const needsBase =
      !passesAll(head.stored) || plan.subject.gate.block_on_reviewer_severity !== undefined;
    if (base !== head && needsBase && !passesAll(base.stored)) base.stored = [];
    return { ...each, base, head, preview: open('preview') };
  });
}

function passesAll(trials: GradedTrial[]): boolean {
  return trials.length > 0 && trials.every(({ passed }) => passed);
}

/**
 * Orders base's checks like head's, so that an index means the same check on both sides. A check
 * that base lacks counts as passed.
 */
export function gradedTrial(
  { checks: names, checkIds }: Pick<PlannedCase, 'checks' | 'checkIds'>,
  column: Column,
  trace: Trace,
  { phase, draw, isUnjudged }: Pick<GradedTrial, 'phase' | 'draw' | 'isUnjudged'>,
): GradedTrial {
  const passed = isUnjudged ? describeFailures(trace).length === 0 : isPass(trace);
  const trial = { passed, trace, phase, draw, isUnjudged };
  const isLinedUp =
    trace.checks.length === checkIds.length &&
    trace.checks.every(({ id }, index) => id === checkIds[index]);
  if (column !== 'base' || isLinedUp) return trial;
  const checks = checkIds.map(
    (id, index): CheckResult =>
      trace.checks.find((check) => check.id === id) ?? {
        id,
        name: names[index] ?? '',
        type: '',
        kind: 'constraint',
        result: 'pass',
      },
  );
  return { ...trial, trace: { ...trace, checks } };
}

/** The trials that a report shows: the fresh ones, or the stored ones if there are none. */
export function latestTrials({ stored, fresh }: SideRecord): GradedTrial[] {
  return fresh.length > 0 ? fresh : stored;
}

/**
 * The fully graded trials from runs of the suite. Follow-up trials are left out, because they were
 * chosen by an earlier result and so are biased.
 */
export function screened({ stored, fresh }: SideRecord): GradedTrial[] {
  const runs = fresh.filter(
    ({ phase, isUnjudged }) => !isUnjudged && (phase === 'screen' || phase === 'rerun'),
  );
  return runs.length > 0 ? runs : stored;
}

/**
 * Each repeat draws different random faults. Returns the first draw that base passed and head
 * failed.
 */
export function flippedDraw({ hasRandomFaults, base, head }: CaseRecord): number | undefined {
  if (!hasRandomFaults) return undefined;
  const survived = new Set(screened(base).flatMap(({ passed, draw }) => (passed ? draw : [])));
  return screened(head).find(({ passed, draw }) => !passed && survived.has(draw))?.draw;
}

/** Counts the trials in which `holds` is true. Trials for which it is undefined are left out. */
export function tally(
  trials: GradedTrial[],
  holds = ({ passed }: GradedTrial): boolean | undefined => passed,
): Tally {
  const counts = { passed: 0, trials: 0 };
  for (const trial of trials) {
    const held = holds(trial);
    if (held !== undefined) counts.trials++;
    if (held) counts.passed++;
  }
  return counts;
}

export function rateOf({ passed, trials }: Tally): number {
  return passed / trials;
}

/** A side's results for the scenarios that gate. */
export function gatingResults(records: CaseRecord[], side: SideName): TrialResult[] {
  return records.filter(isGating).flatMap((record) => record[side].results);
}

export function passesAny(records: CaseRecord[], side: SideName): boolean {
  return records.some((record) => latestTrials(record[side]).some(({ passed }) => passed));
}

export function alwaysCrashes(side: SideRecord): boolean {
  const trials = latestTrials(side);
  return trials.length > 0 && trials.every(({ trace }) => trace.agent_error !== undefined);
}
