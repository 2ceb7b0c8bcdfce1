import type { Approvers } from '../publish/comment-commands.js';
import { retry, type UnblockHint } from '../report/wording.js';
import { awaitingAcceptance, type Review } from '../schema/review.js';
import { listSome } from '../text/phrases.js';
import type { Recourse } from './outcome.js';

/** The comments that apply to a red outcome. There is no `review` after a preflight error. */
export function unblockHints(
  recourse: Recourse,
  inMergeQueue: boolean,
  review?: Review,
): UnblockHint[] {
  if (recourse.approvers.length === 0) return [];
  const then = retry(inMergeQueue);
  const say = (aim: string) =>
    `${aim}, have ${describeApprovers(recourse.approvers)} post this comment, then ${then}:`;
  const harness = review?.harness_changes;
  const onlyAwaitsAcceptance =
    review?.blocking_reasons.length === 1 && awaitingAcceptance(review).length > 0;
  return [
    ...(harness?.accepted_by === null
      ? [
          {
            text: say('If the changes to the harness are meant'),
            command: `/dystopic accept ${harness.digest}`,
          },
        ]
      : []),
    ...(onlyAwaitsAcceptance
      ? []
      : [
          {
            text: say('To merge this commit whatever the verdict'),
            command: `/dystopic override ${recourse.headSha ?? '<head sha>'} <reason>`,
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
