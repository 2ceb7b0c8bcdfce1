// The gate rules that look at head alone: the pass-rate floor, `block_on_scorers` and edited
// scenarios.
import { isAdvisory } from '../../schema/config/config.js';
import type { CheckResult } from '../../schema/trace.js';
import { isGating, isHeadOnly, MAX_RUNS, type Plan } from './plan.js';
import { type CaseRecord, type GradedTrial, screened, tally } from './record.js';
import type { Rounds, Steps, TrialToRun } from './rounds.js';
import { dropStored, suiteRun, screen } from './screen.js';
import { everyTrial } from '../confirm/signals.js';

export type FloorState =
  | { state: 'none' | 'met' }
  /** `open`: the rate is below the floor, but further runs of the suite could still meet it. */
  | { state: 'open' | 'missed'; rate: number; floor: number };

/** An edited scenario has no base to compare with, so head gets this many fresh tries at it. */
const TRIES_OF_EDITED = 5;

/** Runs the fresh trials that these rules need before they may block. */
export function* settleHeadOnlyTiers(rounds: Rounds, records: CaseRecord[]): Steps {
  const { plan } = rounds;
  const counted = records.filter(countsForHeadOnlyTiers);
  const refreshHead = (stale: CaseRecord[]) =>
    screen(rounds, dropStored(plan, stale, ['head']), () => failsHeadOnlyTier(plan, records));

  const names = isHeadOnly(plan) ? [] : plan.subject.gate.block_on_scorers;
  const failsNamed = ({ head }: CaseRecord) =>
    names.some(
      (name) => hasResult(head.stored, name, 'fail') || hasResult(head.stored, name, 'not_run'),
    );
  yield* refreshHead(counted.filter(failsNamed));

  if (!['none', 'met'].includes(measureFloor(plan, counted).state)) yield* refreshHead(counted);
  for (let run = 1; run < MAX_RUNS && measureFloor(plan, counted).state === 'open'; run++) {
    if (counted.some(({ head }) => screened(head).length < run * plan.subject.repeats)) break;
    yield* rounds.run('rerun', suiteRun(plan, counted, ['head']));
  }

  // A second try clears most flaky failures. Scenarios that still fail get their other tries at
  // once.
  for (const tries of [2, TRIES_OF_EDITED]) {
    const toRun = failingEdited(plan, records).flatMap((record) =>
      Array.from({ length: tries - record.head.fresh.length }, (_, copy): TrialToRun => ({
        record,
        side: 'head',
        copy,
      })),
    );
    yield* rounds.run('recheck', toRun);
  }
}

/** Whether the fresh trials so far make the floor or `block_on_scorers` sure to block. */
export function failsHeadOnlyTier(plan: Plan, records: CaseRecord[]): boolean {
  const names = isHeadOnly(plan) ? [] : plan.subject.gate.block_on_scorers;
  const counted = records
    .filter(countsForHeadOnlyTiers)
    .map((record) => ({ ...record, head: { ...record.head, stored: [] } }));
  return (
    measureFloor(plan, counted).state === 'missed' ||
    counted.some(({ head }) => names.some((name) => hasResult(head.fresh, name, 'fail')))
  );
}

export function countsForHeadOnlyTiers(record: CaseRecord): boolean {
  return isGating(record) && !record.postdatesBranch;
}

export function hasResult(
  trials: GradedTrial[],
  name: string,
  result: CheckResult['result'],
): boolean {
  return trials.some(
    ({ trace, isUnjudged }) =>
      !(isUnjudged && result === 'not_run') &&
      trace.checks.some((check) => check.name === name && check.result === result),
  );
}

export function measureFloor({ subject }: Plan, records: CaseRecord[]): FloorState {
  const floor = subject.gate.block_on_min_pass_rate;
  if (!floor) return { state: 'none' };
  const tallies = records.filter(countsForHeadOnlyTiers).map(({ head }) => {
    const graded = screened(head);
    // A trial that failed a plain check has failed, whatever the judge would have said.
    const failed = head.fresh.filter(
      ({ phase, isUnjudged, passed }) => phase === 'screen' && isUnjudged && !passed,
    );
    return tally([...graded, ...failed.slice(0, Math.max(0, subject.repeats - graded.length))]);
  });
  if (tallies.length === 0) return { state: 'none' };

  const trials = tallies.reduce((total, each) => total + each.trials, 0);
  const passed = tallies.reduce((total, each) => total + each.passed, 0);
  const rate = trials > 0 ? passed / trials : 0;
  const wholeRuns = tallies.every(
    (each) => each.trials === trials / tallies.length && each.trials % subject.repeats === 0,
  );
  if (wholeRuns && rate >= floor) return { state: 'met' };

  // Once passing every remaining trial would not be enough, there is no need to run them.
  const most = MAX_RUNS * subject.repeats * tallies.length;
  return { state: (most - trials + passed) / most < floor ? 'missed' : 'open', rate, floor };
}

/** The edited scenarios that head has failed in all of its tries. */
export function failedEditedScenarios(plan: Plan, records: CaseRecord[]): CaseRecord[] {
  return failingEdited(plan, records).filter(({ head }) => head.fresh.length >= TRIES_OF_EDITED);
}

function failingEdited({ subject }: Plan, records: CaseRecord[]): CaseRecord[] {
  if (isAdvisory(subject.gate)) return [];
  return records.filter((record) => {
    const trials = record.origin === 'edited' && isGating(record) ? everyTrial(record.head) : [];
    return trials.length > 0 && !trials.some(({ passed }) => passed);
  });
}
