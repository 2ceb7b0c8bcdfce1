// Which commit a head is compared with. Git decides, so that a caller cannot pick an easier one.
import { mergeBase } from '../../../git/history.js';
import { contains } from '../../../git/refs.js';
import type { Row } from '../../db/tables.js';
import { Refusal } from '../call.js';
import type { Mirror } from './mirrors.js';

export interface Fork {
  branch: string;
  commit: string;
  isDefault: boolean;
}

/** Where head leaves the default branch and the repository's other base branches; or only the `wanted` one of those. */
async function* forksOf(
  mirror: Mirror,
  { base_branches: patterns }: Row<'repos'>,
  head: string,
  wanted?: string | null,
): AsyncGenerator<Fork> {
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
): Promise<Fork> {
  const fork = (await forksOf(mirror, repo, head, wanted).next()).value as Fork;
  if (fork.commit !== head || mergedAt === undefined) return fork;
  await mirror.fetch(mergedAt, 'merged_at');
  return { ...fork, commit: await mergeBase(mirror.repository, mergedAt, head) };
}

/** Gives the branch that `base` is the merge-base with, unless that is the default one. */
export async function checkBase(
  mirror: Mirror,
  repo: Row<'repos'>,
  { base, head }: { base: string; head: string },
  wanted?: string | null,
): Promise<string | undefined> {
  let first: Fork | undefined;
  for await (const fork of forksOf(mirror, repo, head, wanted)) {
    // What is merged already is past gating, and may be compared with any commit before it.
    if (
      fork.commit === base ||
      (fork.commit === head && (await contains(mirror.repository, head, base)))
    )
      return fork.isDefault ? undefined : fork.branch;
    first ??= fork;
  }
  throw new Refusal(
    422,
    `base_sha must be ${String(first?.commit)}, the merge-base of head and ${String(first?.branch)}. Leave out --base; or have an admin allow another branch, with "dystopic repo connect --base-branch".`,
  );
}

/** Whether `head` has just what merging `commit` into `base` gives, as a merge queue's first entry does. */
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
