import type { SideName } from '../schema/trial.js';
import { findBlindness } from './blindness.js';
import { hasRival, isCompared, MOST_RUNS, type Plan } from './plan.js';
import { alwaysCrashes, type CaseRecord, current, passesAny, screened } from './record.js';
import type { Rounds, Steps, Want } from './rounds.js';

/** The first run of the suite, less what is stored. Some of it may be left for `completeScreen`. */
export function* beginScreen(rounds: Rounds, records: CaseRecord[]): Steps {
  const options = { postponable: true, judgeOptional: true } as const;
  const wants = unstored(rounds.plan, records).map((want) => ({ ...want, ...options }));
  yield* rounds.run('screen', wants);
}

/** Finishes the first run, and makes sure that no error will rest on stored trials. */
export function* completeScreen(rounds: Rounds, records: CaseRecord[]): Steps {
  const { plan } = rounds;
  yield* rounds.resume((record, side) => side === 'head' || !headPasses(plan, record));
  const isFailing =
    records.every(({ head }) => current(head).length > 0) && !passesAny(records, 'head');
  const doubted = isFailing ? records : records.filter(({ head }) => alwaysCrashes(head));
  yield* refresh(rounds, doubted, ['head']);
}

/** Gives further runs to the scenarios in which no change could show so far, in case that was luck. */
export function* rerunUnchecked(rounds: Rounds, records: CaseRecord[]): Steps {
  const { plan } = rounds;
  for (let run = 1; run < MOST_RUNS && rounds.missed === 0; run++) {
    const blind = new Set(findBlindness(plan, records)?.records);
    // A crash says nothing of base's checks, and so must not excuse head.
    const lacksBase = (record: CaseRecord) =>
      hasRival(plan) && isCompared(record) && alwaysCrashes(record.base) && !headPasses(plan, record);
    const unchecked = records.filter(
      (record) =>
        (blind.has(record) || lacksBase(record)) &&
        screened(record.head).length < MOST_RUNS * plan.subject.repeats,
    );
    yield* rounds.run('rerun', runOf(plan, unchecked, sidesOf(plan)));
  }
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
  const wants = runOf(rounds.plan, records, sides).filter(
    ({ record, side }) => record[side].stored.length > 0,
  );
  for (const { record, side } of wants) record[side].stored = [];
  yield* rounds.run('screen', wants);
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
  return hasRival(plan) ? ['base', 'head'] : ['head'];
}
