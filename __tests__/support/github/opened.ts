import { expect } from '@jest/globals';
import { github, runAction } from '../action.js';
import { pullRequestRepo } from '../repo.js';
import { FakeGitHub } from './api.js';
import { pullRequest } from './events.js';

/** A pull request, checked out once for any number of runs. Later runs reuse the stored trials. */
export function opened(base, head = undefined) {
  const repo = pullRequestRepo(base, head);
  const event = pullRequest(repo);
  const workspace = repo.checkOut(event.sha, { depth: 0 });
  const pull = event.payload.pull_request;
  const changed = (fields) => ({
    ...event,
    payload: { ...event.payload, pull_request: { ...pull, ...fields } },
  });
  return {
    repo,
    event,
    pull,
    changed,
    fromFork: changed({ head: { ...pull.head, repo: { id: 1 } } }),
    run: (options = {}) => runAction(repo, { event, workspace, ...options }),
  };
}

/** Gives `run` a GitHub of its own, for use in `beforeAll` or side by side with other runs. */
export async function onOwnGitHub(run) {
  const api = await new FakeGitHub().start();
  const result = await run(api).finally(() => api.stop());
  expect(api.violations).toEqual([]);
  return { ...result, comments: api.comments, checks: api.checks };
}

/** Puts what such a run published on this test's GitHub. */
export function republish({ comments, checks }) {
  for (const { user, body } of comments) github.addComment(user, body);
  github.checks.push(...checks);
}
