// Turns the payload of the workflow's event into the facts that the Action needs.
import * as z from 'zod';
import { queuedPullRequest } from '../publish/github.js';
import { showPath } from '../schema/json/json.js';
import { PreflightError } from '../schema/preflight.js';

const sha = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/);
const repository = z.object({ id: z.number() });

const pullRequestSchema = z.object({
  action: z.string().optional(),
  changes: z.object({ base: z.unknown().optional() }).nullish(),
  repository,
  pull_request: z.object({
    number: z.int(),
    state: z.string().optional(),
    merged: z.boolean().nullish(),
    user: z.object({ login: z.string() }).nullish(),
    head: z.object({ sha, ref: z.string(), repo: repository.nullish() }),
    base: z.object({ sha, ref: z.string().min(1) }),
  }),
});

const mergeGroupSchema = z.object({
  merge_group: z.object({
    head_sha: sha,
    head_ref: z.string(),
    base_sha: sha,
    base_ref: z.string().min(1),
  }),
});

const DEPENDABOT = 'dependabot[bot]';

/** The runner's description of this workflow run. */
export interface RunContext {
  eventName: string;
  payload: unknown;
  sha: string;
  ref: string;
  actor: string;
}

export type PullState = 'open' | 'closed' | 'merged';

export function stateOf(pull: { state?: string; merged?: boolean | null }): PullState {
  return pull.merged ? 'merged' : pull.state === 'closed' ? 'closed' : 'open';
}

export interface Event {
  headSha: string;
  branch: string | null;
  pullRequest: number | null;
  /** The pull request's author, if the event includes one. */
  author: string | undefined;
  /** Absent when there is nothing to compare with, as on a push. */
  base?: { branch: string; sha: string };
  inMergeQueue: boolean;
  fromFork: boolean;
  /** The run gets Dependabot's secrets in place of the repository's. */
  byDependabot: boolean;
  /** The pull request's state when the event fired. A re-run keeps the old value. */
  state: PullState;
  markedReady: boolean;
  /**
   * Only the title or the description was edited; the commits and the base branch are unchanged.
   */
  onlyTextEdited: boolean;
  /** The push deleted a branch or tag. */
  deleted: boolean;
  /** A scheduled or manual run, which checks whether the model provider's behaviour has changed. */
  watchesForDrift: boolean;
}

export function readEvent({ eventName, payload, sha: runSha, ref, actor }: RunContext): Event {
  const defaults = {
    pullRequest: null,
    author: undefined,
    watchesForDrift: false,
    inMergeQueue: false,
    fromFork: false,
    byDependabot: false,
    state: 'open' as const,
    markedReady: false,
    onlyTextEdited: false,
    deleted: false,
  };
  const parse = <Schema extends z.ZodType>(schema: Schema, value = payload): z.output<Schema> => {
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
    const field = showPath((parsed.error.issues[0]?.path ?? []).map(String)) || 'content';
    throw new PreflightError(
      'event_invalid',
      `The ${eventName} event has no valid ${field}. If you supply the event yourself, use the same format as GitHub's payload.`,
    );
  };

  switch (eventName) {
    case 'pull_request': {
      const {
        action,
        changes,
        pull_request: pull,
        repository: baseRepo,
      } = parse(pullRequestSchema);
      return {
        ...defaults,
        headSha: pull.head.sha,
        branch: pull.head.ref,
        pullRequest: pull.number,
        author: pull.user?.login,
        base: { branch: pull.base.ref, sha: pull.base.sha },
        // Compare ids, because `head.repo.fork` is also true for a branch of a repository that is
        // itself a fork.
        fromFork: pull.head.repo?.id !== baseRepo.id,
        // A person who pushes to Dependabot's branch starts a run with the ordinary secrets.
        byDependabot: actor === DEPENDABOT,
        state: stateOf(pull),
        markedReady: action === 'ready_for_review',
        onlyTextEdited: action === 'edited' && !changes?.base,
      };
    }
    case 'merge_group': {
      const { merge_group: group } = parse(mergeGroupSchema);
      return {
        ...defaults,
        headSha: group.head_sha,
        branch: shortRef(group.head_ref),
        pullRequest: queuedPullRequest(group.head_ref),
        base: { branch: shortRef(group.base_ref), sha: group.base_sha },
        inMergeQueue: true,
      };
    }
    case 'push':
    case 'workflow_dispatch':
    case 'schedule':
      return {
        ...defaults,
        headSha: parse(z.object({ GITHUB_SHA: sha }), { GITHUB_SHA: runSha }).GITHUB_SHA,
        branch: ref ? shortRef(ref) : null,
        byDependabot: actor === DEPENDABOT && eventName === 'push',
        watchesForDrift: eventName !== 'push',
        deleted: parse(z.object({ deleted: z.boolean().default(false) })).deleted,
      };
    case 'pull_request_target':
      throw new PreflightError(
        'event_refused',
        "pull_request_target would run a pull request's code with the repository's secrets and a token that can write. Use pull_request.",
      );
    default:
      throw new PreflightError(
        'event_refused',
        `The event "${eventName}" has no commit to review. Use pull_request, merge_group, push, workflow_dispatch or schedule.`,
      );
  }
}

function shortRef(ref: string): string {
  return ref.replace(/^refs\/(heads|tags)\//, '');
}
