import { createRequire } from 'node:module';

const definitions = createRequire(import.meta.url)('@octokit/webhooks-examples');

export function example(name, action = undefined) {
  const { examples } = definitions.find((definition) => definition.name === name);
  return JSON.parse(JSON.stringify(examples.find((each) => each.action === action) ?? examples[0]));
}

/** An event is its name, its payload, and the commit and ref that the runner checks out. */
export function pullRequest(repo, { head = 'feature', base = 'main', edit = (_) => _ } = {}) {
  const payload = example('pull_request', 'synchronize');
  Object.assign(payload.pull_request.head, { sha: repo.sha(head), ref: head });
  Object.assign(payload.pull_request.base, { sha: repo.sha(base), ref: base });
  edit(payload.pull_request);
  return {
    name: 'pull_request',
    payload,
    sha: repo.testMerge(base, head),
    ref: `refs/pull/${payload.number}/merge`,
  };
}

/** The same event, as an edit to the title fires it. */
export function titleEdit(event) {
  const changes = { title: { from: 'An older title' } };
  return { ...event, payload: { ...event.payload, action: 'edited', changes } };
}

/** Queues `head` behind `parent`, which is the branch's tip or an earlier entry. */
export function mergeGroup(
  repo,
  { head = 'feature', base = 'main', parent = base, entry = 'pr-7' } = {},
) {
  const payload = example('merge_group', 'checks_requested');
  const sha = repo.testMerge(parent, head);
  const ref = `refs/heads/gh-readonly-queue/${base}/${entry}-${repo.sha(parent)}`;
  Object.assign(payload.merge_group, {
    head_sha: sha,
    head_ref: ref,
    base_sha: repo.sha(parent),
    base_ref: `refs/heads/${base}`,
  });
  return { name: 'merge_group', payload, sha, ref };
}

export function push(repo, branch = 'main', changes = {}) {
  const [sha, ref] = [repo.sha(branch), `refs/heads/${branch}`];
  return { name: 'push', payload: { ...example('push'), ref, after: sha, ...changes }, sha, ref };
}
