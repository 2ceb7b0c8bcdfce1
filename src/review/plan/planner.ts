import { failsHeadOnlyTier, settleHeadOnlyTiers } from './head-only-tiers.js';
import { assembleReview, type FinishedReview } from '../verdict/assemble.js';
import { confirmBehaviour, FailureTests } from '../confirm/failures.js';
import { confirmBreakdown } from '../confirm/process.js';
import { isGating, type Plan, type Results } from './plan.js';
import { rateChanges } from '../findings/ratings.js';
import { openRecords } from './record.js';
import { trialsOn, Rounds, type Steps, type TrialToRun } from './rounds.js';
import {
  dropStored,
  errorCandidates,
  rerunUnchecked,
  screen,
  unchecked,
  unstoredTrials,
} from './screen.js';

/**
 * Yields each batch of work, and returns the finished review. The driver adds each result to
 * `results`. The planner reads nothing else, so a driver may stop at any point and start over with
 * the results it kept.
 */
export function* reviewSteps(plan: Plan, results: Results): Steps<FinishedReview> {
  const records = openRecords(plan);
  const gating = records.filter(isGating);
  const rounds = new Rounds(plan, results);
  const tests = new FailureTests(rounds, gating);

  const isBlocked = () => tests.isSettled() || failsHeadOnlyTier(plan, gating);
  const screenAll = (toRun: TrialToRun[]) =>
    screen(rounds, toRun, isBlocked, () => tests.early('all'));

  yield* screenAll(unstoredTrials(plan, gating));
  yield* screenAll(dropStored(plan, errorCandidates(gating), ['head']));
  const { confirm } = plan.subject.gate;
  if (unchecked(plan, gating).length > 0) {
    // Reruns take extra rounds, so a clear break is confirmed first, in case time runs out.
    if (confirm) yield* tests.early('likeliest');
    if (!tests.isSettled()) yield* rerunUnchecked(rounds, gating);
  }
  // Without confirmation a single flip blocks, so flips in stored results are run again.
  if (!confirm) yield* screenAll(dropStored(plan, tests.flipped(), ['base', 'head']));
  yield* tests.run();
  // Fresh trials may have shown that base now crashes where its stored trials did not.
  if (!tests.isSettled()) yield* rerunUnchecked(rounds, gating);

  const failures = tests.confirmation;
  const isProven = failures.suspects.some(({ isRegression }) => isRegression);
  const breakdown = isProven ? undefined : yield* confirmBreakdown(rounds, gating);
  yield* settleHeadOnlyTiers(rounds, gating);
  const known = [...failures.suspects, ...(yield* confirmBehaviour(rounds, gating))];
  const { ratings, suspects } = yield* rateChanges(rounds, gating, known);

  // Scenarios that do not gate run last, so they cannot use up the time or trials that the verdict
  // needs.
  const others = records.filter((record) => !isGating(record));
  yield* rounds.run('screen', unstoredTrials(plan, others));
  const unseen = records.filter(
    ({ wantsPreview, preview }) => wantsPreview && preview.stored.length === 0,
  );
  yield* rounds.run('preview', trialsOn('head', unseen));

  const confirmation = { ...failures, suspects: [...known, ...suspects] };
  return assembleReview({ plan, results, records, rounds, confirmation, breakdown, ratings });
}
