import type { Tree } from '../../git/tree.js';
import { type Gate, gateSchema } from '../../schema/config/config.js';
import { PreflightError } from '../../schema/preflight.js';
import { shortSha } from '../../text/phrases.js';
import { harnessChanges, isUnchanged } from './changes.js';
import type { Entry } from '../parse/entry.js';
import { type Config, RefusedCheck } from '../load/config.js';
import type { Version, VersionReader } from './versions.js';

export interface Commits {
  head: string;
  /** Absent for a head-only review. */
  comparison?: {
    /** Whose harness gates: the tip of the base branch, or the entry ahead in a merge queue. */
    trusted: string;
    /** Where head leaves the base branch. */
    mergeBase: string;
    queued: boolean;
    /** The last entry ahead in the queue whose verdict was overridden, and so is a baseline. */
    overridden?: string;
  };
}

/** Which commit plays which part. */
export interface Trust {
  trusted: Config;
  /** The files of the trusted commit. */
  tip: Tree;
  head: Version;
  /** Head's config, or the trusted one if head has none to use. */
  proposed: Config;
  base?: Version;
  /** Where the pull request's own changes begin. */
  start: Version;
  notes: string[];
}

export async function decideTrust(
  { head: headCommit, comparison }: Commits,
  read: VersionReader,
): Promise<Trust> {
  // Git can list all three at once.
  for (const commit of comparison ? [comparison.trusted, comparison.mergeBase] : [])
    read(commit).catch(() => undefined);
  const head = await read(headCommit);
  if (!comparison) return underOwnHarness(head, []);
  let [tip, mergeBase] = [await read(comparison.trusted), await read(comparison.mergeBase)];
  // A check that cannot fail must not stop the pull request that mends it. That is an edit like any other.
  if (head.config && tip.problem?.message === mergeBase.problem?.message)
    [tip, mergeBase] = [despiteRefusedCheck(tip), despiteRefusedCheck(mergeBase)];
  const { configPath } = head.files;

  if (tip.problem) {
    const { code, message, location } = tip.problem;
    const whose = `This is the base branch's copy (${shortSha(comparison.trusted)}), which gates the review, so fix it there.`;
    throw new PreflightError(code, `${message} ${whose}`, location);
  }
  const trusted = tip.config;
  if (!trusted) {
    return underOwnHarness(head, [
      `The base branch has no ${configPath} yet, so head runs alone, under its own harness.`,
    ]);
  }

  const start = comparison.queued ? tip : mergeBase;
  // A branch may have been cut from a broken config that the base branch has since mended.
  const isInherited =
    head.problem?.message === start.problem?.message &&
    head.files.tree.blobOf(configPath) === start.files.tree.blobOf(configPath);
  if (head.problem && !isInherited) throw head.problem;

  // An earlier entry of a queue is no baseline, unless it changed what the agent is tested by.
  const earliest =
    comparison.overridden === undefined ? mergeBase : await read(comparison.overridden);
  const harnessMoved = () =>
    !earliest.config || !isUnchanged(harnessChanges(earliest.config.harness, trusted.harness));
  const base = comparison.queued && harnessMoved() ? tip : earliest;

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

function despiteRefusedCheck(version: Version): Version {
  const { files, problem } = version;
  return problem instanceof RefusedCheck ? { files, config: problem.config } : version;
}

/** Who may steer the gate. It is read alone, since an override has to work when the rest is broken. */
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
