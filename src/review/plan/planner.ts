import { failsHeadOnlyTier, settleHeadOnlyTiers } from './head-only-tiers.js';
import { assembleReview, type FinishedReview } from '../verdict/assemble.js';
import { confirmBehaviour, FailureTests } from '../confirm/failures.js';
import { confirmBreakdown } from '../confirm/process.js';
import { gates, type Plan, type Results } from './plan.js';
import { rateChanges } from '../findings/ratings.js';
import { openRecords } from './record.js';
import { on, Rounds, type Steps } from './rounds.js';
import {
  refreshDoubted,
  rerunUnchecked,
  resumeScreen,
  screen,
  unchecked,
  unstored,
} from './screen.js';

/**
 * Yields the work to do now, and returns the review. The driver adds each result to `results`.
 * Nothing else is read, so a driver may stop at any point and start over with the results it kept.
 */
export function* reviewSteps(plan: Plan, results: Results): Steps<FinishedReview> {
  const records = openRecords(plan);
  const gating = records.filter(gates);
  const rounds = new Rounds(plan, results);
  const tests = new FailureTests(rounds, gating);

  yield* screen(rounds, unstored(plan, gating));
  while (rounds.hasPostponed) {
    yield* tests.early();
    // The rest could take all the time there is, and could not change the verdict.
    if (tests.isSettled() || failsHeadOnlyTier(plan, gating)) rounds.requests.isStopped = true;
    yield* resumeScreen(rounds);
  }
  yield* refreshDoubted(rounds, gating);
  if (unchecked(plan, gating).length > 0) {
    // Further runs take rounds of their own, which must not keep a plain break from being proven.
    if (plan.subject.gate.confirm) yield* tests.early();
    if (!tests.isSettled()) yield* rerunUnchecked(rounds, gating);
  }
  yield* tests.run();
  // Fresh trials may have shown that base no longer works as its stored ones did.
  if (!tests.isSettled()) yield* rerunUnchecked(rounds, gating);

  const failures = tests.confirmation;
  const isProven = failures.suspects.some(({ isRegression }) => isRegression);
  const breakdown = isProven ? undefined : yield* confirmBreakdown(rounds, gating);
  yield* settleHeadOnlyTiers(rounds, gating);
  const known = [...failures.suspects, ...(yield* confirmBehaviour(rounds, gating))];
  const { ratings, suspects } = yield* rateChanges(rounds, gating, known);

  // These go last, so that they cannot use up the time or the trials that the verdict needs.
  const others = records.filter((record) => !gates(record));
  yield* rounds.run('screen', unstored(plan, others));
  const unseen = records.filter(
    ({ wantsPreview, preview }) => wantsPreview && preview.stored.length === 0,
  );
  yield* rounds.run('preview', on('head', unseen));

  const confirmation = { ...failures, suspects: [...known, ...suspects] };
  return assembleReview({ plan, results, records, rounds, confirmation, breakdown, ratings });
}
