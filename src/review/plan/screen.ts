import type { SideName } from '../../schema/trial.js';
import { findUnchecked } from './unchecked.js';
import { hasDistinctBase, isCompared, MOST_RUNS, type Plan } from './plan.js';
import { alwaysCrashes, type CaseRecord, current, passesAny, screened } from './record.js';
import type { Rounds, Steps, Want } from './rounds.js';

/** Starts screening these trials. Those that are postponed are left to the `screen` that is under way. */
export function* startScreen(rounds: Rounds, wants: Want[]): Steps {
  const options = { postponable: true, judgeOptional: true } as const;
  yield* rounds.run(
    'screen',
    wants.map((want) => ({ ...want, ...options })),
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
  wants: Want[],
  isBlocked: () => boolean,
  followUp?: () => Steps,
): Steps {
  yield* startScreen(rounds, wants);
  while (rounds.hasPostponed) {
    if (followUp) yield* followUp();
    if (isBlocked()) rounds.requests.isStopped = true;
    yield* rounds.resume((record, side) => side === 'head' || needsBase(rounds.plan, record));
  }
}

/** The scenarios whose results on head would make the review an error. Stored results may not decide that. */
export function errorCandidates(records: CaseRecord[]): CaseRecord[] {
  const isFailing =
    records.every(({ head }) => current(head).length > 0) && !passesAny(records, 'head');
  return isFailing ? records : records.filter(({ head }) => alwaysCrashes(head));
}

/** Gives further runs to the scenarios in which no change could show so far, in case that was luck. */
export function* rerunUnchecked(rounds: Rounds, records: CaseRecord[]): Steps {
  const { plan } = rounds;
  for (let run = 1; run < MOST_RUNS && rounds.missed === 0; run++)
    yield* rounds.run('rerun', runOf(plan, unchecked(plan, records), sidesOf(plan)));
}

export function unchecked(plan: Plan, records: CaseRecord[]): CaseRecord[] {
  const blind = new Set(findUnchecked(plan, records)?.records);
  // A crash says nothing of base's checks, and so must not excuse head.
  const lacksBase = (record: CaseRecord) =>
    hasDistinctBase(plan) &&
    isCompared(record) &&
    alwaysCrashes(record.base) &&
    !headPasses(plan, record);
  return records.filter(
    (record) =>
      (blind.has(record) || lacksBase(record)) &&
      screened(record.head).length < MOST_RUNS * plan.subject.repeats,
  );
}

/** The reviewer's tier compares behaviour too, and so needs base even where head passes. */
export function needsBase(plan: Plan, record: CaseRecord): boolean {
  return plan.subject.gate.block_on_reviewer_severity !== undefined || !headPasses(plan, record);
}

/** A scenario that head passes cannot have regressed, whatever became of base. */
export function headPasses({ subject }: Plan, { head }: CaseRecord): boolean {
  const trials = screened(head);
  return trials.length >= subject.repeats && trials.every(({ passed }) => passed);
}

export function unstored(plan: Plan, records: CaseRecord[]): Want[] {
  return runOf(plan, records, sidesOf(plan)).filter(
    ({ record, side }) => record[side].stored.length === 0,
  );
}

/** Puts fresh trials in the place of stored ones, since nothing red may rest on those. */
export function* refresh(rounds: Rounds, records: CaseRecord[], sides: SideName[]): Steps {
  yield* rounds.run('screen', dropStored(rounds.plan, records, sides));
}

/** Gives the trials that are to take the place of the stored ones. */
export function dropStored(plan: Plan, records: CaseRecord[], sides: SideName[]): Want[] {
  const wants = runOf(plan, records, sides).filter(
    ({ record, side }) => record[side].stored.length > 0,
  );
  for (const { record, side } of wants) record[side].stored = [];
  return wants;
}

/** One run of these cases. The sides take turns, so that a cap or a deadline cuts both alike. */
export function runOf({ subject }: Plan, records: CaseRecord[], sides: SideName[]): Want[] {
  const wants: Want[] = [];
  for (const record of records)
    for (let repeat = 0; repeat < subject.repeats; repeat++)
      for (const side of sides)
        if (side === 'head' || record.origin === 'trusted') wants.push({ record, side });
  return wants;
}

function sidesOf(plan: Plan): SideName[] {
  return hasDistinctBase(plan) ? ['base', 'head'] : ['head'];
}
