import { type Case, previewEffect } from '../schema/review.js';
import { count, listSome } from '../text/phrases.js';
import type { Plan } from './plan.js';
import { type CaseRecord, passesAny } from './record.js';

/** One fault can word itself differently in every trial. The traces keep them all. */
const MOST_WARNINGS = 5;

/** What a reader needs in order to make sense of the cases. */
export function notesOn(
  plan: Plan,
  records: CaseRecord[],
  cases: Case[],
  broadDrop: boolean,
): string[] {
  const about = (names: string[], say: (scenarios: string) => string) =>
    names.length > 0 ? [`${say(count(names.length, 'scenario'))}: ${listSome(names)}.`] : [];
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
      ? [
          'Nothing that the agent depends on differs from base, so the trials of head stand for both.',
        ]
      : []),
    ...(broadDrop
      ? [
          'Fresh trials confirm a drop across the suite. The scenarios named showed it, and were not each proven alone.',
        ]
      : []),
    ...about(
      where(({ change }) => change === 'inconclusive'),
      (some) => `When trials ran out, ${some} looked worse on head, unconfirmed`,
    ),
    ...about(
      where((each) => previewEffect(each) === 'breaks'),
      (some) =>
        `Under the pull request's own harness, head fails ${some} that it otherwise passes, in one trial each`,
    ),
    ...about(
      where((each) => previewEffect(each) === 'mends'),
      (some) =>
        `Under the pull request's own harness, which counts once it is accepted, head passes ${some} that it otherwise fails`,
    ),
    ...about(
      where(
        ({ xfail, traces }) =>
          !xfail &&
          [traces.base, traces.head].every(
            (side) => side.length > 0 && side.every((trace) => trace.agent_error !== undefined),
          ),
      ),
      (some) => `The agent crashes on both sides of ${some}, where no change could show`,
    ),
    ...about(
      drifted.map(({ name }) => name),
      (some) =>
        `Base now fails ${some} that it passed in an earlier review. The provider may have changed`,
    ),
    ...[...warnings].slice(0, MOST_WARNINGS),
  ];
}
