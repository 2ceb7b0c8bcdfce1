import { replayForLeaks } from './confirm-leaks.js';
import { findHidden, recheck, recordsOf, setPatience, tryInPairs } from './confirm-scenarios.js';
import { Sweep } from './confirm-suite.js';
import { RISK } from './evidence.js';
import { Lean, netOf } from './lean.js';
import { hasRival, isCompared } from './plan.js';
import { type CaseRecord, current, screened } from './record.js';
import type { Pair, Rounds, Steps } from './rounds.js';
import { refresh } from './screen.js';
import {
  changedBehaviour,
  flippedSignals,
  gapOf,
  PASSES,
  type Signal,
  talliesOf,
} from './signals.js';
import { convict, Suspect } from './suspect.js';

/** What became of the differences that the screen showed. */
export interface Confirmation {
  suspects: Suspect[];
  broadDrop: boolean;
  /** The suite looks worse, short of proof. */
  leansBad: boolean;
}

/** Decides which of head's failures are its fault. It does the same under any gate. */
export function* confirmFailures(rounds: Rounds, all: CaseRecord[]): Steps<Confirmation> {
  const compared = comparable(rounds, all);
  if (!rounds.plan.subject.gate.confirm)
    return {
      suspects: yield* believeFlips(rounds, compared, flippedSignals),
      broadDrop: false,
      leansBad: false,
    };

  const records = compared.filter(
    ({ recalled, base, head }) =>
      !(recalled.judged === 'cleared' && base.stored.length > 0 && head.stored.length > 0),
  );
  const flipped = () => recordsOf(suspectsIn(records, flippedSignals));
  let lean = new Lean(records);
  if (lean.isGlaring) {
    // Many flips against a stored base are most likely a provider's drift, which one trial each shows.
    yield* refresh(rounds, flipped(), ['base']);
    lean = new Lean(records);
  }

  const flips = flipped();
  const sweep = new Sweep(rounds, records, lean);
  if (lean.isGlaring) yield* sweep.run(() => new Set(records));

  const suspects = suspectsIn(flips, (record) =>
    flippedSignals(record).filter((signal) => !hasKind(sweep.proven, signal)),
  );
  setPatience(suspects, records.length);
  yield* recheck(rounds, suspects);
  if (suspects.some(({ isCleared }) => isCleared)) {
    const hidden = yield* findHidden(rounds, records);
    yield* recheck(rounds, hidden);
    suspects.push(...hidden);
  }
  yield* tryInPairs(rounds, suspects, RISK.scenarios);
  if (rounds.plan.sharesProcess) yield* replayForLeaks(rounds, compared, suspects);

  const unexplained = (signal: Signal) => {
    const rest = new Set(records);
    for (const { record, proven } of suspects) if (hasKind(proven, signal)) rest.delete(record);
    return rest;
  };
  sweep.admit(suspects.filter(({ proven }) => proven.size === 0).flatMap(({ pairs }) => pairs));
  yield* sweep.run(unexplained);
  if (sweep.proven.size === 0) {
    const rest = unexplained(PASSES);
    for (const { record, inconclusive } of suspects) if (inconclusive) rest.delete(record);
    return { suspects, broadDrop: false, leansBad: lean.isNotable(sweep.pairs, rest) };
  }

  const pairs = [...new Set([...sweep.pairs, ...suspects.flatMap((suspect) => suspect.pairs)])];
  const parts = yield* partsOfDrop(rounds, records, flips, [...sweep.proven], pairs);
  return { suspects: [...suspects, ...parts], broadDrop: true, leansBad: false };
}

/** Where a mere change of behaviour blocks, that has to reproduce as well. */
export function* confirmBehaviour(rounds: Rounds, all: CaseRecord[]): Steps<Suspect[]> {
  const { gate } = rounds.plan.subject;
  if (gate.block_on_reviewer_severity !== 'nit') return [];
  const records = comparable(rounds, all);
  if (!gate.confirm) return yield* believeFlips(rounds, records, changedBehaviour);
  const suspects = suspectsIn(records, changedBehaviour);
  yield* recheck(rounds, suspects);
  yield* tryInPairs(rounds, suspects, RISK.behaviour);
  return suspects;
}

function comparable({ plan }: Rounds, records: CaseRecord[]): CaseRecord[] {
  if (!hasRival(plan)) return [];
  return records.filter(
    (record) =>
      isCompared(record) && screened(record.base).length > 0 && screened(record.head).length > 0,
  );
}

function suspectsIn(records: CaseRecord[], signalsOf: (record: CaseRecord) => Signal[]): Suspect[] {
  return records.flatMap((record) => {
    const signals = signalsOf(record);
    return signals.length > 0 ? new Suspect(record, signals) : [];
  });
}

function* believeFlips(
  rounds: Rounds,
  records: CaseRecord[],
  signalsOf: (record: CaseRecord) => Signal[],
): Steps<Suspect[]> {
  const flipped = recordsOf(suspectsIn(records, signalsOf));
  yield* refresh(rounds, flipped, ['base', 'head']);
  return suspectsIn(flipped, signalsOf).map(convict);
}

/** The cases that did worse in fresh pairs. A flip that has had no pair gets one. */
function* partsOfDrop(
  rounds: Rounds,
  records: CaseRecord[],
  flipped: CaseRecord[],
  signals: Signal[],
  earlier: Pair[],
): Steps<Suspect[]> {
  const paired = new Set(earlier.map(({ record }) => record));
  const later = yield* rounds.pairs(
    'pair',
    flipped.filter((record) => !paired.has(record)),
  );
  const pairsOf = new Map(records.map((record): [CaseRecord, Pair[]] => [record, []]));
  for (const pair of [...earlier, ...later]) pairsOf.get(pair.record)?.push(pair);

  const parts = suspectsIn(records, (record) =>
    signals.filter(
      (signal) =>
        netOf(pairsOf.get(record) ?? [], signal) > 0 &&
        gapOf(talliesOf(record, signal, current)) > 0,
    ),
  );
  const unpaired = suspectsIn(
    flipped.filter((record) => pairsOf.get(record)?.length === 0),
    flippedSignals,
  );
  for (const suspect of unpaired) suspect.inconclusive = true;
  return [...parts.map(convict), ...unpaired];
}

function hasKind(signals: Set<Signal>, { kind }: Signal): boolean {
  return [...signals].some((signal) => signal.kind === kind);
}
