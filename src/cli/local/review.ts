import type { EarlyStart } from '../../agent/prestarted.js';
import { renderForecast } from '../../report/forecast.js';
import { renderText } from '../../report/text.js';
import type { Watcher } from '../../review/run/progress.js';
import { forecastReview, runReview } from '../../review/run/run.js';
import { isRed, type Review, withNotes } from '../../schema/review.js';
import { storeFolder } from '../../store/location.js';
import { PastReviews } from '../../store/past-reviews.js';
import { messageOf } from '../../text/errors.js';
import type { Flags } from '../command.js';
import { type Outputs, outputsFrom, tryToWriteOutputs } from './outputs.js';
import { print } from '../print.js';
import { withProgress } from './progress.js';
import { requestFrom } from './request.js';

export async function review(flags: Flags, dist: string, early?: EarlyStart): Promise<number> {
  const outputs = outputsFrom(flags);
  const { request, options } = await requestFrom(flags, dist, Object.values(outputs));
  if (flags.plan) {
    const plan = forecastReview(request, options);
    print(renderForecast(plan), flags.json ? plan : undefined);
    return 0;
  }

  const run = (watcher?: Watcher) => runReview(request, { ...options, watcher, early });
  const finished = await (flags.quiet ? run() : withProgress(run));
  const result = await saveReview(
    finished,
    new PastReviews(storeFolder(options.repository)),
    outputs,
    dist,
  );
  print(renderText(result, adviceOn(result)), flags.json ? result : undefined);
  return isRed(result) ? 1 : 0;
}

/** Stores the review and writes its reports. */
function saveReview(
  review: Review,
  past: PastReviews,
  outputs: Outputs,
  dist: string,
): Promise<Review> {
  const wanted = { ...outputs };
  try {
    past.save(review);
    if (review.findings.length > 0 || review.cases.some(({ failure }) => failure !== null))
      wanted.html ??= past.reportOf(review);
  } catch (error) {
    const note = `The review could not be stored (${messageOf(error)}). Set DYSTOPIC_CACHE_DIR to a writable folder.`;
    return tryToWriteOutputs(withNotes(review, note), wanted, dist);
  }
  return tryToWriteOutputs(review, wanted, dist);
}

function adviceOn(review: Review): string[] {
  const harness = review.harness_changes;
  if (harness?.accepted_by !== null || !isRed(review)) return [];
  return [
    `To review with head's changes to the test setup, add --accept. On the pull request, comment: /dystopic accept ${harness.digest}`,
  ];
}
