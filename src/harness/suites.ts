import type { SuiteSpec } from '../schema/config/config.js';
import type { Harness, Scenario } from '../schema/harness.js';

export function findSuite({ suites }: Harness, name: string): SuiteSpec | undefined {
  if (Object.hasOwn(suites, name)) return suites[name];
  return name === 'default' ? {} : undefined;
}

export function scenariosOf(harness: Harness, suiteName: string): Scenario[] {
  const suite = findSuite(harness, suiteName);
  if (!suite) return [];
  if (!suite.groups && !suite.scenarios) return harness.scenarios;
  const named = new Set(suite.scenarios);
  return harness.scenarios.filter(
    ({ name, group }) => named.has(name) || (group !== undefined && suite.groups?.includes(group)),
  );
}
