import { posix } from 'node:path';
import { digestOf } from '../schema/json/digest.js';
import { conductOf, filesOf, moduleKey, type Scenario } from '../schema/harness.js';
import { child } from '../schema/json/json.js';
import type { Side } from '../schema/request.js';

/** Names all that a side's trials depend on, but the scenario. `setting` is the machine's part. */
export function sideKey({ filesDigest, recipe, tools, harness }: Side, setting: unknown): string {
  const { source, world, ledger, models, constraints, runTimeoutS, code } = harness;
  const shared = filesOf({ ...harness, scenarios: [] });
  return digestOf([
    setting,
    [filesDigest, { ...recipe, name: undefined }, tools],
    harness.tools.map((tool) => [
      conductOf(tool),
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

/** The files outside `paths` that an agent has been seen to read, or `all` where reads cannot be seen. */
export type Reads = readonly string[] | 'all';

/** Names what a side has in those files. The other names in their folders count too, since it may list those. */
export function readsKey({ otherFiles, allFilesDigest }: Side, reads: Reads): string {
  if (reads === 'all') return allFilesDigest;
  const folders = new Set(reads.map((path) => posix.dirname(path)));
  return digestOf([
    reads.map((path) => [path, child(otherFiles, path)]),
    Object.keys(otherFiles).filter((path) => folders.has(posix.dirname(path))),
  ]);
}

/** Where a scenario is written, and whether it gates, do not change how its trials go. */
export function scenarioKey({ harness }: Side, scenario: Scenario): string {
  const { location, xfail, ...content } = scenario;
  const code = [...scenario.scorers, ...scenario.constraints].map(
    (scorer) => scorer.type === 'custom' && harness.code.get(moduleKey(scorer.module))?.files,
  );
  return digestOf([content, code]);
}
