import { lfsSettings } from '../git/lfs.js';
import type { Repository } from '../git/repository.js';
import { gateSchema } from '../schema/config/config.js';
import { digestOf } from '../schema/json/digest.js';
import { checksOf, expectsOutcome, type Harness } from '../schema/harness.js';
import type { RequestedCase, ReviewRequest, Side, Subject } from '../schema/request.js';
import { count, listSome } from '../text/phrases.js';
import { agentFiles, outsideSuite } from './code/agent-files.js';
import { scorersElsewhere, selectCases, type Selection } from './cases.js';
import type { HarnessFiles } from './files.js';
import type { Config } from './load/config.js';
import { type Acceptance, readProposal, withHeadsCode } from './trust/proposal.js';
import { findMissingFile, scriptOf } from './load/recipe-check.js';
import { type AgentVersion, makeSide, withAddedTools, withModelsOf } from './sides.js';
import { findSuite } from './suites.js';
import { type Commits, decideTrust, type Trust } from './trust/trust.js';
import {
  refuseUnfetchedChange,
  refuseUninstalledChange,
  refuseUnseenSubmodule,
  usesLfs,
} from './trust/untestable.js';
import type { VersionReader } from './trust/versions.js';

export interface Target extends Selection {
  repository: Repository;
  read: VersionReader;
  commits: Commits;
  /** Absent if the platform stores the harness, in which case no commit can change it. */
  acceptance?: Acceptance;
  repeats?: number;
  origin: Pick<Subject, 'repo' | 'pr_number' | 'branch'>;
}

/**
 * Builds the engine's input: reads the commits, decides which harness gates, and applies accepted
 * changes.
 */
export async function resolveRequest(target: Target): Promise<ReviewRequest> {
  const { repository, commits, suite } = target;
  const trust = await decideTrust(commits, target.read);
  const { trusted, proposed: own } = trust;
  const proposal = await (target.acceptance
    ? readProposal(trust, target.acceptance)
    : readProposal({ ...trust, head: trust.start }, () => undefined));
  const { changes, isAccepted, deletesConfig } = proposal;

  // If head deletes both the agent and its config, nothing runs, but the deletion needs accepting.
  const missing = findMissingFile(own, trust.head.files);
  if (missing && !deletesConfig) throw missing;
  refuseUnseenSubmodule(trust.head.files.tree, trust.start.files.tree);
  const cases = missing ? [] : selectCases(trust, proposal, target);

  const patterns = [trusted, own, trust.base?.config ?? trusted].map(
    ({ harness }) => harness.paths,
  );
  const isAgentFile = await agentFiles(trust.head.files, own, patterns);
  if (await usesLfs(trust.head.files))
    await refuseUnfetchedChange(trust.head.files.tree, trust.start.files.tree, isAgentFile);
  const agent = await agentOf(trust.head.files, own, isAgentFile, repository);
  const proposed = makeSide(agent, own, proposal.harness);
  const head = isAccepted
    ? proposed
    : makeSide(agent, own, withAddedTools(trusted.harness, proposal.harness, changes.tools.added));
  const base = await baseSide(
    repository,
    trust,
    patterns,
    isAccepted ? withModelsOf(proposal.harness, trusted.harness) : trusted.harness,
  );
  if (base) await refuseUninstalledChange(own, trust.head.files, trust.start.files);
  const isPartial = (target.scenarios ?? target.sample) !== undefined;
  const gate = isAccepted && cases.length === 0 ? gateSchema.parse({}) : head.harness.gate;

  return {
    subject: {
      ...target.origin,
      config: trust.head.files.configPath,
      suite,
      repeats:
        target.repeats ??
        (findSuite(head.harness, suite) ?? findSuite(proposal.harness, suite))?.repeats ??
        1,
      base_sha: base?.commit ?? null,
      head_sha: commits.head,
      harness_sha: trusted.harness.source.commit,
      uncommitted: false,
      gate: { ...gate, accept_by: trusted.harness.gate.accept_by },
      gate_location: own.entry.at('gate').location,
      harness_changes: proposal.summary,
      override: null,
    },
    base,
    head,
    proposed,
    own: { ...proposed, harness: withHeadsCode(proposal.harness, own.harness) },
    wholeSuite: isPartial ? null : suite,
    cases,
    scorersElsewhere: scorersElsewhere(head.harness, cases),
    harnessDiff: {
      suite_changed: [...changes.scenarios.edited, ...changes.scenarios.removed],
      suite_structurally_changed: changes.affectsTools,
    },
    notes: [
      ...trust.notes,
      ...own.notes,
      ...(isPartial ? [noteSelection(cases, target)] : []),
      ...(base?.commit === commits.head
        ? [
            'Base and head are the same commit, so no change was reviewed. To review the last commit, use --base HEAD~1.',
          ]
        : []),
      ...noteFilesOutsidePaths(trust, isAgentFile),
      ...noteUnjudged(head.harness, cases),
    ],
  };
}

async function agentOf(
  files: HarnessFiles,
  own: Config,
  isAgentFile: (path: string) => boolean,
  repository: Repository,
): Promise<AgentVersion> {
  const { tree } = files;
  const lfs = (await usesLfs(files)) && (await lfsSettings(repository));
  const others = tree.paths.filter((path) => !isAgentFile(path));
  const isOutsideSuite = outsideSuite(files, own);
  return {
    commit: tree.commit,
    filesDigest: digestOf([tree.digest(isAgentFile), lfs]),
    otherFiles: Object.fromEntries(
      others.map((path) => [path, tree.blobOf(path) ?? tree.realPath(path)]),
    ),
    allFilesDigest: tree.digest((path) => !isAgentFile(path) && isOutsideSuite(path)),
  };
}

async function baseSide(
  repository: Repository,
  { base, trusted }: Trust,
  patterns: (string[] | undefined)[],
  harness: Harness,
): Promise<Side | undefined> {
  if (!base) return undefined;
  const own = base.config ?? trusted;
  const agent = await agentOf(
    base.files,
    own,
    await agentFiles(base.files, own, patterns),
    repository,
  );
  const side = makeSide(agent, own, harness);
  // The script is in a submodule that head moved or removed. Base's checkout will clone it.
  const script = scriptOf(own, base.files);
  if (script !== undefined && base.files.tree.absentSubmodule(script) !== undefined) return side;
  return { ...side, problem: findMissingFile(own, base.files)?.message };
}

function noteSelection(cases: RequestedCase[], { sample }: Selection): string {
  const flags = sample ? `--sample ${sample.size} --seed ${sample.seed}` : '--scenario';
  return `This covers only the ${count(cases.length, 'scenario')} chosen by ${flags}.`;
}

function noteUnjudged(harness: Harness, cases: RequestedCase[]): string[] {
  if (harness.models.judge) return [];
  const unjudged = cases.filter(
    ({ scenario, origin }) =>
      origin === 'trusted' &&
      expectsOutcome(scenario) &&
      checksOf(harness, scenario).every(({ type }) => type !== 'custom'),
  );
  if (unjudged.length === 0) return [];
  return [
    `With no "model", nothing checks the expected outcome of ${count(unjudged.length, 'scenario')}: ${listSome(unjudged.map(({ scenario }) => scenario.name))}.`,
  ];
}

function noteFilesOutsidePaths(
  { trusted, proposed, head, start }: Trust,
  isAgentFile: (path: string) => boolean,
): string[] {
  const { paths } = trusted.harness;
  if (!paths) return [];
  const covered = new Set([
    ...trusted.suiteFiles,
    ...proposed.suiteFiles,
    ...paths.flatMap((path) => start.files.match(path, trusted.entry)),
  ]);
  const outside = head.files.tree
    .pathsChangedFrom(start.files.tree)
    .filter((path) => !covered.has(path) && !isAgentFile(path));
  if (outside.length === 0) return [];
  return [
    `${count(outside.length, 'changed file')} outside "paths": ${listSome(outside)}. Those count only if the agent reads them.`,
  ];
}
