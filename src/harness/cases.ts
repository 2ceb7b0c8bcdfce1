// Chooses the scenarios that a review runs, and which version of each.
import { checksOf, type Harness, rolesIn, type Scenario, scorerName } from '../schema/harness.js';
import { PreflightError } from '../schema/preflight.js';
import type { RequestedCase } from '../schema/request.js';
import { suggest } from '../text/nearest.js';
import { scenarioChanges } from './trust/named-changes.js';
import type { Proposal } from './trust/proposal.js';
import { findRenamed } from './trust/renames.js';
import { type Sample, sampleOf } from './sample.js';
import { findSuite, scenariosOf } from './suites.js';
import type { Trust } from './trust/trust.js';

export interface Selection {
  suite: string;
  /** Run only the scenarios with these names. */
  scenarios?: string[];
  sample?: Sample;
}

/** The scenarios of the gating suite, followed by those that the pull request adds to it. */
export function selectCases(
  trust: Trust,
  proposal: Proposal,
  { suite, scenarios: wanted, sample }: Selection,
): RequestedCase[] {
  const { trusted } = trust;
  const isNewSuite = !findSuite(trusted.harness, suite);
  if (isNewSuite && !findSuite(proposal.harness, suite)) {
    const known = [...new Set(['default', ...Object.keys(trusted.harness.suites)])];
    throw new PreflightError(
      'suite_not_found',
      `There is no suite "${suite}". ${suggest(suite, known)}`,
    );
  }
  if (proposal.isAccepted && (proposal.deletesConfig || !findSuite(proposal.harness, suite)))
    return [];

  const all = casesOf(trust, proposal, suite);
  if (
    !all.some(
      ({ scenario, origin }) =>
        (origin !== 'new' || proposal.isAccepted || isNewSuite) && !scenario.xfail,
    )
  ) {
    const cause = all.some(({ scenario }) => scenario.xfail)
      ? 'Every scenario is xfail'
      : 'There is no scenario';
    throw (proposal.isAccepted ? trust.proposed : trusted).entry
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
  const named = all.filter(({ scenario }) => wanted?.includes(scenario.name) ?? true);
  return withPreviews(sample ? sampleOf(named, sample) : named, proposal);
}

function casesOf(
  { trusted, proposed, start }: Trust,
  { harness, changes, isAccepted }: Proposal,
  suite: string,
): RequestedCase[] {
  const sinceBranching = start.config && scenarioChanges(start.config.harness, trusted.harness);
  const later = sinceBranching && new Set([...sinceBranching.added, ...sinceBranching.edited]);
  const onHead = new Map(proposed.harness.scenarios.map(({ name, location }) => [name, location]));
  const originals = new Map(trusted.harness.scenarios.map((each) => [each.name, each]));
  // Until the removal of the old name is accepted, the scenario still gates under that name.
  const renamed = isAccepted ? findRenamed(trusted.harness, harness, changes.scenarios) : [];
  const added = new Set(changes.scenarios.added);
  const edited = new Set(isAccepted ? changes.scenarios.edited : []);
  const formerNames = new Map<string, string>();
  for (const { name, original, isEdited } of renamed) {
    added.delete(name);
    originals.set(name, original);
    formerNames.set(name, original.name);
    if (isEdited) edited.add(name);
  }
  // Head may define a new suite. Its scenarios still come from the base branch.
  const { suites } = findSuite(trusted.harness, suite) ? trusted.harness : harness;
  const gating = isAccepted ? harness : { ...trusted.harness, suites };
  const originOf = ({ name }: Scenario) =>
    added.has(name) ? 'new' : edited.has(name) ? 'edited' : 'trusted';

  return [
    ...scenariosOf(gating, suite).filter(({ name }) => !added.has(name)),
    ...scenariosOf(harness, suite).filter(({ name }) => added.has(name)),
  ].map((scenario) => ({
    scenario,
    original: edited.has(scenario.name) ? originals.get(scenario.name) : undefined,
    location: onHead.get(scenario.name) ?? scenario.location,
    origin: originOf(scenario),
    postdatesBranch:
      !edited.has(scenario.name) &&
      (later?.has(formerNames.get(scenario.name) ?? scenario.name) ?? true),
    wantsPreview: false,
  }));
}

/**
 * Marks the scenarios that head also runs under its unaccepted harness changes. If the changes can
 * affect the agent, that is all unchanged scenarios. For changed code or a changed model, one trial
 * shows that it works; merging it broken would stop every later review.
 */
function withPreviews(
  cases: RequestedCase[],
  { harness, changes, isAccepted }: Proposal,
): RequestedCase[] {
  if (isAccepted) return cases;
  const touched = new Set([...changes.scenarios.edited, ...changes.scenarios.removed]);
  const untouched = cases.filter(
    ({ scenario, origin }) =>
      origin === 'trusted' && !scenario.xfail && !touched.has(scenario.name),
  );
  const chosen = new Set(
    untouched.slice(0, changes.affectsAgent ? undefined : Number(changes.affectsCode)),
  );
  for (const role of changes.changedRoles) {
    const user = untouched.find(({ scenario }) => rolesIn(harness, scenario).includes(role));
    if (user) chosen.add(user);
  }
  return cases.map((each) => (chosen.has(each) ? { ...each, wantsPreview: true } : each));
}

export function scorersElsewhere(harness: Harness, cases: RequestedCase[]): string[] {
  const { gate, scenarios } = harness;
  if (gate.block_on_scorers.length === 0) return [];
  const selected = new Set(cases.map(({ scenario }) => scenario.name));
  return gatingScorers(
    harness,
    scenarios.filter(({ name }) => !selected.has(name)),
  );
}

/** The names that `block_on_scorers` can find among these scenarios. */
export function gatingScorers(harness: Harness, scenarios = harness.scenarios): string[] {
  const gating = scenarios.filter(({ xfail }) => !xfail);
  return [...new Set(gating.flatMap((each) => checksOf(harness, each).map(scorerName)))];
}
