// Runs extra pairs of trials on single scenarios, to prove or clear each suspect.
import type { Pair } from '../plan/pairs.js';
import { type CaseRecord, latestTrials, passesAny } from '../plan/record.js';
import { trialsOn, type PairToRun, type Rounds, type Steps } from '../plan/rounds.js';
import { flippedSignals } from './signals.js';
import { byName, MAX_COPIES, ranked, Suspect } from './suspect.js';

const MAX_ROUNDS = 16;

/**
 * The range of `minSuspicion`. At the top, a suspect stays open if base fails once, but not if head
 * passes once.
 */
const [LOWEST_MIN_SUSPICION, HIGHEST_MIN_SUSPICION] = [0.25, 1.6];

/**
 * If more than this share of the suite fails on both sides, rerunning base costs much and finds
 * little.
 */
const MAX_FAILING_SHARE = 0.15;

/**
 * The fewer flips there are, the longer each is pursued, to catch a scenario that head only
 * sometimes fails.
 */
export function setMinSuspicion(suspects: Suspect[], suiteSize: number): void {
  const minSuspicion = Math.min(
    HIGHEST_MIN_SUSPICION,
    Math.max(LOWEST_MIN_SUSPICION, (14 * suspects.length) / suiteSize),
  );
  // Re-running a review must not get past a block by luck, so earlier regressions are pursued for
  // longer.
  for (const suspect of suspects)
    suspect.minSuspicion =
      suspect.record.recalled.judged === 'regressed' ? minSuspicion / 5 : minSuspicion;
}

/**
 * Most flips are luck, and one more pair shows that cheaply. More pairs, spread over several
 * `copies` of each agent, can prove a drop across the suite.
 */
export function* recheck(
  rounds: Rounds,
  suspects: Suspect[],
  { pairsEach = 1, copies = 1 } = {},
): Steps {
  const open = stillOpen(suspects);
  const toRun = open.flatMap(({ record }) => Array.from({ length: pairsEach }, () => ({ record })));
  yield* pairsFor(rounds, 'sweep', open, spreadOver(copies, toRun));
}

/**
 * Runs the pairs, and returns them by suspect. A suspect whose provider or judge is busy must not
 * hold up the others, so it gets no pairs this round. If waiting did not help, it is inconclusive.
 */
function* pairsFor(
  rounds: Rounds,
  phase: 'sweep' | 'pair',
  suspects: Suspect[],
  toRun: PairToRun[],
): Steps<Map<Suspect, Pair[]>> {
  const plain = new Set(recordsOf(suspects.filter(({ needsNoJudge }) => needsNoJudge)));
  const judgeOptional = plain.size > 0 || undefined;
  const { missed } = rounds;
  const pairs = yield* rounds.pairs(
    phase,
    toRun.map((planned) => ({
      ...planned,
      judgeOptional,
      acceptsUnjudged: plain.has(planned.record),
    })),
    'others first',
  );
  const byRecord = Map.groupBy(pairs, ({ record }) => record);
  const served = new Map<Suspect, Pair[]>();
  for (const suspect of suspects) {
    const own = (byRecord.get(suspect.record) ?? []).filter(
      ({ base, head }) => plain.has(suspect.record) || !(base.isUnjudged || head.isUnjudged),
    );
    if (own.length > 0) served.set(suspect, own);
    else suspect.inconclusive = rounds.missed > missed;
  }
  return served;
}

/** In a flaky suite, one unlucky trial of base can hide a scenario that head breaks. */
export function* findHidden(rounds: Rounds, records: CaseRecord[]): Steps<Suspect[]> {
  const failing = records.filter(
    (record) => !passesAny([record], 'base') && !passesAny([record], 'head'),
  );
  if (failing.length > MAX_FAILING_SHARE * records.length) return [];
  const requested = failing.filter(
    (record) => record.base.fresh.length === 1 && flippedSignals(record).length === 0,
  );
  yield* rounds.run('recheck', trialsOn('base', requested));
  return suspectsIn(requested, (record) => flippedSignals(record, latestTrials));
}

/**
 * Runs fresh pairs for each open suspect until it is proven or cleared, or `isSettled` holds. The
 * suspects share `risk` in proportion to their suspicion. Returns the risk that is left.
 */
export function* tryInPairs(
  rounds: Rounds,
  suspects: Suspect[],
  risk: number,
  isSettled = () => false,
): Steps<number> {
  const tried = stillOpen(suspects);
  if (tried.length === 0) return risk;
  const total = tried.reduce((sum, { suspicion }) => sum + suspicion, 0);
  for (const suspect of tried) suspect.beginTest((risk * suspect.suspicion) / total);

  const roundsOf = new Map<Suspect, number>();
  for (let open = tried; open.length > 0; open = stillOpen(tried)) {
    const turn = affordable(rounds, open);
    const counting = new Set(open.filter(({ countsAsEvidence }) => countsAsEvidence));
    const toRun = [...turn].flatMap(([{ record }, wanted]) =>
      Array.from({ length: wanted }, (_, index) => ({ record, copy: index % MAX_COPIES })),
    );
    const served = yield* pairsFor(rounds, 'pair', [...turn.keys()], toRun);
    for (const [suspect, pairs] of served) {
      const played = (roundsOf.get(suspect) ?? 0) + 1;
      roundsOf.set(suspect, played);
      suspect.addPairs(pairs, counting.has(suspect));
      suspect.inconclusive = played === MAX_ROUNDS && suspect.isOpen;
    }
    if (isSettled()) giveUpOn(tried);
  }
  return tried.reduce((sum, { proven, riskLeft }) => sum + (proven.size > 0 ? 0 : riskLeft), 0);
}

/**
 * How many pairs each suspect gets this round. With many suspects, trials or time could run out
 * before any is proven, so the likeliest go first.
 */
function affordable({ plan, requests }: Rounds, open: Suspect[]): Map<Suspect, number> {
  const turn = new Map<Suspect, number>();
  let { trialsLeft } = requests;
  for (const suspect of ranked(open)) {
    const wanted = suspect.pairsWanted(plan.subject.repeats);
    trialsLeft -= 2 * wanted;
    if (trialsLeft < 0 && turn.size > 0) break;
    turn.set(suspect, wanted);
  }
  return turn;
}

function giveUpOn(suspects: Suspect[]): void {
  for (const suspect of stillOpen(suspects)) suspect.inconclusive = true;
}

export function suspectsIn(
  records: CaseRecord[],
  signalsOf: (record: CaseRecord) => Suspect['signals'],
): Suspect[] {
  return records.flatMap((record) => {
    const signals = signalsOf(record);
    return signals.length > 0 ? new Suspect(record, signals) : [];
  });
}

export function recordsOf(suspects: Suspect[]): CaseRecord[] {
  return suspects.map(({ record }) => record);
}

/**
 * Assigns the pairs to copies of the agent by scenario name, so that the order of the suite makes
 * no difference.
 */
export function spreadOver(copies: number, toRun: PairToRun[]): PairToRun[] {
  const places = new Map(toRun.toSorted(byName).map((planned, place) => [planned, place]));
  return toRun.map((planned) => ({ ...planned, copy: (places.get(planned) ?? 0) % copies }));
}

function stillOpen(suspects: Suspect[]): Suspect[] {
  return suspects.filter(({ inconclusive, isOpen }) => !inconclusive && isOpen);
}
