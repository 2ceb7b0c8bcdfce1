import type { Harness, Scenario } from '../../schema/harness.js';
import { canonicalJson } from '../../schema/json/json.js';
import { memo } from '../../schema/memo.js';
import type { NamedChanges } from './named-changes.js';

/** A scenario that a pull request adds, and the removed one whose place it takes. */
export interface Renamed {
  name: string;
  original: Scenario;
  /** It asks or checks something else as well. */
  isEdited: boolean;
}

const content = ({ name, group, location, ...rest }: Scenario) => rest;

/** The ways to recognise a scenario under a new name, surest first. */
const LIKENESSES: ((scenario: Scenario) => unknown)[] = [
  content,
  ({ turns, input, persona }) => [turns, input, persona],
  ({ scorers, constraints, expectations }) => [scorers, constraints, expectations],
];

/** A new scenario never gates, so without this a rename would take a scenario out of the comparison. */
export function findRenamed(
  before: Harness,
  after: Harness,
  { added, removed }: NamedChanges,
): Renamed[] {
  if (added.length === 0 || removed.length === 0) return [];
  const named = ({ scenarios }: Harness, names: Set<string>) =>
    scenarios.filter(({ name }) => names.has(name));
  const [gone, unmatched] = [new Set(removed), new Set(added)];
  return LIKENESSES.flatMap((likeness) => {
    const candidates = new Map<string, Scenario[]>();
    for (const scenario of named(before, gone))
      memo(candidates, canonicalJson(likeness(scenario)), () => []).push(scenario);
    return named(after, unmatched).flatMap((scenario) => {
      const original = candidates.get(canonicalJson(likeness(scenario)))?.shift();
      if (!original) return [];
      gone.delete(original.name);
      unmatched.delete(scenario.name);
      return { name: scenario.name, original, isEdited: likeness !== content };
    });
  });
}
