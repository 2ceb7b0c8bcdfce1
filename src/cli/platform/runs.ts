import { allPages } from '../../platform/client/client.js';
import { PlatformError } from '../../schema/preflight.js';
import type { Review } from '../../schema/review.js';
import { minuteOf, shortSha } from '../../text/phrases.js';
import type { Flags } from '../command.js';
import { printList } from '../print.js';
import { openSession } from './session.js';

export async function listPlatformRuns(flags: Flags, limit: number): Promise<void> {
  const { client } = await openSession(flags);
  const agent = flags.agent as string | undefined;
  printList(
    await allPages((page) => client.listRuns({ query: { ...page, agent } }), { limit }),
    flags,
    {
      RUN: (run) => run.id,
      STATUS: (run) => run.status ?? 'unreviewed',
      'PASSED/TOTAL': ({ passed, total }) => (total === null ? '' : `${String(passed)}/${total}`),
      REVIEW: ({ review_id: id, side }) => id && `${id} (${String(side)})`,
      'TIME (UTC)': (run) => minuteOf(run.created_at),
      COMMIT: (run) => shortSha(run.commit_sha),
      AGENT: (run) => run.agent,
      SUITE: (run) => run.suite,
    },
  );
}

/** The review with this id, or the newest of the run with it. With none, the newest of all. */
export async function platformReview(flags: Flags, id: number | undefined): Promise<Review> {
  const { client } = await openSession(flags);
  const isMissing = (error: unknown) => error instanceof PlatformError && error.status === 404;
  const reviewId =
    id === undefined
      ? (await client.listReviews({ query: { page_size: 1 } })).items[0]?.id
      : await client.getRun({ run_id: id }).then(
          (run) => run.review_id,
          (error: unknown) => (isMissing(error) ? id : Promise.reject(error as Error)),
        );
  if (!reviewId)
    throw new PlatformError(
      404,
      'There is no review to show yet. Run "dystopic ci review --platform-suite".',
    );
  const review = await client.getReview({ review_id: reviewId, query: { traces: true } });
  if (review.status === 'pending')
    throw new PlatformError(409, `Review ${reviewId} is under way. Try again when it has ended.`);
  const { id: _, ...finished } = review;
  return finished;
}
