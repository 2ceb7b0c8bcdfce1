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

/** Finishes the first run, and runs again whatever could not have shown a change. */
export function* completeScreen(rounds: Rounds, records: CaseRecord[]): Steps {
  const { plan } = rounds;
  const sides = sidesOf(plan);
  yield* rounds.resume((record, side) => side === 'head' || !headPasses(plan, record));

  const isFailing =
    records.every(({ head }) => current(head).length > 0) && !passesAny(records, 'head');
  // A wrong key fails everything, and would otherwise hide behind the passes that are stored.
  yield* refresh(
    rounds,
    isFailing ? records : records.filter(({ head }) => alwaysCrashes(head)),
    sides,
  );

  for (let run = 1; run < MOST_RUNS && rounds.missed === 0; run++) {
    const blind = findBlindness(plan, records)?.records ?? [];
    // A crash says nothing of base's checks, and so must not excuse head.
    const unexcused = records.filter(
      (record) => isCompared(record) && alwaysCrashes(record.base) && !headPasses(plan, record),
    );
    const again = new Set([...blind, ...(hasRival(plan) ? unexcused : [])]);
    yield* rounds.run(
      'rerun',
      runOf(
        plan,
        records.filter((record) => again.has(record)),
        sides,
      ),
    );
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
