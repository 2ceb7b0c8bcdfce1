import { recordsOf } from './scenarios.js';
import { scenarioEvidence } from './evidence.js';
import { type CaseRecord, type GradedTrial, screened } from '../plan/record.js';
import { on, type Rounds, type Steps } from '../plan/rounds.js';
import { everyTrial, gapOf, PASSES, talliesOf } from './signals.js';
import { byName, type Suspect } from './suspect.js';

const MOST_TRIED_ALONE = 4;
const MOST_REPLAYS = 8;

/** Where more of a suite flips, a replay is run only if most of the flips look like leaks. */
const QUIET_SHARE = 0.08;
const MOST_OF_THE_FLIPS = 0.75;

/** Later scenarios matter only while they run at the same time as a suspect. */
export const SCENARIOS_AFTER = 32;

/**
 * State that leaks between trials, such as a chat history in a module, fails a scenario only in
 * the company of others. Such a flip looks like luck until the suite is run again in its order.
 */
export function* replayForLeaks(
  rounds: Rounds,
  records: CaseRecord[],
  suspects: Suspect[],
  risk: number,
): Steps {
  const cleared = suspects.filter((suspect) => suspect.isCleared);
  // Luck flips as many cases for the better, and in a noisy suite a replay would mostly be wasted.
  const improved = records.filter((record) => gapOf(talliesOf(record, PASSES, screened)) < 0);
  if (improved.length > 2 + cleared.length / 4) return;
  const isQuiet = cleared.length + improved.length <= QUIET_SHARE * records.length;
  let open = cleared.filter((suspect) =>
    everyTrial(suspect.record.base).every((trial) => holds(suspect, trial)),
  );
  if (!isQuiet && open.length < MOST_OF_THE_FLIPS * cleared.length) return;

  const sample = open.toSorted(byName).slice(0, MOST_TRIED_ALONE);
  let steady = sample;
  // The larger the suite, the more tries alone a replay is worth.
  for (const tries of [1, Math.max(1, Math.floor(Math.log2(records.length)) - 2)]) {
    steady = yield* holdingAlone(rounds, steady, tries);
    if (steady.length === 0 || (!isQuiet && steady.length < MOST_OF_THE_FLIPS * sample.length))
      return;
  }
  open = open.filter((suspect) => steady.includes(suspect) || !sample.includes(suspect));

  yield* replay(rounds, records, open, 1 / risk);
}

function* holdingAlone(rounds: Rounds, suspects: Suspect[], tries: number): Steps<Suspect[]> {
  const wanted = suspects.flatMap((suspect) => Array<Suspect>(tries).fill(suspect));
  const trials = yield* rounds.run('alone', on('head', recordsOf(wanted)));
  const failed = new Set(wanted.filter((suspect, index) => !holds(suspect, trials[index])));
  return suspects.filter((suspect) => !failed.has(suspect));
}

/** A whole run of a side counts as one trial, which holds if every open suspect does. */
function* replay(
  rounds: Rounds,
  records: CaseRecord[],
  suspects: Suspect[],
  threshold: number,
): Steps {
  const tallies = { base: { passed: 0, trials: 0 }, head: { passed: 0, trials: 0 } };
  const places = new Map(records.map((record, index) => [record, index]));
  const placeOf = ({ record }: Suspect) => places.get(record) ?? -1;
  let open = suspects;

  for (let run = 0; run < MOST_REPLAYS && open.length > 0; run++) {
    const company = records.slice(0, placeOf(open.at(-1) as Suspect) + 1 + SCENARIOS_AFTER);
    const heads = yield* rounds.run('replay', on('head', company));
    const holdsOnHead = (suspect: Suspect) => holds(suspect, heads[placeOf(suspect)]);
    if (open.every(holdsOnHead)) return;
    const bases = yield* rounds.run('replay', on('base', company));
    const holdsOnBase = (suspect: Suspect) => holds(suspect, bases[placeOf(suspect)]);
    if (!open.every((suspect) => heads[placeOf(suspect)] && bases[placeOf(suspect)])) break;

    tallies.head.trials++;
    tallies.base.trials++;
    if (open.every(holdsOnBase)) tallies.base.passed++;
    open = open.filter((suspect) => holdsOnBase(suspect) && !holdsOnHead(suspect));
    if (scenarioEvidence(tallies) < threshold) continue;
    for (const suspect of open) {
      const head = heads[placeOf(suspect)] as GradedTrial;
      for (const signal of suspect.signals) if (!signal.holds(head)) suspect.proven.add(signal);
    }
    return;
  }
  for (const suspect of open) suspect.inconclusive = true;
}

function holds({ signals }: Suspect, trial: GradedTrial | undefined): boolean {
  return trial !== undefined && signals.every((signal) => signal.holds(trial) !== false);
}
