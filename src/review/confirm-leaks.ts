import { recordsOf } from './confirm-scenarios.js';
import { RISK, scenarioEvidence } from './evidence.js';
import { type CaseRecord, type GradedTrial, screened } from './record.js';
import { on, type Rounds, type Steps } from './rounds.js';
import { everyTrial, gapOf, PASSES, talliesOf } from './signals.js';
import type { Suspect } from './suspect.js';

const TRIES_ALONE = 2;
const MOST_TRIED_ALONE = 3;
const MOST_REPLAYS = 8;

/**
 * State that leaks between trials, such as a chat history in a module, fails a scenario only in
 * the company of others. Such a flip looks like luck until the suite is run again in its order.
 */
export function* replayForLeaks(rounds: Rounds, records: CaseRecord[], suspects: Suspect[]): Steps {
  let open = suspects.filter((suspect) => suspect.isCleared);
  if (!couldBeLeaks(open, records) || !(yield* holdAlone(rounds, open))) return;

  // What is left of the purse is bet on all of them at once, so the bound stays the same.
  const purse = open.reduce((total, { evidence }) => total + evidence, 0) / suspects.length;
  const tallies = { base: { passed: 0, trials: 0 }, head: { passed: 0, trials: 0 } };
  const place = new Map(records.map((record, index) => [record, index]));
  const trialOf = (suspect: Suspect, trials: (GradedTrial | undefined)[]) =>
    trials[place.get(suspect.record) ?? -1];

  for (let replay = 0; replay < MOST_REPLAYS && open.length > 0; replay++) {
    const heads = yield* rounds.run('replay', on('head', records));
    const failsOnHead = (suspect: Suspect) => holds(suspect, trialOf(suspect, heads)) !== true;
    if (!open.some(failsOnHead)) return;
    const bases = yield* rounds.run('replay', on('base', records));
    if (!open.every((suspect) => trialOf(suspect, heads) && trialOf(suspect, bases))) break;

    for (const suspect of open) {
      for (const [side, trials] of [
        ['base', bases],
        ['head', heads],
      ] as const) {
        tallies[side].trials++;
        if (holds(suspect, trialOf(suspect, trials))) tallies[side].passed++;
      }
    }
    open = open.filter(
      (suspect) => failsOnHead(suspect) && holds(suspect, trialOf(suspect, bases)),
    );
    if (purse * scenarioEvidence(tallies) < 1 / RISK.scenarios) continue;
    for (const suspect of open) {
      const head = trialOf(suspect, heads) as GradedTrial;
      for (const signal of suspect.signals) if (!signal.holds(head)) suspect.proven.add(signal);
    }
    return;
  }
  for (const suspect of open) suspect.inconclusive = true;
}

/** Luck would also fail base, and would flip about as many cases the other way. */
function couldBeLeaks(cleared: Suspect[], records: CaseRecord[]): boolean {
  const improved = records.filter((record) => gapOf(talliesOf(record, PASSES, screened)) < 0);
  return (
    cleared.length > 0 &&
    improved.length <= 2 + cleared.length / 4 &&
    cleared.every((suspect) =>
      everyTrial(suspect.record.base).every((trial) => holds(suspect, trial)),
    )
  );
}

function* holdAlone(rounds: Rounds, suspects: Suspect[]): Steps<boolean> {
  const sample = suspects
    .toSorted((one, other) => (one.record.name < other.record.name ? -1 : 1))
    .slice(0, MOST_TRIED_ALONE);
  for (let round = 0; round < TRIES_ALONE; round++) {
    const trials = yield* rounds.run('alone', on('head', recordsOf(sample)));
    if (!sample.every((suspect, index) => holds(suspect, trials[index]))) return false;
  }
  return true;
}

function holds({ signals }: Suspect, trial: GradedTrial | undefined): boolean | undefined {
  return trial && signals.every((signal) => signal.holds(trial));
}
