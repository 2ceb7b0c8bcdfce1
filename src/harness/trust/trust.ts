// Decides which commit's harness gates a review. It is normally the base branch's, so that a pull
// request cannot edit its way past its own gate.
import type { Tree } from '../../git/tree.js';
import { type Gate, gateSchema } from '../../schema/config/config.js';
import { PreflightError } from '../../schema/preflight.js';
import { shortSha } from '../../text/phrases.js';
import { harnessChanges, isUnchanged } from './changes.js';
import type { Entry } from '../parse/entry.js';
import { type Config, UnusableCheckError } from '../load/config.js';
import type { Version, VersionReader } from './versions.js';

export interface Commits {
  head: string;
  /** Absent for a head-only review. */
  comparison?: {
    /**
     * The commit whose harness gates: the base branch's tip, or the entry ahead in a merge queue.
     */
    trusted: string;
    /** The commit at which head branched off the base branch. */
    mergeBase: string;
    queued: boolean;
    /** The last earlier merge queue entry whose verdict was overridden. It becomes the baseline. */
    overridden?: string;
  };
}

/** The commits and configs that a review uses, by role. */
export interface Trust {
  /** The config that gates: the base branch's, or head's if there is none to compare with. */
  trusted: Config;
  /** The files of the trusted commit. */
  tip: Tree;
  head: Version;
  /** Head's config, or the trusted one if head has none to use. */
  proposed: Config;
  base?: Version;
  /** The commit that the pull request's own changes are measured from. */
  start: Version;
  notes: string[];
}

export async function decideTrust(
  { head: headCommit, comparison }: Commits,
  read: VersionReader,
): Promise<Trust> {
  // Start reading the other commits now, in parallel with head.
  for (const commit of comparison ? [comparison.trusted, comparison.mergeBase] : [])
    read(commit).catch(() => undefined);
  const head = await read(headCommit);
  if (!comparison) return underOwnHarness(head, []);
  let [tip, mergeBase] = [await read(comparison.trusted), await read(comparison.mergeBase)];
  // An unusable check on the base branch must not block the pull request that fixes it. The fix is
  // treated like any other edit to the harness.
  if (head.config && tip.problem?.message === mergeBase.problem?.message)
    [tip, mergeBase] = [ignoringUnusableCheck(tip), ignoringUnusableCheck(mergeBase)];
  const { configPath } = head.files;

  if (tip.problem) {
    const { code, message, location } = tip.problem;
    const whose = `This is the base branch's copy (${shortSha(comparison.trusted)}), which gates the review, so fix it there.`;
    throw new PreflightError(code, `${message} ${whose}`, location);
  }
  const trusted = tip.config;
  if (!trusted) {
    return underOwnHarness(head, [
      `The base branch has no ${configPath} yet, so head runs alone, with its own test setup.`,
    ]);
  }

  const start = comparison.queued ? tip : mergeBase;
  // A branch may have inherited a broken config that the base branch has since fixed.
  const isInherited =
    head.problem?.message === start.problem?.message &&
    head.files.tree.blobOf(configPath) === start.files.tree.blobOf(configPath);
  if (head.problem && !isInherited) throw head.problem;

  // In a merge queue, the entry ahead is the baseline only if the entries ahead changed the
  // harness.
  const earliest =
    comparison.overridden === undefined ? mergeBase : await read(comparison.overridden);
  const harnessChanged = () =>
    !earliest.config || !isUnchanged(harnessChanges(earliest.config.harness, trusted.harness));
  const base = comparison.queued && harnessChanged() ? tip : earliest;

  const notes =
    comparison.queued && base !== tip
      ? [
          'Head includes the entries ahead of this one in the merge queue, so a regression may be theirs. If one of them fails its own check, queue this one again.',
        ]
      : [];
  return {
    trusted,
    tip: tip.files.tree,
    head,
    proposed: head.config ?? trusted,
    base,
    start,
    notes,
  };
}

function ignoringUnusableCheck(version: Version): Version {
  const { files, problem } = version;
  return problem instanceof UnusableCheckError ? { files, config: problem.config } : version;
}

/**
 * Who may accept changes or override the gate. `accept_by` is parsed on its own, because an
 * override has to work even when the rest of the config is broken.
 */
export async function readAcceptBy({ files, config }: Version): Promise<Gate['accept_by']> {
  if (config) return config.harness.gate.accept_by;
  if (files.tree.blobOf(files.configPath) === undefined) return 'writers';
  try {
    const [entry] = (await files.read([files.configPath])) as [Entry];
    const setting = entry.at('gate', 'accept_by');
    return setting.isEmpty ? 'writers' : setting.parse(gateSchema.shape.accept_by);
  } catch (error) {
    if (!(error instanceof PreflightError) || error.code === 'git_failed') throw error;
    return 'writers';
  }
}

function underOwnHarness(head: Version, notes: string[]): Trust {
  if (head.problem) throw head.problem;
  if (!head.config) {
    const { configPath, tree } = head.files;
    const other = tree.paths.find((path) => /(^|\/)dystopic\.(ya?ml|json)$/.test(path));
    const advice = other
      ? `Did you mean ${other}?`
      : 'Write one with "dystopic ci init", or name its path.';
    throw new PreflightError(
      'config_not_found',
      `There is no ${configPath} in the repository. ${advice} Use --config, or the Action's "config" input.`,
    );
  }
  return {
    trusted: head.config,
    tip: head.files.tree,
    head,
    proposed: head.config,
    start: head,
    notes,
  };
}
