import type { SideName } from '../../schema/trial.js';
import { SCENARIOS_AFTER } from './leaks.js';
import { hasDistinctBase, isCompared } from '../plan/plan.js';
import { type CaseRecord, type GradedTrial, screened } from '../plan/record.js';
import { on, type Rounds, type Steps } from '../plan/rounds.js';

/** Equal sides differ in the screen and in all of these one time in 1,000 at most. More would not fit the default cap. */
const REPLAYS = 4;

/**
 * An agent may bring its process down only among other trials, as when it exits on its second
 * request. Each trial then passes alone. Says how head's process ends, if base's never does.
 */
export function* confirmBreakdown(rounds: Rounds, all: CaseRecord[]): Steps<string | undefined> {
  const { plan } = rounds;
  if (!hasDistinctBase(plan) || !plan.subject.gate.block_on_regression) return undefined;
  const records = all.filter(isCompared);
  const trialsOf = (side: SideName) => records.flatMap((record) => screened(record[side]));
  let how = breakdownIn(trialsOf('head'));
  if (how === undefined || breakdownIn(trialsOf('base')) !== undefined) return undefined;

  const first = records.findIndex(({ head }) => breakdownIn(screened(head)) !== undefined);
  const company = records
    .slice(0, first + 1 + SCENARIOS_AFTER)
    .flatMap((record) => Array<CaseRecord>(plan.subject.repeats).fill(record));
  for (let run = 0; run < REPLAYS; run++) {
    how = breakdownIn(yield* rounds.run('replay', on('head', company)));
    if (how === undefined) return undefined;
    const bases = yield* rounds.run('replay', on('base', company));
    if (!bases.every(Boolean) || breakdownIn(bases) !== undefined) return undefined;
  }
  return how;
}

/** A trial that also ended a process of its own is to blame, and has failed for it. */
export function breakdownIn(trials: (GradedTrial | undefined)[]): string | undefined {
  const interruptions = trials.flatMap((trial) => trial?.trace.interruption ?? []);
  return interruptions.some(({ recurred }) => recurred) ? undefined : interruptions[0]?.how;
}
