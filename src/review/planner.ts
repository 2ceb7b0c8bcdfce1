import { settleAbsolutes } from './absolute.js';
import { assembleReview, type Conclusion } from './assemble.js';
import { confirmBehaviour, confirmFailures } from './confirm.js';
import { confirmBreakdown } from './confirm-process.js';
import { gates, type Plan, type Results } from './plan.js';
import { rateChanges } from './ratings.js';
import { openRecords } from './record.js';
import { on, Rounds, type Steps } from './rounds.js';
import { runUnstored, screen } from './screen.js';
import { PASSES } from './signals.js';

/**
 * Yields the work to do now, and returns the review. The driver adds each result to `results`.
 * Nothing else is read, so a driver may stop at any point and start over with the results it kept.
 */
export function* reviewSteps(plan: Plan, results: Results): Steps<Conclusion> {
  const records = openRecords(plan);
  const gating = records.filter(gates);
  const rounds = new Rounds(plan, results);

  yield* screen(rounds, gating);
  const failures = yield* confirmFailures(rounds, gating);
  const isProven = failures.suspects.some(({ proven }) => proven.has(PASSES));
  const breakdown = isProven ? undefined : yield* confirmBreakdown(rounds, gating);
  yield* settleAbsolutes(rounds, gating);
  const known = [...failures.suspects, ...(yield* confirmBehaviour(rounds, gating))];
  const { ratings, suspects } = yield* rateChanges(rounds, gating, known);

  // These go last, so that they cannot use up the time or the trials that the verdict needs.
  yield* runUnstored(
    rounds,
    records.filter((record) => !gates(record)),
  );
  const unseen = records.filter(
    ({ wantsPreview, preview }) => wantsPreview && preview.stored.length === 0,
  );
  yield* rounds.run('preview', on('head', unseen));

  const confirmation = { ...failures, suspects: [...known, ...suspects] };
  return assembleReview({ plan, results, records, rounds, confirmation, breakdown, ratings });
}
