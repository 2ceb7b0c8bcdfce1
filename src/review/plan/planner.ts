import { failsHeadOnlyTier, settleHeadOnlyTiers } from './head-only-tiers.js';
import { assembleReview, type FinishedReview } from '../verdict/assemble.js';
import { confirmBehaviour, FailureTests } from '../confirm/failures.js';
import { confirmBreakdown } from '../confirm/process.js';
import { gates, type Plan, type Results } from './plan.js';
import { rateChanges } from '../findings/ratings.js';
import { openRecords } from './record.js';
import { on, Rounds, type Steps, type Want } from './rounds.js';
import {
  dropStored,
  errorCandidates,
  rerunUnchecked,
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

  const isBlocked = () => tests.isSettled() || failsHeadOnlyTier(plan, gating);
  const screenAll = (wants: Want[]) => screen(rounds, wants, isBlocked, () => tests.early('all'));

  yield* screenAll(unstored(plan, gating));
  yield* screenAll(dropStored(plan, errorCandidates(gating), ['head']));
  const { confirm } = plan.subject.gate;
  if (unchecked(plan, gating).length > 0) {
    // Further runs take rounds of their own, which must not keep a plain break from being proven.
    if (confirm) yield* tests.early('likeliest');
    if (!tests.isSettled()) yield* rerunUnchecked(rounds, gating);
  }
  // Without confirmation one flip blocks, so it has to come from fresh trials.
  if (!confirm) yield* screenAll(dropStored(plan, tests.flipped(), ['base', 'head']));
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
