import { type Case, previewEffect } from '../../schema/review.js';
import { count, listSome } from '../../text/phrases.js';
import type { Confirmation } from '../confirm/failures.js';
import { breakdownIn } from '../confirm/process.js';
import { decidingSeverity, type Plan } from '../plan/plan.js';
import { type CaseRecord, latestTrials, type GradedTrial, passesAny } from '../plan/record.js';
import type { Rounds } from '../plan/rounds.js';

/** One problem can give a differently worded warning in every trial. The traces keep them all. */
const MOST_WARNINGS = 5;

/** The notes that a reader needs to make sense of the results. */
export function notesOn(
  plan: Plan,
  records: CaseRecord[],
  cases: Case[],
  { broadDrop, looksWorse }: Confirmation,
): string[] {
  const where = (test: (each: Case) => boolean) => cases.filter(test).map((each) => each.case_id);
  const drifted = records.filter(
    (record) =>
      record.base.stored.some(({ passed }) => passed) &&
      record.base.fresh.length > 1 &&
      !passesAny([record], 'base'),
  );
  const warnings = new Set(
    cases.flatMap((each) => each.traces.head.flatMap((trace) => trace.warnings)),
  );
  return [
    ...(plan.equalSides
      ? ['The agent is the same on both sides, so the trials of head stand for both.']
      : []),
    ...(broadDrop
      ? [
          'Fresh trials confirm a drop across the suite. The scenarios named showed it, and were not each proven alone.',
        ]
      : []),
    ...(looksWorse
      ? [
          'Head did worse more often than better, which fresh trials neither confirmed nor ruled out. To settle it, raise repeats.',
        ]
      : []),
    ...about(
      where(({ change }) => change === 'inconclusive'),
      (some) => `When the review ended, ${some} looked worse on head, unconfirmed`,
    ),
    ...about(
      where((each) => previewEffect(each) === 'breaks'),
      (some) =>
        `Once merged, the changed test setup may break ${some}, which head failed in one trial under it`,
    ),
    ...about(
      where((each) => previewEffect(each) === 'fixes'),
      (some) =>
        `Under the pull request's own test setup, which counts once it is accepted, head passes ${some} that it otherwise fails`,
    ),
    ...about(
      drifted.map(({ name }) => name),
      (some) =>
        `Base now fails ${some} that it passed in an earlier review. The provider may have changed`,
    ),
    ...about(
      records
        .filter(
          ({ hasFaults, head }) =>
            hasFaults && latestTrials(head).length > 0 && !latestTrials(head).some(meetsFault),
        )
        .map(({ name }) => name),
      (some) => `No call of head met a failure rule in ${some}`,
    ),
    ...[...warnings].slice(0, MOST_WARNINGS),
  ];
}

/** A crash of head's shared process that failed no trial would not show anywhere else. */
export function noteOnBreakdown(records: CaseRecord[]): string[] {
  const how = breakdownIn(records.flatMap(({ head }) => latestTrials(head)));
  return how === undefined
    ? []
    : [`Some trials of head were run again alone, since the process that they shared ${how}`];
}

/** Why some findings lack the reviewer's opinion, although a reviewer is configured. */
export function notesOnReviewer({ plan, consulted }: Rounds, unsupported: string[]): string[] {
  // If the reviewer's ratings can block, its failure makes the review incomplete instead.
  const failure = decidingSeverity(plan) ? undefined : consulted.find((each) => 'reason' in each);
  return [
    ...about(
      unsupported,
      (some) =>
        `The reviewer quoted what is not in the trace, so its opinion was dropped for ${some}`,
    ),
    ...(failure ? [`The reviewer did not explain the findings. ${failure.reason}`] : []),
  ];
}

function meetsFault({ trace }: GradedTrial): boolean {
  return trace.tool_calls.some(({ via }) => via === 'injected');
}

function about(names: string[], say: (scenarios: string) => string): string[] {
  return names.length > 0 ? [`${say(count(names.length, 'scenario'))}: ${listSome(names)}.`] : [];
}
