import { isGating, isHeadOnly, type Plan } from './plan.js';
import { alwaysCrashes, type CaseRecord, latestTrials, passesAny } from './record.js';

/**
 * Gating scenarios that fail or crash on both sides, so that a regression could not show in them.
 */
export interface Unchecked {
  cause: 'nothing passes' | 'crashes';
  records: CaseRecord[];
}

export function findUnchecked(plan: Plan, all: CaseRecord[]): Unchecked | undefined {
  const gating = all.filter(isGating);
  const isRun = gating.length > 0 && gating.every(({ head }) => latestTrials(head).length > 0);
  if (isRun && !passesAny(gating, 'base') && !passesAny(gating, 'head'))
    return { cause: 'nothing passes', records: gating };
  const records = gating.filter(crashesOnBoth);
  // With no base nothing is compared, and a few crashes are failures like any other.
  const least = isHeadOnly(plan) ? gating.length / 2 : 1;
  return records.length > 0 && records.length >= least ? { cause: 'crashes', records } : undefined;
}

/** If base has no results, only head has to crash. */
function crashesOnBoth({ base, head }: CaseRecord): boolean {
  return (
    alwaysCrashes(head) && (alwaysCrashes(base) || base.results.length + base.stored.length === 0)
  );
}
