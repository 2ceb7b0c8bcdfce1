import type { SideName } from '../schema/trial.js';
import { hasRival, MOST_RUNS, type Plan } from './plan.js';
import { type CaseRecord, alwaysCrashes, current, findBlindness, passesAny } from './record.js';
import type { Rounds, Steps, Want } from './rounds.js';

/** Runs what is not stored, and makes sure that something passes: if not, no change could show. */
export function* screen(rounds: Rounds, records: CaseRecord[]): Steps {
  const sides = sidesOf(rounds.plan);
  yield* runUnstored(rounds, records);
  // A stale failure could excuse head, offset its losses elsewhere, or stand for how base behaves.
  const isWeighed =
    rounds.plan.subject.gate.block_on_reviewer_severity !== undefined ||
    records.some(({ head }) => current(head).some(({ passed }) => !passed));
  if (isWeighed)
    yield* refresh(
      rounds,
      records.filter(({ recalled }) => recalled.doubtsBase),
      ['base'],
    );

  const isFailing = (side: SideName) =>
    records.every((record) => current(record[side]).length > 0) && !passesAny(records, side);
  // A wrong key fails everything, and would otherwise hide behind the passes that are stored.
  if (
    isFailing('head') ||
    records.filter(({ head }) => alwaysCrashes(head)).length > records.length / 2
  )
    yield* refresh(rounds, records, sides);
  else if (sides.includes('base') && isFailing('base')) yield* refresh(rounds, records, ['base']);

  for (let run = 1; run < MOST_RUNS && rounds.missed === 0 && findBlindness(records); run++)
    yield* rounds.run('rerun', runOf(rounds.plan, records, sides));
}

export function* runUnstored(rounds: Rounds, records: CaseRecord[]): Steps {
  yield* rounds.run('screen', unstored(rounds.plan, records));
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
