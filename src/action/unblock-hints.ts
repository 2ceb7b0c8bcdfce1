import type { Approvers } from '../publish/comment-commands.js';
import { retry, type UnblockHint } from '../report/wording.js';
import { awaitingAcceptance, type Review } from '../schema/review.js';
import { listSome } from '../text/phrases.js';
import type { UnblockContext } from './outcome.js';

/**
 * The `/dystopic` comments that could turn a red outcome green. `review` is absent if the run
 * failed before it had one.
 */
export function unblockHints(
  unblock: UnblockContext,
  inMergeQueue: boolean,
  review?: Review,
): UnblockHint[] {
  if (unblock.approvers.length === 0) return [];
  const then = retry(inMergeQueue);
  const instruction = (goal: string) =>
    `${goal}, have ${describeApprovers(unblock.approvers)} post this comment, then ${then}:`;
  const harness = review?.harness_changes;
  const onlyAwaitsAcceptance =
    review?.blocking_reasons.length === 1 && awaitingAcceptance(review).length > 0;
  return [
    ...(harness?.accepted_by === null
      ? [
          {
            text: instruction('If the changes to the test setup are intended'),
            command: `/dystopic accept ${harness.digest}`,
          },
        ]
      : []),
    ...(onlyAwaitsAcceptance
      ? []
      : [
          {
            text: instruction('To merge this commit regardless of the verdict'),
            command: `/dystopic override ${unblock.headSha ?? '<head sha>'} <reason>`,
          },
        ]),
  ];
}

function describeApprovers(approvers: Approvers): string {
  if (typeof approvers !== 'string')
    return approvers.length === 1 ? approvers.join() : `one of ${listSome(approvers)}`;
  return {
    writers: 'someone with write access',
    not_author: 'someone with write access, other than the author,',
    admins: 'an admin',
  }[approvers];
}
