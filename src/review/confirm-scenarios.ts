import { type CaseRecord, current, passesAny } from './record.js';
import { on, type PairWant, type Rounds, type Steps } from './rounds.js';
import { flippedSignals } from './signals.js';
import { byName, MOST_COPIES, Suspect } from './suspect.js';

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
  const pairs = yield* rounds.pairs(
    'sweep',
    spreadOver(
      copies,
      open.flatMap((suspect) => Array.from({ length: pairsEach }, () => wantOf(suspect))),
    ),
  );
  const paired = new Set(pairs.map(({ record }) => record));
  for (const suspect of open) suspect.inconclusive = !paired.has(suspect.record);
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
    const pairs = yield* rounds.pairs(
      'pair',
      [...turn].flatMap(([suspect, wanted]) =>
        Array.from({ length: wanted }, (_, index) => ({
          ...wantOf(suspect),
          copy: index % MOST_COPIES,
        })),
      ),
    );
    const byRecord = Map.groupBy(pairs, ({ record }) => record);
    for (const suspect of turn.keys()) {
      const own = byRecord.get(suspect.record) ?? [];
      const played = (roundsOf.get(suspect) ?? 0) + 1;
      roundsOf.set(suspect, played);
      if (own.length > 0) suspect.weigh(own, betOn.has(suspect));
      suspect.inconclusive = own.length === 0 || (played === MOST_ROUNDS && suspect.isOpen);
    }
    if (isSettled()) giveUpOn(tried);
  }
  return tried.reduce((sum, { proven, riskLeft }) => sum + (proven.size > 0 ? 0 : riskLeft), 0);
}

/** With many suspects, the cap or the time could run out with none proven. So the likeliest go first. */
function affordable({ plan, requests }: Rounds, open: Suspect[]): Map<Suspect, number> {
  const ranked = open
    .map((suspect) => ({ suspect, record: suspect.record, suspicion: suspect.suspicion }))
    .sort((one, other) => other.suspicion - one.suspicion || byName(one, other));
  const turn = new Map<Suspect, number>();
  let { room } = requests;
  for (const { suspect } of ranked) {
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

function wantOf({ record, needsNoJudge }: Suspect): PairWant {
  return { record, judgeOptional: needsNoJudge || undefined };
}

function stillOpen(suspects: Suspect[]): Suspect[] {
  return suspects.filter(({ inconclusive, isOpen }) => !inconclusive && isOpen);
}
