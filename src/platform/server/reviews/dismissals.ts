import type { Db, Row } from '../../db/tables.js';
import { shortSha } from '../../../text/phrases.js';
import { isMergeOf } from '../repos/bases.js';
import type { Mirror } from '../repos/mirrors.js';
import { reviewRows } from './rows.js';

/**
 * Finds the dismissal that applies to head: its own or, in a merge queue, that of the pull
 * request's commit if head is only that commit merged into base.
 */
export async function dismissalFor(
  db: Db,
  mirror: Mirror,
  head: Row<'runs'>,
  base: Row<'runs'> | undefined,
  pullRequest: number | null,
): Promise<Row<'dismissals'> | undefined> {
  const dismissals = db.selectFrom('dismissals').selectAll().where('agent_id', '=', head.agent_id);
  const own = await dismissals.where('commit_sha', '=', head.commit_sha).executeTakeFirst();
  if (own || !base || pullRequest === null) return own;
  const heads = reviewRows(db)
    .clearSelect()
    .select('head.commit_sha')
    .where('pr_number', '=', pullRequest)
    .where('reviews.agent_id', '=', head.agent_id);
  for (const each of await dismissals.where('commit_sha', 'in', heads).execute())
    if (await isMergeOf(mirror, head.commit_sha, base.commit_sha, each.commit_sha))
      return {
        ...each,
        commit_sha: head.commit_sha,
        reason: `${each.reason} (given for ${shortSha(each.commit_sha)})`,
      };
  return undefined;
}
