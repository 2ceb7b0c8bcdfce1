import { type Harness, scorerName } from '../schema/harness.js';
import { PreflightError } from '../schema/preflight.js';
import type { RequestedCase } from '../schema/request.js';
import { suggest } from '../text/nearest.js';
import { harnessChanges } from './changes.js';
import { findSuite, scenariosOf } from './suites.js';
import type { Trust } from './trust.js';

export interface Selection {
  suite: string;
  /** Only these, by name. */
  scenarios?: string[];
  /** Only the first so many. */
  sample?: number;
}

/** The trusted suite, then the scenarios that the pull request adds to it. */
export function selectCases(
  { trusted, proposed, start }: Trust,
  added: string[],
  { suite, scenarios: wanted, sample }: Selection,
): RequestedCase[] {
  if (!findSuite(trusted.harness, suite)) {
    const known = [...new Set(['default', ...Object.keys(trusted.harness.suites)])];
    throw new PreflightError(
      'suite_not_found',
      `There is no suite "${suite}". ${suggest(suite, known)}`,
    );
  }

  const sinceBranching =
    start.config && harnessChanges(start.config.harness, trusted.harness).scenarios;
  const later = sinceBranching && new Set([...sinceBranching.added, ...sinceBranching.edited]);
  const onHead = new Map(proposed.harness.scenarios.map(({ name, location }) => [name, location]));
  const newNames = new Set(added);
  for (const { name } of trusted.harness.scenarios) newNames.delete(name);

  const all = [
    ...scenariosOf(trusted.harness, suite),
    ...scenariosOf(proposed.harness, suite).filter(({ name }) => newNames.has(name)),
  ].map((scenario) => ({
    scenario,
    location: onHead.get(scenario.name) ?? scenario.location,
    isNew: newNames.has(scenario.name),
    postdatesBranch: later?.has(scenario.name) ?? true,
  }));

  if (!all.some(({ scenario, isNew }) => !isNew && !scenario.xfail)) {
    const cause = all.some(({ isNew }) => !isNew)
      ? 'Every scenario is xfail'
      : 'There is no scenario';
    throw trusted.entry
      .at('scenarios')
      .error(
        'suite_empty',
        `${cause} in the suite "${suite}", so nothing would be checked. Add one that should pass.`,
      );
  }

  const names = all.map(({ scenario }) => scenario.name);
  const unknown = wanted?.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new PreflightError(
      'usage',
      `The suite "${suite}" has no scenario "${unknown}". ${suggest(unknown, names)}`,
    );
  }
  return all.filter(({ scenario }) => wanted?.includes(scenario.name) ?? true).slice(0, sample);
}

export function scorersElsewhere({ gate, scenarios }: Harness, cases: RequestedCase[]): string[] {
  if (gate.block_on_scorers.length === 0) return [];
  const selected = new Set(cases.map(({ scenario }) => scenario.name));
  const others = scenarios.filter(({ name, xfail }) => !xfail && !selected.has(name));
  return [
    ...new Set(others.flatMap((each) => [...each.scorers, ...each.constraints].map(scorerName))),
  ];
}
