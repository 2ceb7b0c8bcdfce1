import { pairsToProve } from './evidence.js';
import { type CaseRecord, passesAny } from './record.js';
import { on, type Rounds, type Steps } from './rounds.js';
import { everyTrial, flippedSignals, PASSES } from './signals.js';
import { byName, Suspect } from './suspect.js';

const RECHECKS = 2;
const MOST_ROUNDS = 16;

/** Where more of a suite fails on both sides, asking base again costs much and finds little. */
const MOST_FAILING_SHARE = 0.15;

/** Where little flips, trials are to spare for a scenario that head now passes only some of the time. */
export function setPatience(suspects: Suspect[], suiteSize: number): void {
  const bar = Math.min(1, Math.max(0.25, (7 * suspects.length) / suiteSize));
  // A re-run must not wear a block down, so what was proven before is given up on last.
  for (const suspect of suspects)
    suspect.bar = suspect.record.recalled.judged === 'regressed' ? bar / 5 : bar;
}

/** Most flips are luck, and one more trial of head is the cheapest way to show it. */
export function* recheck(rounds: Rounds, suspects: Suspect[]): Steps {
  for (let round = 0; round < RECHECKS; round++) {
    const open = stillOpen(suspects);
    const trials = yield* rounds.run('recheck', on('head', recordsOf(open)));
    open.forEach((suspect, index) => (suspect.inconclusive = !trials[index]));
  }
}

/** In a flaky suite, one unlucky trial of base can hide a scenario that head breaks. */
export function* findHidden(rounds: Rounds, records: CaseRecord[]): Steps<Suspect[]> {
  const failing = records.filter(
    (record) => !passesAny([record], 'base') && !passesAny([record], 'head'),
  );
  if (failing.length > MOST_FAILING_SHARE * records.length) return [];
  // A stored failure has been seen twice already, and a flipped constraint has its own suspect.
  const asked = failing.filter(
    (record) =>
      record.base.fresh.length === 1 &&
      record.base.stored.length === 0 &&
      flippedSignals(record).length === 0,
  );
  const trials = yield* rounds.run('recheck', on('base', asked));
  return asked.flatMap((record, index) =>
    trials[index]?.passed ? new Suspect(record, [PASSES]) : [],
  );
}

/** Gives each open suspect fresh pairs until it is proven or cleared. They share `risk` equally. */
export function* tryInPairs(rounds: Rounds, suspects: Suspect[], risk: number): Steps {
  const threshold = suspects.length / risk;
  const waiting = stillOpen(suspects).sort(byName);
  // All at once, many suspects could reach the cap with none of them proven.
  const trialsEach = 2 * (pairsToProve(threshold) + 1) * rounds.plan.subject.repeats;
  while (waiting.length > 0) {
    const group = new Set(
      waiting.splice(
        0,
        rounds.room === 0 ? Infinity : Math.max(1, Math.floor(rounds.room / trialsEach)),
      ),
    );
    yield* tryTogether(
      rounds,
      suspects.filter((suspect) => group.has(suspect)),
      threshold,
    );
  }
}

function* tryTogether(rounds: Rounds, suspects: Suspect[], threshold: number): Steps {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const open = stillOpen(suspects);
    if (open.length === 0) return;
    const pairs = yield* rounds.pairs(
      'pair',
      open.flatMap((suspect) =>
        Array<CaseRecord>(isClean(suspect) ? 1 : rounds.plan.subject.repeats).fill(suspect.record),
      ),
    );
    const byRecord = new Map(open.map((suspect) => [suspect.record, suspect]));
    for (const suspect of open) suspect.inconclusive = true;
    for (const pair of pairs) {
      const suspect = byRecord.get(pair.record) as Suspect;
      suspect.pairs.push(pair);
      suspect.inconclusive = false;
    }
    for (const suspect of open) suspect.weigh(threshold);
  }
  for (const suspect of stillOpen(suspects)) suspect.inconclusive = true;
}

export function recordsOf(suspects: Suspect[]): CaseRecord[] {
  return suspects.map(({ record }) => record);
}

function stillOpen(suspects: Suspect[]): Suspect[] {
  return suspects.filter(({ inconclusive, isOpen }) => !inconclusive && isOpen);
}

/** A clean break needs few pairs. A partial one needs many, and `repeats` says that it is worth them. */
function isClean({ record, signals }: Suspect): boolean {
  return signals.some(({ holds }) => !everyTrial(record.head).some(holds));
}
