// How often the gate is wrong, over simulated reviews with fixed seeds.
import { describe, expect, test } from '@jest/globals';
import { randomLcg } from 'd3-random';
import * as fc from 'fast-check';
import { PROFILES } from '../../bench/noise/profiles.mjs';
import { measure, ourRule, PULL_REQUESTS } from '../../bench/noise/simulate.mjs';
import { RISK, scenarioEvidence, suiteEvidence } from '../../src/review/confirm/evidence.js';
import { defaultMaxTrials } from '../../src/review/plan/plan.js';
import { reviewSteps } from '../../src/review/plan/planner.js';
import { gateSchema } from '../../src/schema/config/config.js';
import { EVERY_COMPARING_TIER, names, passIf, REGRESSION } from '../support/checks/confirming.js';
import { drive, graded, planOf, stored } from '../support/planning.js';
import { timesOf } from '../support/soak.js';

describe('the bound', () => {
  const chance = fc.double({ min: 0, max: 1, noNaN: true });
  const noWorse = fc.tuple(chance, chance).map((pair) => pair.sort((one, other) => one - other));

  test('the tests share a risk of 1%', () => {
    expect(Object.values(RISK).reduce((total, risk) => total + risk)).toBeCloseTo(0.01, 12);
  });

  test('if head is no worse, one more pair is not expected to add evidence', async () => {
    const counts = fc.nat(12);
    await fc.assert(
      fc.property(
        noWorse,
        counts,
        counts,
        counts,
        counts,
        ([base, head], both, worse, better, neither) => {
          const evidenceAfter = (onBase, onHead, added) => {
            const trials = both + worse + better + neither + added;
            return [
              scenarioEvidence({
                base: { passed: both + worse + onBase, trials },
                head: { passed: both + better + onHead, trials },
              }),
              suiteEvidence({
                worse: worse + Number(onBase > onHead),
                better: better + Number(onHead > onBase),
                both,
              }),
            ];
          };
          return evidenceAfter(0, 0, 0).every((now, which) => {
            let expected = 0;
            for (const onBase of [0, 1])
              for (const onHead of [0, 1])
                expected +=
                  (onBase ? base : 1 - base) *
                  (onHead ? head : 1 - head) *
                  evidenceAfter(onBase, onHead, 1)[which];
            return expected <= now * (1 + 1e-9);
          });
        },
      ),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('a purse starts at 1', () => {
    const none = { passed: 0, trials: 0 };
    expect(scenarioEvidence({ base: none, head: none })).toBeCloseTo(1, 12);
    expect(suiteEvidence({ worse: 0, better: 0, both: 0 })).toBeCloseTo(1, 12);
  });

  test.each([1, 2, 12])(
    'it holds under every tier for %i fair coins, against the most misleading stored results',
    (size) => {
      const random = randomLcg(size);
      const outcomes = [graded(), graded({ check: 'fail', rule: 'fail' })];
      const cases = names(size).map((name) => ({ name, recalled: { base: stored('P') } }));
      const plan = planOf([...cases, 'steady'], EVERY_COMPARING_TIER);
      const isEvidence = ({ phase }) => ['pair', 'sweep', 'replay'].includes(phase);
      const outcomeOf = (spec) =>
        outcomes[
          Number(
            spec.scenario !== 'steady' &&
              (isEvidence(spec) ? random() < 0.5 : spec.side === 'head'),
          )
        ];
      const reviews = 1500;
      const blocked = names(reviews).filter(() => drive(plan, outcomeOf).status === 'blocked');
      expect(blocked.length / reviews).toBeLessThan(0.01);
    },
  );
});

describe.each(PROFILES)('on the profile $name', (profile) => {
  const rule = ourRule({ reviewSteps, defaultMaxTrials, gateSchema });
  const measured = (kind, reviews) =>
    measure(rule, profile, PULL_REQUESTS[kind], timesOf(reviews, 400), randomLcg(1));

  // `npm run bench:noise` has the targets. These few reviews only catch a method that is broken.
  test('harmless pull requests pass cheaply, and harmful ones do not', () => {
    const harmless = measured('harmless', 400);
    expect(harmless.blocked).toBeLessThanOrEqual(0.01);
    expect(harmless.cost).toBeLessThan(1.5);
    expect(measured('one broken', 100).named).toBeGreaterThan(0.92);
    expect(measured('broad drop', 40).blocked).toBeGreaterThan(profile.size >= 50 ? 0.75 : 0.1);
  });
});

test('luck that comes by the process rarely blocks', () => {
  const random = randomLcg(7);
  const plan = planOf(names(50), REGRESSION);
  const statuses = names(timesOf(150, 300)).map(() => {
    const chances = {};
    return drive(plan, ({ side, round, copy }) =>
      passIf(random() < (chances[`${side} ${round} ${copy}`] ??= 0.4 + 0.6 * random())),
    ).status;
  });
  expect(statuses.filter((status) => status === 'blocked').length / statuses.length).toBeLessThan(
    0.03,
  );
});

test('stored results do not block when a flaky provider has drifted across the suite', () => {
  const random = randomLcg(5);
  const plan = planOf(
    names(50).map((name) => ({ name, recalled: { base: stored('P') } })),
    REGRESSION,
  );
  const statuses = names(timesOf(150, 500)).map(
    () => drive(plan, () => passIf(random() < 0.5)).status,
  );
  expect(
    statuses.filter((status) => status === 'blocked').length / statuses.length,
  ).toBeLessThanOrEqual(0.01);
});
