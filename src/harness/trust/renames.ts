import type { Harness, Scenario } from '../../schema/harness.js';
import { canonicalJson } from '../../schema/json/json.js';
import { memo } from '../../schema/memo.js';
import type { NamedChanges } from './named-changes.js';

/** A scenario that a pull request adds, and the removed scenario that it replaces. */
export interface Renamed {
  name: string;
  original: Scenario;
  /** The scenario's content changed too, not just its name. */
  isEdited: boolean;
}

const content = ({ name, group, location, ...rest }: Scenario) => rest;

/** The parts to compare to recognise a renamed scenario, most reliable first. */
const MATCH_KEYS: ((scenario: Scenario) => unknown)[] = [
  content,
  ({ turns, input, persona }) => [turns, input, persona],
  ({ scorers, constraints, expectations }) => [scorers, constraints, expectations],
];

/**
 * Pairs added scenarios with removed ones. A new scenario never gates, so without this a rename
 * would take a scenario out of the comparison.
 */
export function findRenamed(
  before: Harness,
  after: Harness,
  { added, removed }: NamedChanges,
): Renamed[] {
  if (added.length === 0 || removed.length === 0) return [];
  const named = ({ scenarios }: Harness, names: Set<string>) =>
    scenarios.filter(({ name }) => names.has(name));
  const [gone, unmatched] = [new Set(removed), new Set(added)];
  return MATCH_KEYS.flatMap((matchKey) => {
    const candidates = new Map<string, Scenario[]>();
    for (const scenario of named(before, gone))
      memo(candidates, canonicalJson(matchKey(scenario)), () => []).push(scenario);
    return named(after, unmatched).flatMap((scenario) => {
      const original = candidates.get(canonicalJson(matchKey(scenario)))?.shift();
      if (!original) return [];
      gone.delete(original.name);
      unmatched.delete(scenario.name);
      return { name: scenario.name, original, isEdited: matchKey !== content };
    });
  });
}
