// Diffs lists of named items, such as scenarios and tools.
import type { Harness, Scenario } from '../../schema/harness.js';
import { differences } from '../../schema/json/json.js';
import { isSameScenario } from './merge.js';

export interface NamedChanges {
  added: string[];
  edited: string[];
  removed: string[];
}

export function namedChanges<Item extends { name: string }>(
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

export function scenarioChanges(before: Harness, after: Harness): NamedChanges {
  return namedChanges(before.scenarios, after.scenarios, isSameScenario);
}

const FIELDS: Partial<Record<keyof Scenario, string>> = {
  turns: 'user turns',
  persona: 'conversation',
  isConversation: 'conversation',
  isStateful: 'conversation',
  faults: 'failure_rules',
  terminationKeyword: 'conversation',
  initialState: 'initial_state',
};

/**
 * Lists each edited scenario with the fields that changed, for the person who has to accept them.
 */
export function describeEdits(before: Harness, after: Harness, names: string[]): string[] {
  if (names.length === 0) return [];
  const [was, is] = [before, after].map(
    ({ scenarios }) => new Map(scenarios.map((each) => [each.name, { ...each, location: null }])),
  );
  return names.map((name) => {
    const fields = differences(was?.get(name), is?.get(name)).map(
      ({ path: [key] }) => FIELDS[key as keyof Scenario] ?? key,
    );
    return `${name}: ${[...new Set(fields)].join(' and ')}`;
  });
}
