import type { SideName } from '../../schema/trial.js';
import { SCENARIOS_AFTER } from './leaks.js';
import { hasDistinctBase, isCompared } from '../plan/plan.js';
import { type CaseRecord, type GradedTrial, screened } from '../plan/record.js';
import { trialsOn, type Rounds, type Steps } from '../plan/rounds.js';

/**
 * Equal sides differ in the screen and in this many replays at most once in 1,000 reviews. More
 * replays would not fit the default `max-trials`.
 */
const REPLAYS = 4;

/**
 * An agent may crash its process only when it serves several trials, say by exiting on its second
 * request. Each trial then passes alone. Returns how head's process ends, if base's never does.
 */
export function* confirmBreakdown(rounds: Rounds, all: CaseRecord[]): Steps<string | undefined> {
  const { plan } = rounds;
  if (!hasDistinctBase(plan) || !plan.subject.gate.block_on_regression) return undefined;
  const records = all.filter(isCompared);
  const trialsOf = (side: SideName) => records.flatMap((record) => screened(record[side]));
  let how = breakdownIn(trialsOf('head'));
  if (how === undefined || breakdownIn(trialsOf('base')) !== undefined) return undefined;

  const first = records.findIndex(({ head }) => breakdownIn(screened(head)) !== undefined);
  const replayed = records
    .slice(0, first + 1 + SCENARIOS_AFTER)
    .flatMap((record) => Array<CaseRecord>(plan.subject.repeats).fill(record));
  for (let run = 0; run < REPLAYS; run++) {
    how = breakdownIn(yield* rounds.run('replay', trialsOn('head', replayed)));
    if (how === undefined) return undefined;
    const bases = yield* rounds.run('replay', trialsOn('base', replayed));
    if (!bases.every(Boolean) || breakdownIn(bases) !== undefined) return undefined;
  }
  return how;
}

/**
 * How a shared process ended. Undefined if a trial also crashed when run alone, as that trial has
 * already failed for it.
 */
export function breakdownIn(trials: (GradedTrial | undefined)[]): string | undefined {
  const interruptions = trials.flatMap((trial) => trial?.trace.interruption ?? []);
  return interruptions.some(({ recurred }) => recurred) ? undefined : interruptions[0]?.how;
}
