// Sample `github` contexts for evaluating a workflow's expressions. `id` identifies the run.
import type { Run } from './expressions.js';

function run(id: number, eventName: string, ref: string, sha: string, event: object): Run {
  return {
    workflow: 'workflow',
    repository: 'owner/repo',
    actor: 'author',
    run_id: String(9000 + id),
    run_number: String(500 + id),
    run_attempt: '1',
    event_name: eventName,
    ref,
    ref_name: ref.replace(/^refs\/\w+\//, ''),
    head_ref: '',
    base_ref: '',
    sha,
    event,
  };
}

/** The `edited` action simulates a change of title. */
export function pullRequestRun(
  id: number,
  action: string,
  branch: string,
  { number = 1, merged = false } = {},
): Run {
  const repo = { id: 1, full_name: 'owner/repo', fork: false };
  const head = { ref: `feature-${number}`, sha: `head-${number}`, repo };
  const event = {
    action,
    number,
    changes: action === 'edited' ? { title: { from: 'Old title' } } : undefined,
    pull_request: {
      id: 7000 + number,
      node_id: `PR_${number}`,
      number,
      state: merged ? 'closed' : 'open',
      merged,
      draft: false,
      head,
      base: { ref: branch, sha: 'base', repo },
    },
  };
  // Once a pull request is merged, its runs have the ref of the branch that it went into.
  const ref = merged ? `refs/heads/${branch}` : `refs/pull/${number}/merge`;
  return {
    ...run(id, 'pull_request', ref, merged ? 'tip' : `merge-${number}`, event),
    head_ref: head.ref,
    base_ref: branch,
  };
}

export function pushRun(id: number, branch: string, sha = 'tip'): Run {
  return run(id, 'push', `refs/heads/${branch}`, sha, { after: sha });
}

export function mergeGroupRun(id: number, branch: string): Run {
  const [ref, sha] = [`refs/heads/gh-readonly-queue/${branch}/pr-${id}-base`, `entry-${id}`];
  return run(id, 'merge_group', ref, sha, {
    action: 'checks_requested',
    merge_group: { head_ref: ref, head_sha: sha, base_ref: `refs/heads/${branch}` },
  });
}
