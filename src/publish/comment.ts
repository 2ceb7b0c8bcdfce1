import { createHash } from 'node:crypto';
import { type GitHub, statusOf, withRetries } from './github.js';

/** GitHub takes 65,536 characters. Counting bytes is never more, and the rest is for the marker. */
export const COMMENT_LIMIT = 65_000;

export interface StickyComment {
  pullRequest: number;
  /** What tells this comment from those of other steps, such as a config and a suite. */
  key: string[];
  /** Orders the runs of a pull request. A run that has none always writes, and is never newer. */
  runId?: number;
  headSha: string;
  body: string;
  /** Replace a comment that is there, but start none. */
  onlyUpdate: boolean;
}

export async function upsertComment(github: GitHub, comment: StickyComment): Promise<void> {
  const { octokit, repo } = github;
  const key = createHash('sha256').update(JSON.stringify(comment.key)).digest('hex').slice(0, 16);
  const marker = new RegExp(`^<!-- dystopic:${key} run:(\\d+) head:(\\w+) -->`);
  const body = `<!-- dystopic:${key} run:${comment.runId ?? 0} head:${comment.headSha} -->\n${comment.body}`;
  const issue = { ...repo, issue_number: comment.pullRequest };

  await withRetries(async () => {
    const all = await octokit.paginate(octokit.issues.listComments, { ...issue, per_page: 100 });
    // Anyone can paste the marker, so the author has to match too.
    const marked = all.filter((each) => marker.test(each.body ?? ''));
    const logins = marked.length > 0 ? await ownLogins(github) : [];
    const ours = marked.find(({ user }) => user && logins.includes(user.login));

    if (!ours) {
      if (!comment.onlyUpdate) await octokit.issues.createComment({ ...issue, body });
      return;
    }
    const [, runId, headSha] = marker.exec(ours.body ?? '') ?? [];
    const superseded = Number(runId) > (comment.runId ?? Infinity) && headSha !== comment.headSha;
    if (!superseded) await octokit.issues.updateComment({ ...repo, comment_id: ours.id, body });
  });
}

/** `GET /user` refuses a job's token. GraphQL answers, but may leave the `[bot]` off an app's name. */
async function ownLogins({ octokit }: GitHub): Promise<string[]> {
  try {
    const { viewer } = await octokit.graphql<{ viewer: { login: string } }>(
      'query { viewer { login } }',
    );
    return [viewer.login, `${viewer.login}[bot]`];
  } catch (error) {
    // Guessing wrong would start a second comment, so a passing fault is retried instead.
    if (statusOf(error) >= 500) throw error;
    return ['github-actions[bot]'];
  }
}
