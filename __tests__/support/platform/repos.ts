import { pullRequestRepo } from '../repo.js';

/** A pull request from one agent to another, with main checked out: the platform takes it for the default branch. */
export function repoWith(base, head = undefined, files = {}) {
  const repo = pullRequestRepo({ 'agent.mjs': base, ...files }, head && { 'agent.mjs': head });
  repo.git('checkout', 'main');
  return repo;
}
