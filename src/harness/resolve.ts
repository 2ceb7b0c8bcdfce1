import type { Repository } from '../git/repository.js';
import { PreflightError } from '../schema/preflight.js';
import type { ReviewRequest, Side, Subject } from '../schema/request.js';
import { count, listSome } from '../text/phrases.js';
import { scorersElsewhere, selectCases, type Selection } from './cases.js';
import { changesCode, describeHeldBack, harnessChanges } from './changes.js';
import { findMissingFile } from './recipe-check.js';
import { makeSide, withAddedTools } from './sides.js';
import { findSuite } from './suites.js';
import { type Commits, decideTrust, type Trust } from './trust.js';
import { versionReader } from './versions.js';

export interface Target extends Selection {
  repository: Repository;
  /** Relative to the root of the repository. */
  configPath: string;
  commits: Commits;
  repeats?: number;
  origin: Pick<Subject, 'repo' | 'pr_number' | 'branch'>;
}

/** Settles git and trust, leaving the engine plain data. */
export async function resolveRequest(target: Target): Promise<ReviewRequest> {
  const { repository, configPath, commits, suite } = target;
  const trust = await decideTrust(commits, suite, versionReader(repository, configPath));
  const { trusted, proposed, start } = trust;

  const missing = findMissingFile(proposed, trust.head.files);
  if (missing) throw missing;
  await refuseUnseenSubmodule(repository, trust);

  const before = (trust.head.config && start.config ? start.config : trusted).harness;
  const changes = harnessChanges(before, proposed.harness);
  const cases = selectCases(trust, changes.scenarios.added, target);
  const heldBack = describeHeldBack(changes);
  const base = baseSide(trust);
  const headHarness = withAddedTools(trusted.harness, proposed.harness, changes.tools.added);

  return {
    subject: {
      ...target.origin,
      config: configPath,
      suite,
      repeats: target.repeats ?? findSuite(trusted.harness, suite)?.repeats ?? 1,
      base_sha: base?.commit ?? null,
      head_sha: commits.head,
      harness_sha: trusted.harness.source.commit,
      uncommitted: false,
      gate: trusted.harness.gate,
      gate_location: proposed.entry.at('gate').location,
    },
    base,
    head: makeSide(commits.head, proposed, headHarness),
    proposed: proposed.harness,
    changesHarnessCode: changesCode(before, proposed.harness),
    cases,
    scorersElsewhere: scorersElsewhere(trusted.harness, cases),
    harnessDiff: {
      suite_changed: [...changes.scenarios.edited, ...changes.scenarios.removed],
      suite_structurally_changed: Object.values(changes.tools).flat().length > 0,
    },
    notes: [
      ...trust.notes,
      ...(base?.commit === commits.head
        ? [
            'Base and head are the same commit, so no change was reviewed. To review the last commit, use --base HEAD~1.',
          ]
        : []),
      ...(heldBack.length > 0
        ? [`Head ${heldBack.join('; ')}. The base branch's versions gate this review.`]
        : []),
      ...noteFilesOutsidePaths(trust),
    ],
  };
}

/** A submodule that is not checked out is empty on both sides, so its change would pass untested. */
async function refuseUnseenSubmodule(
  repository: Repository,
  { head, start }: Trust,
): Promise<void> {
  for (const [path, commit] of head.files.tree.submodules) {
    if (start.files.tree.submodules.get(path) === commit || (await repository.submodule(path)))
      continue;
    throw new PreflightError(
      'file_not_found',
      `Head changes the submodule ${path}, which is not checked out. Run "git submodule update --init"; in a workflow, give actions/checkout "submodules: recursive".`,
    );
  }
}

function baseSide({ base, trusted }: Trust): Side | undefined {
  if (!base) return undefined;
  const own = base.config ?? trusted;
  const side = makeSide(base.files.tree.commit, own, trusted.harness);
  return { ...side, problem: findMissingFile(own, base.files)?.message };
}

function noteFilesOutsidePaths({ trusted, proposed, head, start }: Trust): string[] {
  const { paths } = trusted.harness;
  if (!paths) return [];
  const patterns = [
    ...paths,
    ...(proposed.recipe.entrypoint_file === undefined ? [] : [proposed.recipe.entrypoint_file]),
  ];
  const covered = new Set([
    ...trusted.suiteFiles,
    ...proposed.suiteFiles,
    ...[head, start].flatMap(({ files }) =>
      patterns.flatMap((path) => files.match(path, trusted.entry)),
    ),
  ]);
  const outside = head.files.tree
    .pathsChangedFrom(start.files.tree)
    .filter((path) => !covered.has(path));
  if (outside.length === 0) return [];
  return [`${count(outside.length, 'changed file')} outside "paths": ${listSome(outside)}.`];
}
