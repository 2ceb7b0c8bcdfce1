import { recordsOf } from './scenarios.js';
import { scenarioEvidence } from './evidence.js';
import { type CaseRecord, type GradedTrial, screened } from '../plan/record.js';
import { trialsOn, type Rounds, type Steps } from '../plan/rounds.js';
import { everyTrial, gapOf, PASSES, talliesOf } from './signals.js';
import { byName, type Suspect } from './suspect.js';

const MAX_TRIED_ALONE = 4;
const MAX_REPLAYS = 8;

/**
 * If more than this share of the suite flips, it is replayed only if most flips look like leaks.
 */
const QUIET_SHARE = 0.08;
const MIN_LEAK_SHARE = 0.75;

/** Later scenarios matter only while they run at the same time as a suspect. */
export const SCENARIOS_AFTER = 32;

/**
 * State that leaks between trials, such as a chat history in a module, fails a scenario only when
 * others run in the same process. Such a flip looks like luck until the suite is replayed in order.
 */
export function* replayForLeaks(
  rounds: Rounds,
  records: CaseRecord[],
  suspects: Suspect[],
  risk: number,
): Steps {
  const cleared = suspects.filter((suspect) => suspect.isCleared);
  // Flakiness flips as many scenarios for the better. In a flaky suite, a replay would mostly be
  // wasted.
  const improved = records.filter((record) => gapOf(talliesOf(record, PASSES, screened)) < 0);
  if (improved.length > 2 + cleared.length / 4) return;
  const isQuiet = cleared.length + improved.length <= QUIET_SHARE * records.length;
  let open = cleared.filter((suspect) =>
    everyTrial(suspect.record.base).every((trial) => holds(suspect, trial)),
  );
  if (!isQuiet && open.length < MIN_LEAK_SHARE * cleared.length) return;

  const sample = open.toSorted(byName).slice(0, MAX_TRIED_ALONE);
  let steady = sample;
  // A larger suite costs more to replay, so suspects must first pass more tries in a process of
  // their own.
  for (const tries of [1, Math.max(1, Math.floor(Math.log2(records.length)) - 2)]) {
    steady = yield* passingAlone(rounds, steady, tries);
    if (steady.length === 0 || (!isQuiet && steady.length < MIN_LEAK_SHARE * sample.length)) return;
  }
  open = open.filter((suspect) => steady.includes(suspect) || !sample.includes(suspect));

  yield* replay(rounds, records, open, 1 / risk);
}

function* passingAlone(rounds: Rounds, suspects: Suspect[], tries: number): Steps<Suspect[]> {
  const wanted = suspects.flatMap((suspect) => Array<Suspect>(tries).fill(suspect));
  const trials = yield* rounds.run('alone', trialsOn('head', recordsOf(wanted)));
  const failed = new Set(wanted.filter((suspect, index) => !holds(suspect, trials[index])));
  return suspects.filter((suspect) => !failed.has(suspect));
}

/** A whole run of a side counts as one trial, which passes if every open suspect passes. */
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

  for (let run = 0; run < MAX_REPLAYS && open.length > 0; run++) {
    const replayed = records.slice(0, placeOf(open.at(-1) as Suspect) + 1 + SCENARIOS_AFTER);
    const heads = yield* rounds.run('replay', trialsOn('head', replayed));
    const holdsOnHead = (suspect: Suspect) => holds(suspect, heads[placeOf(suspect)]);
    if (open.every(holdsOnHead)) return;
    const bases = yield* rounds.run('replay', trialsOn('base', replayed));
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
