import type { Tally } from '../schema/review.js';
import { isPass, type Trace } from '../schema/trace.js';
import type { Phase, SideName, TrialResult } from '../schema/trial.js';
import { type Column, gates, type Plan, type PlannedCase } from './plan.js';

/** A trial that says something about the agent. */
export interface GradedTrial {
  passed: boolean;
  trace: Trace;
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
    return { ...each, base, head, preview: open('preview') };
  });
}

/** Lines base's checks up with head's, so that an index means one check. Base keeps any that it lacks. */
export function gradedTrial(
  { checks: names, checksOnBase }: Pick<PlannedCase, 'checks' | 'checksOnBase'>,
  column: Column,
  trace: Trace,
  { phase, draw }: Pick<GradedTrial, 'phase' | 'draw'>,
): GradedTrial {
  const passed = isPass(trace);
  if (column !== 'base' || !checksOnBase) return { passed, trace, phase, draw };
  const checks = checksOnBase.map(
    (onBase, index): Trace['checks'][number] =>
      trace.checks[onBase] ?? {
        name: names[index] ?? '',
        type: '',
        kind: 'constraint',
        result: 'pass',
      },
  );
  return { passed, trace: { ...trace, checks }, phase, draw };
}

/** What a report shows: fresh trials supersede stored ones. */
export function current({ stored, fresh }: SideRecord): GradedTrial[] {
  return fresh.length > 0 ? fresh : stored;
}

/** The trials from runs of the suite. Others were run because of a result, which biases them. */
export function screened({ stored, fresh }: SideRecord): GradedTrial[] {
  const runs = fresh.filter(({ phase }) => phase === 'screen' || phase === 'rerun');
  return runs.length > 0 ? runs : stored;
}

/** Each repeat meets other random faults. This is the first draw of them that head alone failed. */
export function flippedDraw({ hasRandomFaults, base, head }: CaseRecord): number | undefined {
  if (!hasRandomFaults) return undefined;
  const survived = new Set(screened(base).flatMap(({ passed, draw }) => (passed ? draw : [])));
  return screened(head).find(({ passed, draw }) => !passed && survived.has(draw))?.draw;
}

export function tally(trials: GradedTrial[], holds = ({ passed }: GradedTrial) => passed): Tally {
  return { passed: trials.filter(holds).length, trials: trials.length };
}

export function rateOf({ passed, trials }: Tally): number {
  return passed / trials;
}

/** A side's results for the scenarios that gate. */
export function gatingResults(records: CaseRecord[], side: SideName): TrialResult[] {
  return records.filter(gates).flatMap((record) => record[side].results);
}

export function passesAny(records: CaseRecord[], side: SideName): boolean {
  return records.some((record) => current(record[side]).some(({ passed }) => passed));
}

export function alwaysCrashes(side: SideRecord): boolean {
  const trials = current(side);
  return trials.length > 0 && trials.every(({ trace }) => trace.agent_error !== undefined);
}

/** With no base, head alone. */
export function crashesOnBoth({ base, head }: CaseRecord): boolean {
  return (
    alwaysCrashes(head) && (alwaysCrashes(base) || base.results.length + base.stored.length === 0)
  );
}

/**
 * Why no change could show, if none could. A wrong key need not fail everything, since some
 * scenarios may never reach the model.
 */
export function findBlindness(records: CaseRecord[]): 'nothing passes' | 'most crash' | undefined {
  const gating = records.filter(gates);
  if (gating.length === 0 || gating.some(({ head }) => current(head).length === 0))
    return undefined;
  if (!passesAny(gating, 'base') && !passesAny(gating, 'head')) return 'nothing passes';
  return gating.filter(crashesOnBoth).length > gating.length / 2 ? 'most crash' : undefined;
}
