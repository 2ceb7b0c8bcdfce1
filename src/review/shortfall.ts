import type { Review } from '../schema/review.js';
import { describeFailures, type Trace } from '../schema/trace.js';
import type { SideName, TrialResult } from '../schema/trial.js';
import { count } from '../text/phrases.js';
import { measureFloor } from './floor.js';
import { gates, isHeadOnly, type Plan } from './plan.js';
import { type CaseRecord, gatingResults, nothingPasses } from './record.js';

/** Why a review checked less than it set out to. */
export type Shortfall =
  /** Nothing that ran can be believed. */
  | { kind: 'fault'; message: string }
  /** Head kept the review from finishing. A green skip would let it choose not to be checked. */
  | { kind: 'stall'; message: string }
  | { kind: NonNullable<Review['incomplete']>; message: string };

/** Two sides of equal speed rarely end together, so head is blamed only past these margins. */
const STALL_RATIO = 1.5;
const STALL_SLACK_MS = 500;

export function findShortfall(plan: Plan, all: CaseRecord[]): Shortfall | undefined {
  const fault = findFault(plan, all);
  if (fault !== undefined) return { kind: 'fault', message: fault };

  const records = all.filter(gates);
  const { repeats } = plan.subject;
  const baseProblem = findBaseProblem(records);
  // A scenario that head passes cannot have regressed, whatever became of base.
  const needsBase = ({ base, head }: CaseRecord) =>
    !isHeadOnly(plan) &&
    (base.graded.length < repeats || baseProblem !== undefined) &&
    head.graded.some(({ passed }) => !passed);
  const unsettled = records.filter(
    (record) => record.head.graded.length < repeats || needsBase(record),
  );
  if (unsettled.length === 0 && measureFloor(plan, records).state !== 'open') return undefined;

  const [base, head] = [gatingResults(records, 'base'), gatingResults(records, 'head')];
  const probes = records.flatMap(({ probe }) => probe ?? []);
  const left =
    unsettled.length > 0
      ? `${count(unsettled.length, 'scenario')} unchecked`
      : 'a missed floor not measured again';

  const headDeferral = reasonFor(
    'deferred',
    records.flatMap((record) => (record.base.graded.length > 0 ? record.head.results : [])),
  );
  if (
    headDeferral !== undefined &&
    probes.length > 0 &&
    probes.every((probe) => 'trace' in probe)
  ) {
    return {
      kind: 'stall',
      message: `Head keeps reporting that its provider is busy while base gets answers, which leaves ${left}. Check how head calls its model. It said: ${headDeferral}`,
    };
  }
  const outOfTime = [...base, ...head, ...probes].some(({ outcome }) => outcome === 'unfinished');
  const baseDeferral = reasonFor('deferred', [...base, ...probes]);
  if (outOfTime && baseDeferral === undefined && headUsedTheTime(base, head)) {
    return {
      kind: 'stall',
      message: `Head used up the time budget while base finished its trials, which leaves ${left}. Find what makes head slow or hang, or raise timeout-minutes.`,
    };
  }
  const deferral = baseDeferral ?? (outOfTime ? undefined : reasonFor('deferred', head));
  if (deferral !== undefined) {
    return {
      kind: 'quota',
      message: `The model provider stayed busy or out of reach, which leaves ${left}. Re-run when it is back, or check its address. It said: ${deferral}`,
    };
  }
  if (outOfTime) {
    return {
      kind: 'timeout',
      message: `The time budget ended with ${left}. Re-run, with a higher timeout-minutes or concurrency if it happens again.`,
    };
  }
  if (
    baseProblem !== undefined &&
    records.every((record) => record.head.graded.length >= repeats)
  ) {
    return {
      kind: 'base',
      message: `Head fails ${count(unsettled.length, 'scenario')}, with no base to compare with. Re-run once base works. ${baseProblem}`,
    };
  }
  return {
    kind: 'budget',
    message: `The cap of ${count(plan.maxTrials, 'trial')} was spent with ${left}. Re-run with a higher max-trials.`,
  };
}

/** Why base is no baseline, if it is none. A base that always crashes would excuse any failure. */
export function findBaseProblem(records: CaseRecord[]): string | undefined {
  const results = gatingResults(records, 'base');
  const setup = reasonFor('unavailable', results);
  if (setup !== undefined) return `Base could not be set up: ${setup}`;
  const traces = results.flatMap((result) => ('trace' in result ? result.trace : []));
  const [first] = traces;
  if (
    !first ||
    traces.length < results.length ||
    traces.some((trace) => trace.agent_error === undefined)
  )
    return undefined;
  return `Base finished no scenario: ${failureWithLog(first)}`;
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
  const where = first?.base.graded.length ? 'either side' : 'head';
  const example = first && trace ? ` In "${first.name}", ${failureWithLog(trace)}` : '';
  const advice =
    trace?.agent_error === undefined
      ? 'Check the scorers, and the answers that the agent gives.'
      : 'Look for a wrong key, a file that is not committed, or a variable that agent.pass_env lacks.';
  return `No scenario passes on ${where}, so a change could not show. ${advice}${example}`;
}

function failureWithLog(trace: Trace): string {
  return [describeFailures(trace)[0], trace.log].filter(Boolean).join('\n');
}

function reasonFor(
  outcome: 'deferred' | 'unavailable' | 'broken',
  results: TrialResult[],
): string | undefined {
  const found = results.find((result) => result.outcome === outcome);
  return found && 'reason' in found ? found.reason : undefined;
}

function headUsedTheTime(base: TrialResult[], head: TrialResult[]): boolean {
  const latencies = base.flatMap((result) => ('trace' in result ? result.trace.latency_ms : []));
  if (latencies.length === 0) return false;
  if (latencies.length === base.length) {
    // Once base is done head has the whole pool, and an equal needs about one more trial's time.
    const lastEnd = (results: TrialResult[]) => highest(results.map(({ endedMs }) => endedMs));
    return lastEnd(head) - lastEnd(base) > STALL_RATIO * highest(latencies) + STALL_SLACK_MS;
  }
  // A head that hangs in the pool's only place keeps base from finishing too.
  const total = (results: TrialResult[]) =>
    results.reduce((sum, { elapsedMs }) => sum + elapsedMs, 0);
  const basePace = total(base) / base.filter(({ elapsedMs }) => elapsedMs > 0).length;
  return total(head) > STALL_RATIO * basePace * head.length;
}

function highest(numbers: number[]): number {
  return numbers.reduce((most, number) => Math.max(most, number), 0);
}
