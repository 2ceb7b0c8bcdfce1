// Fetches missing commits and finds merge-bases, also in shallow clones.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch } from '../process/scratch.js';
import { PreflightError } from '../schema/preflight.js';
import { oneLine, shortSha } from '../text/phrases.js';
import { findCommit } from './refs.js';
import type { Repository } from './repository.js';

const LIST_TIMEOUT_S = 60;
export const FETCH_TIMEOUT_S = 900;
const DEPTHS = [16, 128, 2048];

export const FETCH = [
  'fetch',
  '--quiet',
  '--no-tags',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
];

const FETCH_ADVICE =
  'In a workflow, give the job "contents: read", or check out with "fetch-depth: 0" so that nothing is missing.';

/** The commit that a branch is at on origin right now, or why that is unknown. */
export async function remoteTip(
  repository: Repository,
  branch: string,
): Promise<{ commit: string } | { problem: string }> {
  const ref = `refs/heads/${branch}`;
  const { ok, output } = await askOrigin(repository, ['ls-remote', 'origin', ref], LIST_TIMEOUT_S);
  if (!ok) return { problem: `origin did not answer (${oneLine(output)}). ${FETCH_ADVICE}` };
  const lines = output.split(/\r?\n/);
  const commit = lines.find((line) => line.endsWith(`\t${ref}`))?.split('\t')[0];
  return commit ? { commit } : { problem: 'origin has no such branch. Retarget the pull request.' };
}

/** The branches on origin that match a glob, by the commit that each is at. */
export async function remoteBranches(
  repository: Repository,
  glob: string,
): Promise<Map<string, string>> {
  const { output } = await askOrigin(
    repository,
    ['ls-remote', 'origin', `refs/heads/${glob}`],
    LIST_TIMEOUT_S,
  );
  return new Map(
    [...output.matchAll(/^(\w+)\t(\S+)/gm)].map(([, commit = '', ref = '']) => [commit, ref]),
  );
}

export async function fetchMissing(repository: Repository, commits: string[]): Promise<void> {
  const found = await Promise.all(commits.map((commit) => findCommit(repository, commit)));
  const missing = commits.filter((_, index) => found[index] === undefined);
  if (missing.length === 0) return;
  // Passing --depth would turn a full clone into a shallow one.
  if (shallowBoundaries(repository).size === 0) return fetch(repository, missing, []);
  // Also deepen the commits that are present. That usually saves a second fetch for the merge-base.
  await fetch(repository, commits, [await depthOption(repository, 0)]);
}

/** The merge-base of two fetched commits. Deepens a shallow clone until the answer is certain. */
export async function mergeBase(
  repository: Repository,
  one: string,
  other: string,
): Promise<string> {
  for (let round = 0; ; round++) {
    const found = await repository.lookUp(['merge-base', one, other]);
    const boundaries = shallowBoundaries(repository);
    if (found !== undefined && boundaries.size === 0) return found;

    // If the history newer than `found` is cut off anywhere, a nearer merge-base may be missing.
    const above = await repository.text(['rev-list', one, other, ...(found ? [`^${found}`] : [])]);
    const cutShort = above.split('\n').some((commit) => boundaries.has(commit));
    if (found !== undefined && !cutShort) return found;
    if (!cutShort || round > DEPTHS.length) {
      throw new PreflightError(
        'merge_base_not_found',
        `${shortSha(one)} and ${shortSha(other)} have no history in common that git can reach, ` +
          'so there is no base to compare with. Rebase the branch onto its base branch.',
      );
    }
    await fetch(repository, [one, other], [await depthOption(repository, round)]);
  }
}

/**
 * Adds to the number of commits already in the clone, because a smaller --depth would drop history.
 */
async function depthOption(repository: Repository, round: number): Promise<string> {
  const more = DEPTHS[round];
  if (more === undefined) return '--unshallow';
  return `--depth=${Number(await repository.text(['rev-list', '--count', '--all'])) + more}`;
}

function shallowBoundaries(repository: Repository): Set<string> {
  const file = join(repository.gitDir, 'shallow');
  return new Set(existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : []);
}

/** Fetches by commit id, so that none of the user's refs move. */
async function fetch(repository: Repository, commits: string[], depth: string[]): Promise<void> {
  const { ok, output } = await askOrigin(
    repository,
    [...FETCH, ...depth, 'origin', ...commits],
    FETCH_TIMEOUT_S,
  );
  if (ok) return;
  throw new PreflightError(
    'ref_not_found',
    `Could not fetch ${commits.map(shortSha).join(' and ')} from origin into ${repository.root} (${oneLine(output)}). ${FETCH_ADVICE}`,
  );
}

/**
 * Runs a git command that contacts origin. It can hang, so it has a timeout and is killed when this
 * process exits. SIGTERM lets git remove its lock files.
 */
export async function askOrigin(
  repository: Repository,
  args: string[],
  timeoutS: number,
): Promise<{ ok: boolean; output: string }> {
  const scratch = new Scratch();
  const git = scratch.spawn('git', args, {
    cwd: repository.root,
    env: repository.environment({ settings: repository.setup.fetchSettings }),
    killSignal: 'SIGTERM',
  });
  const { code, timedOut } = await git.finishWithin(timeoutS).finally(scratch.close);
  return { ok: code === 0, output: timedOut ? `no answer in ${timeoutS} s` : git.log.text() };
}
