import { digestOf } from '../schema/json/digest.js';
import { type GitHub, listComments, statusOf, withRetries } from './github.js';
import { isNewer, readStamp, type Stamp, writeStamp } from './stamp.js';

/** GitHub takes 65,536 characters. Counting bytes is never more, and the rest is for the stamp. */
export const COMMENT_LIMIT = 65_000;

const JOB_LOGIN = 'github-actions[bot]';

export interface StickyComment {
  pullRequest: number;
  /** What tells this comment from those of other steps, such as a config and a suite. */
  key: string[];
  stamp: Stamp;
  body: string;
  /** Replace a comment that is there, but start none. */
  onlyUpdate: boolean;
  /** The job and the platform's App both write it, so it is ours if any bot posted it. */
  isShared?: boolean;
}

interface Posted {
  id: number;
  author: string;
  isBot: boolean;
  stamp: Stamp;
}

/** The comment of a review on the platform. Its writers share no run number, so the last to write wins. */
export function sharedComment(
  key: string,
  head: string,
): Pick<StickyComment, 'key' | 'stamp' | 'isShared'> {
  return {
    key: ['platform', key],
    stamp: { runId: 0, attempt: 0, startedMs: Date.now(), head },
    isShared: true,
  };
}

/** Leaves one comment under the key, which holds the newest run's verdict. */
export async function upsertComment(github: GitHub, comment: StickyComment): Promise<void> {
  const { octokit, repo } = github;
  const key = digestOf(comment.key).slice(0, 16);
  const body = `${writeStamp(key, comment.stamp)}\n${comment.body}`;
  const listStamped = async (): Promise<Posted[]> =>
    (await listComments(github, comment.pullRequest)).flatMap(({ id, user, body = '' }) => {
      const stamp = readStamp(key, body);
      return user && stamp ? { id, author: user.login, isBot: user.type === 'Bot', stamp } : [];
    });

  const isShared = ({ isBot }: Posted) => isBot && comment.isShared === true;

  const post = async () => {
    const stamped = await listStamped();
    const shared = stamped.filter(isShared);
    const kept = await keepNewest(
      github,
      shared.length > 0 ? shared : await ownOf(github, stamped),
    );
    if (kept && (comment.isShared ?? !isNewer(kept.stamp, comment.stamp)))
      await octokit.issues.updateComment({ ...repo, comment_id: kept.id, body });
    if (kept || comment.onlyUpdate) return undefined;
    const issue = { ...repo, issue_number: comment.pullRequest };
    return (await octokit.issues.createComment({ ...issue, body })).data;
  };
  // Someone may delete the comment between our finding it and our writing to it.
  const created = await withRetries(post, (error) => statusOf(error) === 404);
  if (!created) return;

  // Another run may have started one in the same moment. If this fails, the next run tidies up.
  await withRetries(async () => {
    const twins = (await listStamped()).filter(
      (each) => isShared(each) || each.author === created.user?.login,
    );
    await keepNewest(github, twins);
  }).catch(() => undefined);
}

async function keepNewest({ octokit, repo }: GitHub, own: Posted[]): Promise<Posted | undefined> {
  if (own.length === 0) return undefined;
  const newest = own.reduce((one, other) => (isNewer(other.stamp, one.stamp) ? other : one));
  for (const { id } of own.filter((each) => each !== newest))
    await octokit.issues.deleteComment({ ...repo, comment_id: id }).catch(() => undefined);
  return newest;
}

/**
 * Anyone can paste a stamp, so the author has to match too. `GET /user` refuses a job's token.
 * GraphQL answers, but may leave the `[bot]` off an app's name.
 */
async function ownOf({ octokit }: GitHub, stamped: Posted[]): Promise<Posted[]> {
  if (stamped.length === 0) return [];
  const by = (...logins: string[]) => stamped.filter(({ author }) => logins.includes(author));
  try {
    const { viewer } = await octokit.graphql<{ viewer: { login: string } }>(
      'query { viewer { login } }',
    );
    return by(viewer.login, `${viewer.login}[bot]`);
  } catch (error) {
    // With a token of another kind, one of them may be ours, and we would start a second.
    if (by(JOB_LOGIN).length === 0) throw error;
    return by(JOB_LOGIN);
  }
}
