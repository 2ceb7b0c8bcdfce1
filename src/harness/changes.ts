import { customScorers, type Harness } from '../schema/harness.js';
import { differences, same } from '../schema/json.js';
import { listSome } from '../text/phrases.js';

export interface NamedChanges {
  added: string[];
  edited: string[];
  removed: string[];
}

export interface HarnessChanges {
  scenarios: NamedChanges;
  tools: NamedChanges;
  /** The other config keys that differ. */
  settings: string[];
}

export function harnessChanges(before: Harness, after: Harness): HarnessChanges {
  const settings = (harness: Harness) => ({
    world: harness.world,
    constraints: harness.constraints,
    gate: harness.gate,
    suites: harness.suites,
    paths: harness.paths,
    run_timeout_s: harness.runTimeoutS,
    setup_timeout_s: harness.setupTimeoutS,
    harness_setup: harness.source.setup,
  });
  const [was, is] = [settings(before), settings(after)];
  return {
    scenarios: namedChanges(before.scenarios, after.scenarios, (one, other) =>
      same({ ...one, location: other.location }, other),
    ),
    tools: namedChanges(
      before.tools,
      after.tools,
      (one, other) =>
        same([one.handler, one.response], [other.handler, other.response]) &&
        differsOnlyInWording(one.input_schema, other.input_schema),
    ),
    settings: (Object.keys(was) as (keyof typeof was)[]).filter((key) => !same(was[key], is[key])),
  };
}

export function changesCode(before: Harness, after: Harness): boolean {
  const code = (harness: Harness) => [
    harness.tools.flatMap(({ handler }) => handler ?? []),
    customScorers(harness),
    harness.source.setup,
  ];
  return !same(code(before), code(after));
}

/** Descriptions are prompts: they belong to the agent, not to the harness. */
export function differsOnlyInWording(schema: unknown, other: unknown): boolean {
  return differences(schema, other).every(
    ({ path, before, after }) =>
      path.at(-1) === 'description' && typeof (before ?? after) === 'string',
  );
}

function namedChanges<Item extends { name: string }>(
  before: Item[],
  after: Item[],
  isSame: (one: Item, other: Item) => boolean,
): NamedChanges {
  const earlier = new Map(before.map((item) => [item.name, item]));
  const changes: NamedChanges = { added: [], edited: [], removed: [] };
  for (const item of after) {
    const was = earlier.get(item.name);
    if (!was) changes.added.push(item.name);
    else if (was !== item && !isSame(was, item)) changes.edited.push(item.name);
    earlier.delete(item.name);
  }
  return { ...changes, removed: [...earlier.keys()] };
}

export function isUnchanged({ scenarios, tools, settings }: HarnessChanges): boolean {
  return (
    [scenarios, tools].every(
      ({ added, edited, removed }) => added.length + edited.length + removed.length === 0,
    ) && settings.length === 0
  );
}

/** The changes that take effect only once they are merged. Additions take effect at once. */
export function describeHeldBack({ scenarios, tools, settings }: HarnessChanges): string[] {
  const groups: [string, string[]][] = [
    ['edits scenarios', scenarios.edited],
    ['removes scenarios', scenarios.removed],
    ['edits tools', tools.edited],
    ['removes tools', tools.removed],
    ['changes settings', settings],
  ];
  return groups
    .filter(([, names]) => names.length > 0)
    .map(([what, names]) => `${what} (${listSome(names)})`);
}
