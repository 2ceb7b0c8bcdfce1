import { gatingScorers } from '../../harness/cases.js';
import { describeGate } from '../../report/wording.js';
import { isAdvisory } from '../../schema/config/config.js';
import type { Harness } from '../../schema/harness.js';
import { suggest } from '../../text/nearest.js';
import { type Check, fault, ok, warning } from './check.js';

const HOW_TO_BLOCK = 'Add "gate: { block_on_regression: true }" to the config.';

/** Checks that the gate is able both to block and to pass. */
export function checkGate(harness: Harness): Check[] {
  const { gate } = harness;
  if (isAdvisory(gate))
    return [warning(`The gate is advisory, so it never blocks a pull request. ${HOW_TO_BLOCK}`)];

  const gating = harness.scenarios.filter(({ xfail }) => !xfail);
  const hasConstraint = [harness, ...gating].some(({ constraints }) => constraints.length > 0);
  if (!hasConstraint && isAdvisory({ ...gate, block_on_constraint: false }))
    return [warning(`The gate blocks only on constraints, but none are defined. ${HOW_TO_BLOCK}`)];

  const names = gatingScorers(harness);
  const unknown = gate.block_on_scorers.filter((name) => !names.includes(name));
  if (unknown.length === 0) return [ok(`The gate ${describeGate(gate, false)}`)];
  return unknown.map((name) =>
    fault(
      `block_on_scorers names "${name}", but no scenario that counts towards the gate has that scorer, so every review would be blocked. ${suggest(name, names)}`,
    ),
  );
}
