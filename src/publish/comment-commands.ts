import type { Gate } from '../schema/config/config.js';
import type { Review } from '../schema/review.js';
import { clip } from '../text/phrases.js';
import { type Command, readCommands } from './parse-commands.js';
import { explainFailure, type GitHub, statusOf, withRetries } from './github.js';

/** Where the gate's own setting cannot be read, only `admins` are sure to be allowed. */
export type Approvers = Gate['accept_by'] | 'admins';

export interface PullRequest {
  author: string | undefined;
  headSha: string;
}

/** Decides which of a pull request's commands count. Whatever cannot be verified does not. */
export class CommentCommands {
  /** Why the newest command of each kind does not count, where none does. */
  readonly refusals = new Set<string>();
  private readonly commands: Promise<Command[]>;
  private lookedUp?: Promise<PullRequest | undefined>;

  /** A merge queue's event names no author or head, so there `known` is absent. */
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

  async acceptance(digest: string, approvers: Approvers): Promise<string | undefined> {
    const command = await this.find('accept', approvers, ({ target }) =>
      target === digest
        ? undefined
        : `it does not give the digest of the present changes, which is ${digest}`,
    );
    return command?.by;
  }

  async override(approvers: Approvers): Promise<Review['override']> {
    const command = await this.find('override', approvers, ({ target, reason }, { headSha }) => {
      // A later commit can be made to share a short id.
      if (target !== headSha)
        return `it does not name the head commit in full, which is ${headSha}`;
      return /^(|<reason>)$/.test(reason) ? 'it gives no reason' : undefined;
    });
    return command ? { by: command.by, reason: clip(command.reason, 500) } : null;
  }

  private async find(
    verb: Command['verb'],
    approvers: Approvers,
    flawOf: (command: Command, pull: PullRequest) => string | undefined,
  ): Promise<Command | undefined> {
    const verdicts = new Map<string, string | undefined>();
    const refusals: string[] = [];
    for (const command of (await this.commands).filter((each) => each.verb === verb)) {
      const { by, doubt } = command;
      const pull = await this.pullRequest();
      let flaw =
        doubt ??
        (pull ? flawOf(command, pull) : 'GitHub did not describe the pull request; re-run the job');
      if (flaw === undefined) {
        if (!verdicts.has(by))
          verdicts.set(by, await this.lackOfStanding(by, approvers, pull?.author));
        flaw = verdicts.get(by);
      }
      if (flaw === undefined) return command;
      refusals.push(`The "/dystopic ${verb}" from ${by} does not count: ${flaw}.`);
    }
    for (const refusal of refusals.slice(0, 3)) this.refusals.add(refusal);
    return undefined;
  }

  private async lackOfStanding(
    login: string,
    approvers: Approvers,
    author = '',
  ): Promise<string | undefined> {
    const isLogin = (other: string) =>
      other.replace(/^@/, '').toLowerCase() === login.toLowerCase();
    if (approvers === 'not_author' && isLogin(author))
      return 'gate.accept_by leaves out the author';
    if (typeof approvers !== 'string' && !approvers.some(isLogin))
      return 'gate.accept_by does not list them';

    const { octokit, repo } = this.github;
    try {
      const { data } = await withRetries(() =>
        octokit.repos.getCollaboratorPermissionLevel({ ...repo, username: login }),
      );
      if (data.permission === 'admin') return undefined;
      if (approvers === 'admins') return 'gate.accept_by could not be read, so it takes an admin';
      // GitHub reports the role "maintain" as write, and "triage" as read.
      return data.permission === 'write' ? undefined : 'they have no write access';
    } catch (error) {
      return statusOf(error) === 404
        ? 'they have no write access'
        : 'GitHub did not say whether they have write access; re-run the job';
    }
  }
}
