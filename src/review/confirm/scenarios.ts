import type { Pair } from '../plan/pairs.js';
import { type CaseRecord, current, passesAny } from '../plan/record.js';
import { on, type PairWant, type Rounds, type Steps } from '../plan/rounds.js';
import { flippedSignals } from './signals.js';
import { byName, MOST_COPIES, ranked, Suspect } from './suspect.js';

const MOST_ROUNDS = 16;

/** At the highest, a suspect survives one failure of base, but not one pass of head. */
const [LOWEST_BAR, HIGHEST_BAR] = [0.25, 1.6];

/** Where more of a suite fails on both sides, asking base again costs much and finds little. */
const MOST_FAILING_SHARE = 0.15;

/** Where little flips, trials are to spare for a scenario that head now passes only some of the time. */
export function setPatience(suspects: Suspect[], suiteSize: number): void {
  const bar = Math.min(HIGHEST_BAR, Math.max(LOWEST_BAR, (14 * suspects.length) / suiteSize));
  // A re-run must not wear a block down, so what was proven before is given up on last.
  for (const suspect of suspects)
    suspect.bar = suspect.record.recalled.judged === 'regressed' ? bar / 5 : bar;
}

/** Most flips are luck, and one more pair shows that cheaply. More, over several `copies` of each agent, can prove a broad drop. */
export function* recheck(
  rounds: Rounds,
  suspects: Suspect[],
  { pairsEach = 1, copies = 1 } = {},
): Steps {
  const open = stillOpen(suspects);
  const wants = open.flatMap(({ record }) => Array.from({ length: pairsEach }, () => ({ record })));
  yield* pairsFor(rounds, 'sweep', open, spreadOver(copies, wants));
}

/**
 * Gives each suspect's pairs. One that waits for a busy provider or judge must not hold up the
 * others, so it gets none for now. If it was waited for in vain, it is inconclusive.
 */
function* pairsFor(
  rounds: Rounds,
  phase: 'sweep' | 'pair',
  suspects: Suspect[],
  wants: PairWant[],
): Steps<Map<Suspect, Pair[]>> {
  const plain = new Set(recordsOf(suspects.filter(({ needsNoJudge }) => needsNoJudge)));
  const judgeOptional = plain.size > 0 || undefined;
  const { missed } = rounds;
  const pairs = yield* rounds.pairs(
    phase,
    wants.map((want) => ({ ...want, judgeOptional, acceptsUnjudged: plain.has(want.record) })),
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
  if (failing.length > MOST_FAILING_SHARE * records.length) return [];
  const asked = failing.filter(
    (record) => record.base.fresh.length === 1 && flippedSignals(record).length === 0,
  );
  yield* rounds.run('recheck', on('base', asked));
  return suspectsIn(asked, (record) => flippedSignals(record, current));
}

/**
 * Gives each open suspect fresh pairs until it is proven or cleared, or the gate `isSettled`.
 * They share `risk` by how suspicious they are. Returns what is left of it.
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
    const betOn = new Set(open.filter(({ isWorthBetting }) => isWorthBetting));
    const wants = [...turn].flatMap(([{ record }, wanted]) =>
      Array.from({ length: wanted }, (_, index) => ({ record, copy: index % MOST_COPIES })),
    );
    const served = yield* pairsFor(rounds, 'pair', [...turn.keys()], wants);
    for (const [suspect, pairs] of served) {
      const played = (roundsOf.get(suspect) ?? 0) + 1;
      roundsOf.set(suspect, played);
      suspect.weigh(pairs, betOn.has(suspect));
      suspect.inconclusive = played === MOST_ROUNDS && suspect.isOpen;
    }
    if (isSettled()) giveUpOn(tried);
  }
  return tried.reduce((sum, { proven, riskLeft }) => sum + (proven.size > 0 ? 0 : riskLeft), 0);
}

/** With many suspects, the cap or the time could run out with none proven. So the likeliest go first. */
function affordable({ plan, requests }: Rounds, open: Suspect[]): Map<Suspect, number> {
  const turn = new Map<Suspect, number>();
  let { room } = requests;
  for (const suspect of ranked(open)) {
    const wanted = suspect.pairsWanted(plan.subject.repeats);
    room -= 2 * wanted;
    if (room < 0 && turn.size > 0) break;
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

/** Deals the pairs out by name, so that the order of the suite makes no difference. */
export function spreadOver(copies: number, wants: PairWant[]): PairWant[] {
  const places = new Map(wants.toSorted(byName).map((want, place) => [want, place]));
  return wants.map((want) => ({ ...want, copy: (places.get(want) ?? 0) % copies }));
}

function stillOpen(suspects: Suspect[]): Suspect[] {
  return suspects.filter(({ inconclusive, isOpen }) => !inconclusive && isOpen);
}
