// Cache keys for stored trials. Each must cover every input that could change a trial's outcome.
import { posix } from 'node:path';
import { digestOf } from '../schema/json/digest.js';
import { toolBehaviour, codeFilesOf, moduleKey, type Scenario } from '../schema/harness.js';
import { child } from '../schema/json/json.js';
import type { Side } from '../schema/request.js';

/**
 * A hash of everything that a side's trials depend on, apart from the scenario. `environment` holds
 * the inputs that come from the machine and not from the commit.
 */
export function sideKey(
  { filesDigest, recipe, tools, harness }: Side,
  environment: unknown,
): string {
  const { source, world, ledger, models, constraints, runTimeoutS, code } = harness;
  const shared = codeFilesOf({ ...harness, scenarios: [] });
  return digestOf([
    environment,
    [filesDigest, { ...recipe, name: undefined }, tools],
    harness.tools.map((tool) => [
      toolBehaviour(tool),
      tool.untrusted?.files,
      tool.simulation && [tool.description, tool.input_schema],
    ]),
    [ledger, models.judge, models.user, models.world],
    [
      source.folder,
      code.size > 0 ? [source.setup, source.packages] : null,
      world,
      constraints,
      runTimeoutS,
      shared,
    ],
  ]);
}

/**
 * The files outside `paths` that an agent was seen to read, or `all` if reads cannot be detected.
 */
export type Reads = readonly string[] | 'all';

/**
 * A hash of this side's version of the files in `reads`. It includes the names of the other files
 * in their folders, since the agent may list those folders.
 */
export function readsKey({ otherFiles, allFilesDigest }: Side, reads: Reads): string {
  if (reads === 'all') return allFilesDigest;
  const folders = new Set(reads.map((path) => posix.dirname(path)));
  return digestOf([
    reads.map((path) => [path, child(otherFiles, path)]),
    Object.keys(otherFiles).filter((path) => folders.has(posix.dirname(path))),
  ]);
}

/** A hash of a scenario and its scorers' code. `location` and `xfail` do not affect trials. */
export function scenarioKey({ harness }: Side, scenario: Scenario): string {
  const { location, xfail, ...content } = scenario;
  const code = [...scenario.scorers, ...scenario.constraints].map(
    (scorer) => scorer.type === 'custom' && harness.code.get(moduleKey(scorer.module))?.files,
  );
  return digestOf([content, code]);
}
