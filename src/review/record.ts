import type { Tally } from '../schema/review.js';
import type { Trace } from '../schema/trace.js';
import type { SideName, TrialResult } from '../schema/trial.js';
import { gates, type Plan, type PlannedCase } from './plan.js';

export interface GradedTrial {
  passed: boolean;
  trace: Trace;
}

export interface SideRecord {
  results: TrialResult[];
  /** The results that say something about the agent. */
  graded: GradedTrial[];
}

/** One scenario's results so far. */
export type CaseRecord = PlannedCase & Record<SideName, SideRecord> & { probe?: TrialResult };

/** Sorts by index, so that the order in which trials finished never shows. */
export function recordCases(plan: Plan, results: Iterable<TrialResult>): CaseRecord[] {
  const records = new Map<string, CaseRecord>(
    plan.cases.map((each) => [
      each.name,
      { ...each, base: { results: [], graded: [] }, head: { results: [], graded: [] } },
    ]),
  );
  const isRetry = ({ spec }: TrialResult) => spec.phase === 'retry';
  const ordered = [...results].sort(
    (one, other) =>
      one.spec.index - other.spec.index || Number(isRetry(one)) - Number(isRetry(other)),
  );
  const place = ({ spec }: TrialResult) => `${spec.side}/${spec.index}/${spec.scenario}`;
  const madeUpFor = new Set(
    ordered.filter((result) => isRetry(result) && 'trace' in result).map(place),
  );
  for (const result of ordered) {
    const record = records.get(result.spec.scenario);
    if (!record) continue;
    if (result.spec.phase === 'probe') {
      record.probe = result;
      continue;
    }
    if (result.outcome === 'deferred' && madeUpFor.has(place(result))) continue;
    const side = record[result.spec.side];
    side.results.push(result);
    if ('trace' in result)
      side.graded.push({ passed: result.outcome === 'pass', trace: result.trace });
  }
  return [...records.values()];
}

export function tally({ graded }: SideRecord): Tally {
  return { passed: graded.filter(({ passed }) => passed).length, trials: graded.length };
}

/** A side's results for the scenarios that gate. */
export function gatingResults(records: CaseRecord[], side: SideName): TrialResult[] {
  return records.filter(gates).flatMap((record) => record[side].results);
}

export function isDeferred({ results }: SideRecord): boolean {
  return results.some(({ outcome }) => outcome === 'deferred');
}

/** Everything that gates has run on head, and has never passed on either side. */
export function nothingPasses(records: CaseRecord[]): boolean {
  const gating = records.filter(gates);
  return (
    gating.length > 0 &&
    gating.every(
      ({ base, head }) =>
        head.graded.length > 0 && ![...base.graded, ...head.graded].some(({ passed }) => passed),
    )
  );
}
