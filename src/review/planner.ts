import type { Review } from '../schema/review.js';
import type { SideName, TrialResult, TrialSpec } from '../schema/trial.js';
import { assembleReview } from './assemble.js';
import { heldAbsolutely, measureFloor } from './floor.js';
import {
  gates,
  isHeadOnly,
  MOST_RUNS,
  type Plan,
  type PlannedCase,
  type Results,
  trialSpec,
} from './plan.js';
import { isDeferred, nothingPasses, recordCases } from './record.js';

export type Step = { run: TrialSpec[] } | { review: Review };

/**
 * The trials to run now, or the finished review. It depends on its arguments alone, so a driver
 * may stop at any point and carry on from the results it kept.
 */
export function next(plan: Plan, results: Results): Step {
  const all = [...results.trials.values()];
  const room = plan.maxTrials - all.filter((result) => 'trace' in result).length;
  if (room > 0 && !all.some(endsReview)) {
    for (const stage of stages(plan, all)) {
      const run = stage.filter(({ id }) => !results.trials.has(id));
      if (run.length > 0) return { run: run.slice(0, room) };
    }
  }
  return { review: assembleReview(plan, results) };
}

/** After such a result no further trial can change the verdict. */
export function endsReview({ outcome, spec }: TrialResult): boolean {
  return (
    outcome === 'broken' ||
    outcome === 'unfinished' ||
    (outcome === 'unavailable' && spec.side === 'head')
  );
}

/** A stage is asked for only once the ones before it have all their results. */
function* stages(plan: Plan, results: TrialResult[]): Generator<TrialSpec[]> {
  const sides: SideName[] = isHeadOnly(plan) ? ['head'] : ['base', 'head'];
  const gating = plan.cases.filter(gates);
  let wanted = runOf(plan, gating, sides, 0);

  for (let run = 1; wanted.length > 0; run++) {
    yield wanted;
    const sofar = results.filter(({ spec }) => spec.index < run * plan.subject.repeats);
    yield secondChance(plan, sofar, (run - 1) * plan.subject.repeats);
    const records = recordCases(plan, sofar).filter(gates);
    if (records.some(({ base, head }) => isDeferred(base) || isDeferred(head))) return;
    if (run === MOST_RUNS) wanted = [];
    else if (nothingPasses(records)) wanted = runOf(plan, gating, sides, run);
    else if (measureFloor(plan, records).state === 'open')
      wanted = runOf(plan, records.filter(heldAbsolutely), ['head'], run);
    else wanted = [];
  }

  // These go last, so that they cannot use up the time or the trials that the verdict needs.
  yield runOf(
    plan,
    plan.cases.filter((each) => !gates(each)),
    sides,
    0,
  );
}

/** Base may have finished before an outage began, so both are asked again before head is blamed. */
function secondChance(plan: Plan, results: TrialResult[], index: number): TrialSpec[] {
  const firstTries = results.filter(({ spec }) => spec.phase !== 'retry');
  const records = recordCases(plan, firstTries).filter(gates);
  const stuck = records.find(({ base, head }) => isDeferred(head) && base.graded.length > 0);
  if (!stuck) return [];
  const retries = records
    .flatMap(({ base, head }) => [...base.results, ...head.results])
    .filter(({ outcome }) => outcome === 'deferred')
    .map(({ spec }) => trialSpec(spec.side, spec.scenario, 'retry', spec.index));
  return [trialSpec('base', stuck.name, 'probe', index), ...retries];
}

function runOf(
  { subject: { repeats } }: Plan,
  cases: PlannedCase[],
  sides: SideName[],
  run: number,
): TrialSpec[] {
  const phase = run === 0 ? 'screen' : 'rerun';
  return cases.flatMap(({ name, isNew }) =>
    Array.from({ length: repeats }, (_, repeat) =>
      sides
        .filter((side) => side === 'head' || !isNew)
        .map((side) => trialSpec(side, name, phase, run * repeats + repeat)),
    ).flat(),
  );
}
