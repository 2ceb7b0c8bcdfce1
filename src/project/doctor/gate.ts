import { gatingScorers } from '../../harness/cases.js';
import { describeGate } from '../../report/wording.js';
import { isAdvisory } from '../../schema/config/config.js';
import type { Harness } from '../../schema/harness.js';
import { suggest } from '../../text/nearest.js';
import { type Check, fault, ok, warning } from './check.js';

const ARM_IT = 'Add "gate: { block_on_regression: true }".';

/** Whether the gate can block, and can pass. */
export function checkGate(harness: Harness): Check[] {
  const { gate } = harness;
  if (isAdvisory(gate)) return [warning(`The gate is advisory, so nothing can block. ${ARM_IT}`)];

  const gating = harness.scenarios.filter(({ xfail }) => !xfail);
  const hasConstraint = [harness, ...gating].some(({ constraints }) => constraints.length > 0);
  if (!hasConstraint && isAdvisory({ ...gate, block_on_constraint: false }))
    return [warning(`The gate blocks only on constraints, and there is none. ${ARM_IT}`)];

  const names = gatingScorers(harness);
  const unknown = gate.block_on_scorers.filter((name) => !names.includes(name));
  if (unknown.length === 0) return [ok(`The gate ${describeGate(gate, false)}`)];
  return unknown.map((name) =>
    fault(
      `block_on_scorers names "${name}", which no gating scenario has, so every review would be blocked. ${suggest(name, names)}`,
    ),
  );
}
