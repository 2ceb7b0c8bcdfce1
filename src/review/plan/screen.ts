// The screen is the first run of the suite, on both sides. It finds the scenarios to look into.
import type { SideName } from '../../schema/trial.js';
import { findUnchecked } from './unchecked.js';
import { hasDistinctBase, isCompared, MAX_RUNS, type Plan } from './plan.js';
import { alwaysCrashes, type CaseRecord, latestTrials, passesAny, screened } from './record.js';
import type { Rounds, Steps, TrialToRun } from './rounds.js';

/** Runs one round of the screen. Trials that are postponed are left for `screen` to resume. */
export function* startScreen(rounds: Rounds, toRun: TrialToRun[]): Steps {
  const options = { postponable: true, judgeOptional: true } as const;
  yield* rounds.run(
    'screen',
    toRun.map((planned) => ({ ...planned, ...options })),
    'put off',
  );
}

/**
 * Screens these trials. When an outage or the time budget postpones some, `followUp` first looks
 * into the results so far. If `isBlocked` then holds, the rest is skipped: it could take all the
 * time that is left, and could not change the verdict.
 */
export function* screen(
  rounds: Rounds,
  toRun: TrialToRun[],
  isBlocked: () => boolean,
  followUp?: () => Steps,
): Steps {
  yield* startScreen(rounds, toRun);
  while (rounds.hasPostponed) {
    if (followUp) yield* followUp();
    if (isBlocked()) rounds.requests.isStopped = true;
    yield* rounds.resume((record, side) => side === 'head' || needsBase(rounds.plan, record));
  }
}

/** The scenarios whose results on head could make the review an error, which needs fresh trials. */
export function errorCandidates(records: CaseRecord[]): CaseRecord[] {
  const isFailing =
    records.every(({ head }) => latestTrials(head).length > 0) && !passesAny(records, 'head');
  return isFailing ? records : records.filter(({ head }) => alwaysCrashes(head));
}

/** Reruns the scenarios in which no regression could show so far, in case that was bad luck. */
export function* rerunUnchecked(rounds: Rounds, records: CaseRecord[]): Steps {
  const { plan } = rounds;
  for (let run = 1; run < MAX_RUNS && rounds.missed === 0; run++)
    yield* rounds.run('rerun', suiteRun(plan, unchecked(plan, records), sidesOf(plan)));
}

/** The scenarios in which no regression could show so far, and that may still be rerun. */
export function unchecked(plan: Plan, records: CaseRecord[]): CaseRecord[] {
  const uninformative = new Set(findUnchecked(plan, records)?.records);
  // A crash on base says nothing about its checks, so it must not excuse a failure on head.
  const lacksBase = (record: CaseRecord) =>
    hasDistinctBase(plan) &&
    isCompared(record) &&
    alwaysCrashes(record.base) &&
    !headPasses(plan, record);
  return records.filter(
    (record) =>
      (uninformative.has(record) || lacksBase(record)) &&
      screened(record.head).length < MAX_RUNS * plan.subject.repeats,
  );
}

/** `block_on_reviewer_severity` compares behaviour too, so it needs base even where head passes. */
export function needsBase(plan: Plan, record: CaseRecord): boolean {
  return plan.subject.gate.block_on_reviewer_severity !== undefined || !headPasses(plan, record);
}

/** A scenario that head passes cannot have regressed, whatever happened on base. */
export function headPasses({ subject }: Plan, { head }: CaseRecord): boolean {
  const trials = screened(head);
  return trials.length >= subject.repeats && trials.every(({ passed }) => passed);
}

export function unstoredTrials(plan: Plan, records: CaseRecord[]): TrialToRun[] {
  return suiteRun(plan, records, sidesOf(plan)).filter(
    ({ record, side }) => record[side].stored.length === 0,
  );
}

/** Replaces stored trials with fresh ones, since only fresh trials may block a pull request. */
export function* refresh(rounds: Rounds, records: CaseRecord[], sides: SideName[]): Steps {
  yield* rounds.run('screen', dropStored(rounds.plan, records, sides));
}

/** Discards the stored trials, and returns the trials to run in their place. */
export function dropStored(plan: Plan, records: CaseRecord[], sides: SideName[]): TrialToRun[] {
  const toRun = suiteRun(plan, records, sides).filter(
    ({ record, side }) => record[side].stored.length > 0,
  );
  for (const { record, side } of toRun) record[side].stored = [];
  return toRun;
}

/**
 * One run of these scenarios. The sides alternate, so that a trial cap or a deadline cuts both
 * equally.
 */
export function suiteRun(
  { subject }: Plan,
  records: CaseRecord[],
  sides: SideName[],
): TrialToRun[] {
  const toRun: TrialToRun[] = [];
  for (const record of records)
    for (let repeat = 0; repeat < subject.repeats; repeat++)
      for (const side of sides)
        if (side === 'head' || record.origin === 'trusted') toRun.push({ record, side });
  return toRun;
}

function sidesOf(plan: Plan): SideName[] {
  return hasDistinctBase(plan) ? ['base', 'head'] : ['head'];
}
