import { digestOf } from '../schema/json/digest.js';
import { type GitHub, listComments, statusOf, withRetries } from './github.js';
import { isNewer, readMarker, type CommentMarker, writeMarker } from './stamp.js';

/** In bytes. GitHub allows 65,536 characters, and the difference leaves room for the marker. */
export const COMMENT_LIMIT = 65_000;

const JOB_LOGIN = 'github-actions[bot]';

export interface StickyComment {
  pullRequest: number;
  /** Distinguishes this comment from those of other steps, for example by config and suite. */
  key: string[];
  marker: CommentMarker;
  body: string;
  /** Update an existing comment, but do not create one. */
  onlyUpdate: boolean;
  /**
   * Both the job and the platform's GitHub App write this comment, so any bot's copy counts as
   * ours.
   */
  isShared?: boolean;
}

interface PostedComment {
  id: number;
  author: string;
  isBot: boolean;
  marker: CommentMarker;
}

/**
 * Identifies the comment for a platform review. The job and the GitHub App have no run id in
 * common, so the last writer wins.
 */
export function sharedComment(
  key: string,
  head: string,
): Pick<StickyComment, 'key' | 'marker' | 'isShared'> {
  return {
    key: ['platform', key],
    marker: { runId: 0, attempt: 0, startedMs: Date.now(), head },
    isShared: true,
  };
}

/**
 * Creates or updates the comment, leaving exactly one for its key, with the newest run's verdict.
 */
export async function upsertComment(github: GitHub, comment: StickyComment): Promise<void> {
  const { octokit, repo } = github;
  const key = digestOf(comment.key).slice(0, 16);
  const body = `${writeMarker(key, comment.marker)}\n${comment.body}`;
  const listMarked = async (): Promise<PostedComment[]> =>
    (await listComments(github, comment.pullRequest)).flatMap(({ id, user, body = '' }) => {
      const marker = readMarker(key, body);
      return user && marker ? { id, author: user.login, isBot: user.type === 'Bot', marker } : [];
    });

  const isShared = ({ isBot }: PostedComment) => isBot && comment.isShared === true;

  const post = async () => {
    const marked = await listMarked();
    const shared = marked.filter(isShared);
    const kept = await keepNewest(
      github,
      shared.length > 0 ? shared : await postedByUs(github, marked),
    );
    if (kept && (comment.isShared ?? !isNewer(kept.marker, comment.marker)))
      await octokit.issues.updateComment({ ...repo, comment_id: kept.id, body });
    if (kept || comment.onlyUpdate) return undefined;
    const issue = { ...repo, issue_number: comment.pullRequest };
    return (await octokit.issues.createComment({ ...issue, body })).data;
  };
  // Retry on 404: someone may delete the comment after we list it and before we update it.
  const created = await withRetries(post, (error) => statusOf(error) === 404);
  if (!created) return;

  // A concurrent run may have created a duplicate. If deleting it fails, the next run tries again.
  await withRetries(async () => {
    const duplicates = (await listMarked()).filter(
      (each) => isShared(each) || each.author === created.user?.login,
    );
    await keepNewest(github, duplicates);
  }).catch(() => undefined);
}

/** Deletes all but the newest comment, and returns that one. */
async function keepNewest(
  { octokit, repo }: GitHub,
  own: PostedComment[],
): Promise<PostedComment | undefined> {
  if (own.length === 0) return undefined;
  const newest = own.reduce((one, other) => (isNewer(other.marker, one.marker) ? other : one));
  for (const { id } of own.filter((each) => each !== newest))
    await octokit.issues.deleteComment({ ...repo, comment_id: id }).catch(() => undefined);
  return newest;
}

/**
 * The comments posted with our token's identity, since anyone can paste a marker. This uses GraphQL
 * because `GET /user` refuses a job's token. GraphQL may omit the `[bot]` suffix.
 */
async function postedByUs({ octokit }: GitHub, marked: PostedComment[]): Promise<PostedComment[]> {
  if (marked.length === 0) return [];
  const by = (...logins: string[]) => marked.filter(({ author }) => logins.includes(author));
  try {
    const { viewer } = await octokit.graphql<{ viewer: { login: string } }>(
      'query { viewer { login } }',
    );
    return by(viewer.login, `${viewer.login}[bot]`);
  } catch (error) {
    // Assume the job's token only if it posted one of these. With another token, we could miss our
    // comment and post a duplicate.
    if (by(JOB_LOGIN).length === 0) throw error;
    return by(JOB_LOGIN);
  }
}
