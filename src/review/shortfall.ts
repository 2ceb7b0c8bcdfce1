import type { Review } from '../schema/review.js';
import type { SideName, TrialResult } from '../schema/trial.js';
import { count } from '../text/phrases.js';
import { measureFloor } from './floor.js';
import { gates, isHeadOnly, type Plan } from './plan.js';
import { anyDeferred, type CaseRecord, gatingResults, nothingPasses } from './record.js';
import { describeFailures } from '../schema/trace.js';

/** Why a review checked less than it set out to. */
export type Shortfall =
  /** Nothing that ran can be believed. */
  | { kind: 'fault'; message: string }
  /** Head kept the review from finishing. A green skip would let it choose not to be checked. */
  | { kind: 'stall'; message: string }
  | { kind: NonNullable<Review['incomplete']>; message: string };

/** Head is blamed for the time once it has used this many times what base needs for the suite. */
const STALL_RATIO = 1.5;

export function findShortfall(plan: Plan, records: CaseRecord[]): Shortfall | undefined {
  const fault = findFault(plan, records);
  if (fault !== undefined) return { kind: 'fault', message: fault };

  const { repeats } = plan.subject;
  // A scenario that head passes cannot have regressed, whatever became of base.
  const unsettled = records
    .filter(gates)
    .filter(
      ({ base, head }) =>
        head.graded.length < repeats ||
        (!isHeadOnly(plan) &&
          base.graded.length < repeats &&
          head.graded.some(({ passed }) => !passed)),
    );
  if (unsettled.length === 0 && measureFloor(plan, records).state !== 'open') return undefined;

  const [base, head] = [gatingResults(records, 'base'), gatingResults(records, 'head')];
  const left =
    unsettled.length > 0
      ? `${count(unsettled.length, 'scenario')} unchecked`
      : 'a missed floor not measured again';
  const baseWorks = base.some((result) => 'trace' in result) && !anyDeferred(records, 'base');

  const deferral = reasonFor('deferred', [...head, ...base]);
  if (deferral !== undefined) {
    return baseWorks
      ? {
          kind: 'stall',
          message: `Head keeps reporting that its provider is busy while base gets answers, which leaves ${left}. Check how head calls its model. It said: ${deferral}`,
        }
      : {
          kind: 'quota',
          message: `The model provider stayed busy or out of reach, which leaves ${left}. Re-run when it is back. It said: ${deferral}`,
        };
  }
  if ([...base, ...head].some(({ outcome }) => outcome === 'unfinished')) {
    return baseWorks && headUsedTheTime(base, head)
      ? {
          kind: 'stall',
          message: `Head used up the time budget while base finished its trials, which leaves ${left}. Find what makes head slow or hang, or raise timeout-minutes.`,
        }
      : {
          kind: 'timeout',
          message: `The time budget ended with ${left}. Re-run, with a higher timeout-minutes or concurrency if it happens again.`,
        };
  }
  const baseProblem = reasonFor('unavailable', base);
  if (
    baseProblem !== undefined &&
    unsettled.some((record) => record.head.graded.length >= repeats)
  ) {
    return {
      kind: 'base',
      message: `Head fails ${count(unsettled.length, 'scenario')}, and base could not be set up to compare with. Re-run once base works: ${baseProblem}`,
    };
  }
  return {
    kind: 'budget',
    message: `The cap of ${count(plan.maxTrials, 'trial')} was spent with ${left}. Re-run with a higher max-trials.`,
  };
}

function findFault(plan: Plan, records: CaseRecord[]): string | undefined {
  const resultsOf = (side: SideName) => records.flatMap((record) => record[side].results);
  const headProblem = reasonFor('unavailable', resultsOf('head'));
  if (headProblem !== undefined) return `Head could not be set up: ${headProblem}`;
  const broken = reasonFor('broken', [...resultsOf('head'), ...resultsOf('base')]);
  if (broken !== undefined) return `The harness failed, so the agent cannot be graded. ${broken}`;
  if (!nothingPasses(records)) return undefined;

  const first = records.find(gates);
  const trace = first?.head.graded[0]?.trace;
  const example =
    first && trace
      ? ` In "${first.name}", ${[describeFailures(trace)[0], trace.log].filter(Boolean).join('\n')}`
      : '';
  return `No scenario passes${isHeadOnly(plan) ? '' : ' on either side'}, so nothing was checked. Look for a wrong key or a broken setup.${example}`;
}

export function reasonFor(
  outcome: 'deferred' | 'unavailable' | 'broken',
  results: TrialResult[],
): string | undefined {
  const found = results.find((result) => result.outcome === outcome);
  return found && 'reason' in found ? found.reason : undefined;
}

/** Two sides of equal speed rarely end together, so being last is not enough. */
function headUsedTheTime(base: TrialResult[], head: TrialResult[]): boolean {
  const total = (results: TrialResult[]) =>
    results.reduce((sum, { elapsedMs }) => sum + elapsedMs, 0);
  const basePace = total(base) / base.filter(({ elapsedMs }) => elapsedMs > 0).length;
  return total(head) > STALL_RATIO * basePace * head.length;
}
