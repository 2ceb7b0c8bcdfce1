// Finds the commit that head is compared with. It comes from git, so a caller cannot pick an easier
// base.
import { mergeBase } from '../../../git/history.js';
import { contains } from '../../../git/refs.js';
import type { Row } from '../../db/tables.js';
import { Refusal } from '../call.js';
import type { Mirror } from './mirrors.js';

export interface BranchPoint {
  branch: string;
  commit: string;
  isDefault: boolean;
}

/**
 * Yields head's merge-base with the default branch and each other base branch, or only with the
 * `wanted` branch.
 */
async function* branchPointsOf(
  mirror: Mirror,
  { base_branches: patterns }: Row<'repos'>,
  head: string,
  wanted?: string | null,
): AsyncGenerator<BranchPoint> {
  const all = await mirror.branches(patterns);
  const branches = wanted ? all.filter(({ name }) => name === wanted) : all;
  if (branches.length === 0)
    throw new Refusal(
      422,
      `base_branch ${String(wanted)} is not one that the platform compares with. Retarget the pull request; or have an admin allow it, with "dystopic repo connect --base-branch".`,
    );
  await mirror.fetch(head, 'head_sha');
  for (const { name, tip } of branches) {
    await mirror.fetch(tip, `The tip of ${name},`);
    yield {
      branch: name,
      isDefault: name === all[0].name,
      commit: await mergeBase(mirror.repository, tip, head),
    };
  }
}

export async function findBase(
  mirror: Mirror,
  repo: Row<'repos'>,
  head: string,
  wanted?: string,
  mergedAt?: string,
): Promise<BranchPoint> {
  const point = (await branchPointsOf(mirror, repo, head, wanted).next()).value as BranchPoint;
  if (point.commit !== head || mergedAt === undefined) return point;
  await mirror.fetch(mergedAt, 'merged_at');
  return { ...point, commit: await mergeBase(mirror.repository, mergedAt, head) };
}

/**
 * Throws unless `base` is head's merge-base with an allowed branch. Returns that branch's name, or
 * undefined for the default branch.
 */
export async function checkBase(
  mirror: Mirror,
  repo: Row<'repos'>,
  { base, head }: { base: string; head: string },
  wanted?: string | null,
): Promise<string | undefined> {
  let first: BranchPoint | undefined;
  for await (const point of branchPointsOf(mirror, repo, head, wanted)) {
    // A head that is already merged can no longer be blocked, so any ancestor may be its base.
    if (
      point.commit === base ||
      (point.commit === head && (await contains(mirror.repository, head, base)))
    )
      return point.isDefault ? undefined : point.branch;
    first ??= point;
  }
  throw new Refusal(
    422,
    `base_sha must be ${String(first?.commit)}, the merge-base of head and ${String(first?.branch)}. Leave out --base; or have an admin allow another branch, with "dystopic repo connect --base-branch".`,
  );
}

/**
 * Whether `head` has exactly the files of `commit` merged into `base`, as the first entry of a
 * merge queue does.
 */
export async function isMergeOf(
  mirror: Mirror,
  head: string,
  base: string,
  commit: string,
): Promise<boolean> {
  const { repository } = mirror;
  await mirror.fetch(commit, 'The dismissed commit').catch(() => undefined);
  const merged = await repository.lookUp(['merge-tree', '--write-tree', base, commit]);
  return merged === (await repository.text(['rev-parse', `${head}^{tree}`]));
}
