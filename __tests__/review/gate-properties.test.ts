import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { drive, graded, planOf, stored } from '../support/planning.js';
import { timesOf } from '../support/soak.js';

const settings = { seed: 20270102, numRuns: timesOf(200, 600) };

const TIERS = {
  block_on_regression: fc.constant(true),
  block_on_constraint: fc.constant(true),
  block_on_reviewer_severity: fc.constantFrom('critical', 'warning', 'nit'),
  block_on_min_pass_rate: fc.constantFrom(0.3, 0.7, 1),
  block_on_scorers: fc.constantFrom(['check'], ['rule']),
};
const gates = fc.record({ ...TIERS, confirm: fc.boolean() }, { requiredKeys: [] });

const chance = fc.constantFrom(0, 0.3, 0.6, 0.9, 1, 1, 1);
const side = fc.record({ check: chance, rule: fc.constantFrom(0, 0.7, 1, 1, 1, 1) });
const scenario = fc.record({
  base: side,
  head: fc.option(side, { freq: 2 }),
  isStored: fc.boolean(),
});
const suites = (prefix = 's') =>
  fc
    .array(scenario, { minLength: 1, maxLength: 16, size: 'max' })
    .map((all) => all.map((each, index) => ({ ...each, name: prefix + index })));
const luck = fc.integer();

/** A trial's outcome hangs on its id alone, so two reviews meet the same luck. */
function reviewOf(suite, gate, seed) {
  const byName = new Map(suite.map((each) => [each.name, each]));
  const cases = suite.map(({ name, xfail = false, isStored }) => ({
    name,
    xfail,
    recalled: isStored ? { base: stored('P') } : {},
  }));
  return drive(planOf(cases, gate), (spec) => {
    const each = byName.get(spec.scenario);
    const { check, rule } = each[spec.side] ?? each.base;
    const dice = createHash('md5').update(`${seed} ${spec.id}`).digest();
    return graded({
      check: dice[0] / 256 < check ? 'pass' : 'fail',
      rule: dice[1] / 256 < rule ? 'pass' : 'fail',
    });
  });
}

const verdictOf = ({ status, cases }) => ({
  status,
  changes: Object.fromEntries(
    cases
      .filter(({ xfail }) => !xfail)
      .map((each) => [each.case_id, [each.change, each.new_violations]]),
  ),
});

test('adding a tier never turns blocked into pass', async () => {
  const tier = fc
    .constantFrom(...Object.keys(TIERS))
    .chain((key) => fc.record({ [key]: TIERS[key] }));
  await fc.assert(
    fc.property(suites(), gates, tier, luck, (suite, gate, added, seed) => {
      fc.pre(reviewOf(suite, gate, seed).status === 'blocked');
      expect(reviewOf(suite, { ...added, ...gate }, seed).status).toBe('blocked');
    }),
    settings,
  );
});

test('the order of scenarios never matters', async () => {
  const orders = suites().chain((suite) =>
    fc.tuple(fc.constant(suite), fc.shuffledSubarray(suite, { minLength: suite.length })),
  );
  await fc.assert(
    fc.property(orders, gates, luck, ([suite, shuffled], gate, seed) => {
      expect(verdictOf(reviewOf(shuffled, gate, seed))).toEqual(
        verdictOf(reviewOf(suite, gate, seed)),
      );
    }),
    settings,
  );
});

test('xfail never gates', async () => {
  await fc.assert(
    fc.property(suites(), suites('x'), gates, luck, (suite, more, gate, seed) => {
      const withXfail = reviewOf(
        [...more.map((each) => ({ ...each, xfail: true })), ...suite],
        gate,
        seed,
      );
      const without = reviewOf(suite, gate, seed);
      fc.pre(without.incomplete === null);
      expect([verdictOf(withXfail), withXfail.blocking_reasons]).toEqual([
        verdictOf(without),
        without.blocking_reasons,
      ]);
    }),
    settings,
  );
});
