// Has the reviewer model rate each change in behaviour, and confirms the ratings that could block.
import { isAtLeast, type Severity } from '../../schema/config/config.js';
import type { ShownTraces, Opinion } from '../../schema/opinion.js';
import { byText } from '../../text/order.js';
import { behavesAlike } from './behaviour.js';
import { compareAll, type Comparison, leastSeverity } from './compare.js';
import { recheck, tryInPairs } from '../confirm/scenarios.js';
import { RISK } from '../confirm/evidence.js';
import { decidingSeverity, hasDistinctBase, isCompared } from '../plan/plan.js';
import type { CaseRecord } from '../plan/record.js';
import type { Rounds, Steps } from '../plan/rounds.js';
import { refresh } from '../plan/screen.js';
import { type Signal, behaviourSignals } from '../confirm/signals.js';
import { takeAsProven, Suspect } from '../confirm/suspect.js';

/** If no rating can block, the reviewer only explains changes, and is asked about at most this many. */
const MOST_EXPLAINED = 20;

const VOTES_TO_DECIDE = 2;
const MOST_BALLOTS = 3;

export interface Rating {
  opinion: Opinion;
  shownTraces: ShownTraces;
}

export interface Ratings {
  ratings: Map<CaseRecord, Rating>;
  /** The changes that were run again because their rating could block. */
  suspects: Suspect[];
}

type Changed = Comparison & { shownTraces: ShownTraces };

export function* rateChanges(
  rounds: Rounds,
  records: CaseRecord[],
  known: Suspect[],
): Steps<Ratings> {
  const { plan } = rounds;
  const ratings = new Map<CaseRecord, Rating>();
  if (!plan.hasReviewer || !hasDistinctBase(plan)) return { ratings, suspects: [] };
  const threshold = decidingSeverity(plan);
  const { confirm } = plan.subject.gate;
  const findChanged = () =>
    compareAll(plan, records.filter(isCompared), known)
      .filter(
        (each): each is Changed =>
          !!each.shownTraces && !behavesAlike(each.shownTraces.base, each.shownTraces.head),
      )
      .sort(byText(({ confirmed, record }) => `${confirmed ? 0 : 1}${record.name}`));
  if (threshold && !confirm)
    yield* refresh(
      rounds,
      findChanged().map(({ record }) => record),
      ['base', 'head'],
    );

  const changed = findChanged().slice(0, threshold ? undefined : MOST_EXPLAINED);
  for (const [record, rating] of yield* consult(rounds, changed)) ratings.set(record, rating);
  if (!threshold) return { ratings, suspects: [] };

  const suspects = changed
    .filter(
      ({ confirmed, record }) => !confirmed && reachesThreshold(ratings.get(record), threshold),
    )
    .map(({ record, shownTraces }) => new Suspect(record, behaviourSignals(shownTraces)));
  if (!confirm) return { ratings, suspects: suspects.map(takeAsProven) };
  yield* recheck(rounds, suspects);
  yield* tryInPairs(rounds, suspects, RISK.behaviour);

  const undecided = new Set(
    changed
      .filter((each) => each.confirmed && !isAtLeast(leastSeverity(each.case), threshold))
      .map(({ record }) => record),
  );
  const polls = [...known, ...suspects].flatMap(({ record, proven: [signal] }) => {
    const isNew = suspects.some((suspect) => suspect.record === record);
    if (!signal || !(isNew || undecided.delete(record))) return [];
    // The rating that raised the suspicion gets no vote: among many scenarios, some are misrated by chance.
    const first = isNew ? undefined : ratings.get(record);
    return { record, signal, votes: first ? [first] : [] };
  });
  yield* vote(rounds, polls, threshold);
  for (const { record, votes } of polls) {
    const decided = majorityOf(votes, threshold);
    if (decided) ratings.set(record, decided);
    else ratings.delete(record);
  }
  return { ratings, suspects };
}

interface Poll {
  record: CaseRecord;
  /** The change that was confirmed in this scenario. */
  signal: Signal;
  votes: Rating[];
}

/** Ratings are flaky too, so a rating that decides the verdict needs a majority over different fresh trials. */
function* vote(rounds: Rounds, polls: Poll[], threshold: Severity): Steps {
  for (let ballot = 0; ballot < MOST_BALLOTS; ballot++) {
    const open = polls.filter(({ votes }) => !majorityOf(votes, threshold));
    const cast = yield* consult(
      rounds,
      open.flatMap(({ record, signal }) => {
        const pick = (side: 'base' | 'head') => {
          const fitting = record[side].fresh.filter(
            (trial) => signal.holds(trial) === (side === 'base'),
          );
          return (fitting.at(-1 - ballot) ?? fitting.at(-1))?.trace;
        };
        const [base, head] = [pick('base'), pick('head')];
        return base && head ? { record, shownTraces: { base, head } } : [];
      }),
    );
    for (const { record, votes } of open) {
      const rating = cast.get(record);
      if (rating) votes.push(rating);
    }
  }
}

function majorityOf(votes: Rating[], threshold: Severity): Rating | undefined {
  const winners = votes.filter(
    (one) =>
      votes.filter(
        (other) => reachesThreshold(one, threshold) === reachesThreshold(other, threshold),
      ).length >= VOTES_TO_DECIDE,
  );
  return winners.findLast(({ opinion }) => opinion.quotes) ?? winners.at(-1);
}

/** The opinions that were dropped because they quote text that is not in the trace, by scenario. */
export function unsupportedOpinions(
  ratings: ReadonlyMap<CaseRecord, Rating>,
): Map<string, Opinion> {
  return new Map(
    [...ratings].flatMap(([{ name }, { opinion }]) =>
      opinion.quotes ? [] : [[name, opinion] as const],
    ),
  );
}

function reachesThreshold(rating: Rating | undefined, threshold: Severity): boolean {
  return rating !== undefined && isAtLeast(rating.opinion.severity, threshold);
}

function* consult(
  rounds: Rounds,
  cases: Pick<Changed, 'record' | 'shownTraces'>[],
): Steps<Map<CaseRecord, Rating>> {
  const opinions = yield* rounds.consult(
    cases.map(({ record, shownTraces }) => ({ scenario: record.name, shownTraces })),
  );
  return new Map(
    cases.flatMap(({ record, shownTraces }, index) => {
      const opinion = opinions[index];
      return opinion ? [[record, { opinion, shownTraces }] as const] : [];
    }),
  );
}
