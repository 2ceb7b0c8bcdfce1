// Diffs two harnesses, and marks the changes that weaken the gate.
import { digestOf } from '../../schema/json/digest.js';
import {
  checksOf,
  customScorers,
  codeFilesOf,
  handlersOf,
  type Harness,
  moduleKey,
  type ModuleRef,
  type Scorer,
  scorerName,
} from '../../schema/harness.js';
import {
  canonicalJson,
  child,
  type Difference,
  differences,
  same,
} from '../../schema/json/json.js';
import { type Role, ROLES } from '../../schema/config/model.js';
import { byText } from '../../text/order.js';
import { listSome } from '../../text/phrases.js';
import { isSameTool } from './merge.js';
import {
  describeEdits,
  type NamedChanges,
  namedChanges,
  scenarioChanges,
} from './named-changes.js';
import { loosenedGateRules, narrowsPaths, shrunkSuites } from './weakening.js';

export interface Change {
  /** Describes the change as the rest of a sentence that starts with "head …". */
  what: string;
  /** The change could let through a regression that is now blocked. */
  weakens: boolean;
}

export interface HarnessChanges {
  scenarios: NamedChanges;
  tools: NamedChanges;
  /** Changes that apply only once accepted or merged. Added scenarios and tools apply at once. */
  pendingChanges: Change[];
  /** A tool or the ledger schema is different. */
  affectsTools: boolean;
  /** A tool, the world or a constraint is different, which could fail any scenario. */
  affectsAgent: boolean;
  /** A handler, a scorer or their setup is different, so a trial should check that it loads. */
  affectsCode: boolean;
  /** The roles whose model is different, so a trial should check that the new model answers. */
  changedRoles: Role[];
  /**
   * A hash of only the differences, so that an acceptance stays valid when the base branch moves.
   */
  digest: string;
}

export function harnessChanges(
  before: Harness,
  after: Harness,
  isObsoletePath: (pattern: string) => boolean = () => false,
): HarnessChanges {
  const scenarios = scenarioChanges(before, after);
  const tools = namedChanges(before.tools, after.tools, isSameTool);
  const constraints = {
    removed: lacking(before.constraints, after.constraints),
    added: lacking(after.constraints, before.constraints),
  };
  const handlerFiles = changedFiles(before, after, handlersOf);
  const scorerFiles = changedFiles(before, after, customScorers);
  const [was, is] = [settingsOf(before), settingsOf(after)];
  const changed = (key: keyof typeof was) => !same(was[key], is[key]);
  const dropsReviewer =
    before.models.reviewer && !after.models.reviewer && before.gate.block_on_reviewer_severity;
  const loosened = loosenedGateRules(before.gate, after.gate);
  const shrunk = shrunkSuites(before, after);
  const narrowed = narrowsPaths(before.paths, after.paths, isObsoletePath);
  // A setup can build or replace a scorer.
  const setupWeakens = changed('harness_setup') && customScorers(before).length > 0;
  const unjudged = after.models.judge
    ? []
    : before.scenarios.filter((each) =>
        checksOf(before, each).some(({ type }) => type === 'expected_outcome'),
      );
  const weakenedBy = {
    gate: loosened.length > 0,
    suites: shrunk.length > 0,
    paths: narrowed,
    harness_setup: setupWeakens,
  };
  const settings = (Object.keys(was) as (keyof typeof was)[]).filter(
    (key) => changed(key) && !child(weakenedBy, key),
  );

  const pendingChanges = [
    ...describe(true, {
      'edits scenarios': describeEdits(before, after, scenarios.edited),
      'removes scenarios': scenarios.removed,
      'changes or removes constraints': constraints.removed.map(scorerName),
      'changes the code of scorers': [...scorerFiles, ...(setupWeakens ? ['harness_setup'] : [])],
      'removes the judge of scenarios': unjudged.map(({ name }) => name),
      'removes the reviewer': dropsReviewer ? ['block_on_reviewer_severity'] : [],
      'loosens the gate': loosened,
      'shrinks suites': shrunk,
      'narrows paths': narrowed ? [`to ${listSome(after.paths ?? [])}`] : [],
    }),
    ...describe(false, {
      'edits tools': tools.edited,
      'removes tools': tools.removed,
      'changes the code of handlers': handlerFiles,
      'adds constraints': constraints.added.map(scorerName),
      'changes settings': settings,
    }),
  ];
  const named = <Item extends { name: string }>(items: Item[], { added, edited }: NamedChanges) => {
    const names = new Set([...added, ...edited]);
    return items.filter(({ name }) => names.has(name)).sort(byText(({ name }) => name));
  };
  const codeChanges = sorted(differences(codeFilesOf(before), codeFilesOf(after)));
  const altersTools = tools.edited.length + tools.removed.length + handlerFiles.length > 0;
  const content = [
    named(after.scenarios, scenarios).map(({ location, ...scenario }) => scenario),
    named(after.tools, tools),
    [scenarios.removed, tools.removed].map((names) => names.toSorted()),
    constraints,
    sorted(differences(was, is)),
    codeChanges.map(({ path, after: files }) => [path, files]),
  ];
  return {
    scenarios,
    tools,
    pendingChanges,
    affectsTools: altersTools || tools.added.length > 0 || changed('ledger_schema'),
    affectsAgent:
      altersTools || changed('world') || changed('ledger_schema') || constraints.added.length > 0,
    affectsCode: changed('harness_setup') || codeChanges.length > 0,
    changedRoles: ROLES.filter((role) => !same(before.models[role], after.models[role])),
    digest: digestOf(content),
  };
}

export function isUnchanged({ scenarios, tools, pendingChanges }: HarnessChanges): boolean {
  return scenarios.added.length + tools.added.length + pendingChanges.length === 0;
}

function settingsOf(harness: Harness) {
  return {
    world: harness.world,
    ledger_schema: harness.ledger,
    models: harness.models,
    gate: harness.gate,
    suites: harness.suites,
    paths: harness.paths,
    run_timeout_s: harness.runTimeoutS,
    setup_timeout_s: harness.setupTimeoutS,
    harness_setup: harness.source.setup,
  };
}

function describe(weakens: boolean, groups: Record<string, string[]>): Change[] {
  return Object.entries(groups)
    .filter(([, names]) => names.length > 0)
    .map(([what, names]) => ({ what: `${what} (${listSome(names)})`, weakens }));
}

function lacking(scorers: Scorer[], others: Scorer[]): Scorer[] {
  const known = new Set(others.map(canonicalJson));
  return scorers.filter((scorer) => !known.has(canonicalJson(scorer)));
}

/** The edited or removed files among the dependencies of the modules that both harnesses use. */
function changedFiles(
  before: Harness,
  after: Harness,
  modulesOf: (harness: Harness) => ModuleRef[],
): string[] {
  const kept = new Set(modulesOf(after).map(moduleKey));
  const paths = modulesOf(before)
    .map(moduleKey)
    .filter((key) => kept.has(key))
    .flatMap((key) => differences(before.code.get(key)?.files, after.code.get(key)?.files))
    .flatMap((difference) => (difference.before === undefined ? [] : String(difference.path[0])));
  return [...new Set(paths)];
}

function sorted(found: Difference[]): Difference[] {
  return found.sort(byText(({ path }) => JSON.stringify(path)));
}
