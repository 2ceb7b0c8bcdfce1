import type { Gate } from '../schema/config/config.js';
import type { Review } from '../schema/review.js';
import { clip } from '../text/phrases.js';
import { type Command, readCommands } from './parse-commands.js';
import { explainFailure, type GitHub, statusOf, withRetries } from './github.js';

/** Who may accept or override. It is `admins` when `gate.accept_by` cannot be read. */
export type Approvers = Gate['accept_by'] | 'admins';

export interface PullRequest {
  author: string | undefined;
  headSha: string;
}

/**
 * Decides which `/dystopic` commands on a pull request are honoured. A command that cannot be
 * verified is refused.
 */
export class CommentCommands {
  /**
   * Why the most recent commands were refused. Filled only when no command of that kind was
   * honoured.
   */
  readonly refusals = new Set<string>();
  private readonly commands: Promise<Command[]>;
  private lookedUp?: Promise<PullRequest | undefined>;

  /** `known` is absent in a merge queue, whose event omits the pull request's author and head. */
  constructor(
    private readonly github: GitHub,
    private readonly number: number,
    private readonly known?: PullRequest,
  ) {
    this.commands = readCommands(github, number).catch((error: unknown) => {
      this.refusals.add(
        explainFailure('look for /dystopic comments', 'pull-requests: read', error),
      );
      return [];
    });
  }

  async pullRequest(): Promise<PullRequest | undefined> {
    const { octokit, repo } = this.github;
    return (
      this.known ??
      (this.lookedUp ??= withRetries(() => octokit.pulls.get({ ...repo, pull_number: this.number }))
        .then(({ data }) => ({ author: data.user.login, headSha: data.head.sha }))
        .catch(() => undefined))
    );
  }

  /** The login of whoever accepted the test setup changes with this digest, if anyone did. */
  async acceptance(digest: string, approvers: Approvers): Promise<string | undefined> {
    const command = await this.find('accept', approvers, ({ target }) =>
      target === digest
        ? undefined
        : `it does not give the digest of the current changes to the test setup, which is ${digest}`,
    );
    return command?.by;
  }

  async override(approvers: Approvers): Promise<Review['override']> {
    const command = await this.find('override', approvers, ({ target, reason }, { headSha }) => {
      // Require the full SHA, since a later commit can be crafted to match a short one.
      if (target !== headSha)
        return `it does not name the head commit by its full SHA, which is ${headSha}`;
      return /^(|<reason>)$/.test(reason) ? 'it gives no reason' : undefined;
    });
    return command ? { by: command.by, reason: clip(command.reason, 500) } : null;
  }

  private async find(
    verb: Command['verb'],
    approvers: Approvers,
    problemWith: (command: Command, pull: PullRequest) => string | undefined,
  ): Promise<Command | undefined> {
    const refusalByLogin = new Map<string, string | undefined>();
    const refusals: string[] = [];
    for (const command of (await this.commands).filter((each) => each.verb === verb)) {
      const { by, invalidBecause } = command;
      const pull = await this.pullRequest();
      let problem =
        invalidBecause ??
        (pull
          ? problemWith(command, pull)
          : 'the pull request could not be read from GitHub; re-run the job');
      if (problem === undefined) {
        if (!refusalByLogin.has(by))
          refusalByLogin.set(by, await this.whyNotAllowed(by, approvers, pull?.author));
        problem = refusalByLogin.get(by);
      }
      if (problem === undefined) return command;
      refusals.push(`The "/dystopic ${verb}" from ${by} does not count: ${problem}.`);
    }
    for (const refusal of refusals.slice(0, 3)) this.refusals.add(refusal);
    return undefined;
  }

  private async whyNotAllowed(
    login: string,
    approvers: Approvers,
    author = '',
  ): Promise<string | undefined> {
    const isLogin = (other: string) =>
      other.replace(/^@/, '').toLowerCase() === login.toLowerCase();
    if (approvers === 'not_author' && isLogin(author))
      return 'gate.accept_by excludes the author of the pull request';
    if (typeof approvers !== 'string' && !approvers.some(isLogin))
      return 'gate.accept_by does not list them';

    const { octokit, repo } = this.github;
    try {
      const { data } = await withRetries(() =>
        octokit.repos.getCollaboratorPermissionLevel({ ...repo, username: login }),
      );
      if (data.permission === 'admin') return undefined;
      if (approvers === 'admins')
        return 'gate.accept_by could not be read, so only an admin is allowed';
      // GitHub reports the role "maintain" as write, and "triage" as read.
      return data.permission === 'write' ? undefined : 'they have no write access';
    } catch (error) {
      return statusOf(error) === 404
        ? 'they have no write access'
        : 'GitHub did not say whether they have write access; re-run the job';
    }
  }
}
