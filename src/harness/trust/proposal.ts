import type { Tree } from '../../git/tree.js';
import { gateSchema, isAdvisory } from '../../schema/config/config.js';
import { digestOf } from '../../schema/json/digest.js';
import type { Harness } from '../../schema/harness.js';
import { same } from '../../schema/json/json.js';
import type { Review } from '../../schema/review.js';
import { type HarnessChanges, harnessChanges } from './changes.js';
import { mergeHarness } from './merge.js';
import type { Trust } from './trust.js';

/** The pull request's changes to the base branch's harness, and whether they have been accepted. */
export interface Proposal {
  harness: Harness;
  changes: HarnessChanges;
  deletesConfig: boolean;
  isAccepted: boolean;
  summary: Review['harness_changes'];
}

/** Who has accepted the changes with this digest, if anyone has. */
export type Acceptance = (digest: string) => string | undefined | Promise<string | undefined>;

export async function readProposal(
  { trusted, tip, head, start }: Trust,
  acceptance: Acceptance,
): Promise<Proposal> {
  const { files } = head;
  const deletesConfig = !head.config && !head.problem && start.config !== undefined;
  const edited = new Set(
    files.tree
      .pathsChangedFrom(start.files.tree)
      .filter((path) => files.tree.blobOf(path) !== tip.blobOf(path)),
  );
  const merged =
    head.config && head.config !== trusted
      ? mergeHarness((start.config ?? trusted).harness, trusted.harness, head.config.harness)
      : trusted.harness;
  const harness = deletesConfig
    ? { ...trusted.harness, scenarios: [], gate: gateSchema.parse({}) }
    : withEditedCode(merged, edited, files.tree, head.config?.harness);

  // Removing a `paths` pattern that matches nothing does not weaken the gate, unless its files may
  // just have moved to a place that `paths` does not cover.
  const isObsolete = (pattern: string) => {
    const watched = new Set(
      (harness.paths ?? []).flatMap((each) => files.match(each, trusted.entry)),
    );
    const isMoved = (path: string) =>
      start.files.tree.blobOf(path) === undefined && !watched.has(path);
    return files.match(pattern, trusted.entry).length === 0 && ![...edited].some(isMoved);
  };
  const changes = harnessChanges(trusted.harness, harness, isObsolete);
  // An old branch can edit a file that only later became part of the suite.
  const known = new Set([
    files.configPath,
    ...(head.config?.suiteFiles ?? []),
    ...(start.config?.suiteFiles ?? []),
  ]);
  const unread = trusted.suiteFiles.filter((path) => edited.has(path) && !known.has(path));
  const pendingChanges = deletesConfig
    ? [{ what: `deletes ${files.configPath}`, weakens: true }]
    : [
        ...changes.pendingChanges,
        ...unread.map((path) => ({ what: `edits ${path}`, weakens: true })),
      ];
  if (pendingChanges.length === 0)
    return { harness, changes, deletesConfig, isAccepted: false, summary: null };

  const digest = digestOf([
    files.configPath,
    deletesConfig || changes.digest,
    ...unread.map((path) => files.tree.blobOf(path)),
  ]);
  const acceptedBy = (await acceptance(digest)) ?? null;
  // An advisory gate blocks nothing, so weakening it needs no acceptance.
  const isBlocking = !isAdvisory(trusted.harness.gate);
  return {
    harness,
    changes,
    deletesConfig,
    isAccepted: acceptedBy !== null,
    summary: {
      digest,
      changes: pendingChanges.map(({ what, weakens }) => ({
        what,
        needs_acceptance: weakens && isBlocking,
      })),
      accepted_by: acceptedBy,
    },
  };
}

/**
 * Applies head's edits to files that became part of a handler or scorer only after head branched
 * off. Head's own config does not list those files, so the merge misses them.
 */
function withEditedCode(harness: Harness, edited: Set<string>, head: Tree, own?: Harness): Harness {
  const code = [...harness.code].map(([key, { source, files }]) => {
    // Skip files that head lists: the merge has compared them (for a package.json, the used parts).
    const isUnknown = (path: string) => own?.code.get(key)?.files[path] === undefined;
    const blobs = Object.entries(files).map(
      ([path, blob]) =>
        [
          path,
          source.commit !== head.commit && edited.has(head.realPath(path)) && isUnknown(path)
            ? (head.blobOf(path) ?? '')
            : blob,
        ] as const,
    );
    return [key, { source, files: Object.fromEntries(blobs) }] as const;
  });
  return { ...harness, code: new Map(code) };
}

/**
 * Loads unchanged modules from head's checkout. A scenario that head adds or edits may need files
 * that only head has, even if its scorer does not import them.
 */
export function withHeadsCode(harness: Harness, head: Harness): Harness {
  const equal = [...head.code].filter(([key, { files }]) =>
    same(files, harness.code.get(key)?.files),
  );
  return equal.length > 0 ? { ...harness, code: new Map([...harness.code, ...equal]) } : harness;
}
