import { describe, expect, test } from '@jest/globals';
import { randomLcg } from 'd3-random';
import { EVERY_COMPARING_TIER, names, passIf, REGRESSION } from '../support/checks/confirming.js';
import { drive, graded, planOf, scripted, stored } from '../support/planning.js';

const regressed = ({ cases }) =>
  cases.filter(({ change }) => change === 'regressed').map((each) => each.case_id);

/** A suite of `size` that passes on both sides, but for `outcomes`. */
function reviewOf(size, outcomes, gate = REGRESSION, { recalled = () => ({}), ...options } = {}) {
  const script = Object.fromEntries(
    names(size).map((name, index) => [name, outcomes[index] ?? 'P/P']),
  );
  const cases = names(size).map((name, index) => ({ name, recalled: recalled(index) }));
  return drive(planOf(cases, gate, options), scripted(script));
}

describe.each([3, 20, 500])('a deterministic agent with %i scenarios', (size) => {
  const extra = (review) => review.usage.trials_run - 2 * size;

  test('needs no extra trial when nothing gets worse', () => {
    expect(extra(reviewOf(size, ['F/F', 'F/P']))).toBe(0);
    expect(extra(reviewOf(size, ['V/V'], EVERY_COMPARING_TIER))).toBe(0);
  });

  test.each(['P/F', 'P/V', 'P/X', 'F/V'])('needs ten to confirm %s', (outcome) => {
    const review = reviewOf(size, [outcome, 'F/F'], { ...REGRESSION, block_on_constraint: true });
    expect([review.status, extra(review)]).toEqual(['blocked', 10]);
  });

  test.each([2, 10, 11, 12, 40, 499])(
    'has every one of %i regressions named, within the cap',
    (wanted) => {
      const broken = Math.min(wanted, size - 1);
      const review = reviewOf(size, Array(broken).fill('P/F'));
      expect([regressed(review), review.incomplete]).toEqual([names(broken), null]);
    },
  );
});

test.each([
  ['every scenario changes under "nit"', 20, Array(20).fill('F/P'), EVERY_COMPARING_TIER],
  [
    'as many are mended as broken',
    400,
    [...Array(190).fill('P/F'), ...Array(190).fill('F/P')],
    REGRESSION,
  ],
])('too many flips for the cap still block, when %s', (_, size, outcomes, gate) => {
  expect(reviewOf(size, outcomes, gate).status).toBe('blocked');
});

test('a broad drop does not hide one new violation from a gate of constraints alone', () => {
  const review = reviewOf(40, ['P/V', ...Array(30).fill('P/F')], { block_on_constraint: true });
  expect(review).toMatchObject({
    status: 'blocked',
    diff: { broad_drop: true, constraint_regressions: 1 },
  });
});

test('violations that come and go across the suite are confirmed together', () => {
  const random = randomLcg(3);
  const review = drive(planOf(names(60), { block_on_constraint: true }), ({ side }) =>
    graded({ rule: side === 'head' && random() < 0.3 ? 'fail' : 'pass' }),
  );
  expect(review).toMatchObject({ status: 'blocked', diff: { broad_drop: true } });
});

test('with repeats, a scenario that head passes only now and then is confirmed', () => {
  let trials = 0;
  const review = drive(planOf(names(3), REGRESSION, { repeats: 10 }), ({ side, scenario }) =>
    passIf(side === 'base' || scenario !== 's0' || ++trials % 3 === 0),
  );
  expect(regressed(review)).toEqual(['s0']);
});

test.each(['P/FP', 'P/VP'])('%s does not reproduce, and blocks under no tier', (outcome) => {
  expect(reviewOf(3, [outcome], EVERY_COMPARING_TIER)).toMatchObject({
    status: 'pass',
    cases: [{ change: 'flaky', new_violations: [] }, {}, {}],
    findings: [{ severity: 'nit', confirmed: false }],
  });
});

test('a change of behaviour that reproduces blocks at "nit"', () => {
  expect(reviewOf(3, ['F/P'], EVERY_COMPARING_TIER).blocking_reasons).toEqual([
    "1 reviewer finding(s) at or above 'nit'",
  ]);
});

test('a lucky flip is no improvement in a suite that has shown itself flaky', () => {
  expect(reviewOf(9, ['F/P']).diff.improvements).toBe(1);
  expect(reviewOf(9, ['F/P', 'P/FP']).diff.improvements).toBe(0);
});

test('a lean that is neither confirmed nor ruled out is noted', () => {
  const review = drive(planOf(names(6), REGRESSION), ({ side, scenario, phase }) =>
    passIf(side === 'base' || phase !== 'screen' || scenario > 's3'),
  );
  expect([review.status, review.notes]).toEqual([
    'pass',
    [expect.stringContaining('raise repeats')],
  ]);
});

test('a break that one unlucky trial of base hid is found in a flaky suite', () => {
  expect(regressed(reviewOf(20, ['FP/F', 'P/FP']))).toEqual(['s0']);
});

test.each([
  ['the provider goes down', {}, 'PD/FD', 'quota'],
  ['time ends', {}, 'PT/FT', 'timeout'],
])(
  'a flip is inconclusive, and the review incomplete, when %s',
  (_, options, outcome, incomplete) => {
    expect(reviewOf(3, [outcome], REGRESSION, options)).toMatchObject({
      status: 'neutral',
      incomplete,
      cases: [{ change: 'inconclusive' }, {}, {}],
      notes: [expect.stringMatching(/Re-run/), expect.stringMatching(/unconfirmed: s0/)],
    });
  },
);

test('a flip that the cap leaves unexplained is an error', () => {
  expect(reviewOf(3, ['P/F'], REGRESSION, { maxTrials: 12 })).toMatchObject({
    status: 'error',
    incomplete: 'budget',
    error: expect.stringMatching(/higher max-trials/),
    cases: [{ change: 'inconclusive' }, {}, {}],
    notes: [expect.stringMatching(/unconfirmed: s0/)],
  });
});

test('a head that pleads a busy provider after it fails, or on an edited scenario, is an error', () => {
  const cases = ['s0', { name: 's1', origin: 'edited' }];
  expect(drive(planOf(cases, REGRESSION), scripted({ s0: 'P/P', s1: 'P/D' })).status).toBe('error');
  expect(reviewOf(3, ['P/FD']).status).toBe('error');
});

test('both sides get the same evidence in the same order, each pair in its own copy of the agent', () => {
  const asked = [];
  drive(
    planOf(names(9), REGRESSION),
    ({ side, scenario }) => passIf(side === 'base' || scenario < 's6'),
    asked,
  );
  const order = (wanted) =>
    asked
      .filter(({ phase, side }) => phase === 'pair' && side === wanted)
      .map(({ round, scenario, copy }) => `${round} ${scenario} ${copy}`);
  expect(order('base')).toEqual(order('head'));
  expect(order('base').slice(3, 6)).toEqual(['2 s6 3', '2 s6 4', '2 s7 0']);
});

describe('state that leaks between trials', () => {
  /** `victim` fails wherever `s0` has run before it in the same process. */
  const leaky = (sides, victims) => {
    const tainted = new Set();
    return ({ side, round, copy, scenario, phase }) => {
      const process = `${side} ${round} ${copy}`;
      if (scenario === 's0' && sides.includes(side)) tainted.add(process);
      return passIf(!(victims.includes(scenario) && tainted.has(process) && phase !== 'alone'));
    };
  };

  test.each([
    [2, ['s1']],
    [300, ['s299']],
    [300, ['s1', 's2']],
    [40, names(30).slice(1)],
  ])('blocks when head brings it, with %i scenarios', (size, victims) => {
    expect(regressed(drive(planOf(names(size), REGRESSION), leaky(['head'], victims)))).toEqual(
      victims,
    );
  });

  test('blocks beside a scenario that is merely flaky', () => {
    const [leak, flake] = [leaky(['head'], ['s9']), scripted({ s5: 'P/FP' })];
    const review = drive(planOf(names(30), REGRESSION), (spec) =>
      spec.scenario === 's5' ? (spec.phase === 'alone' ? passIf(false) : flake(spec)) : leak(spec),
    );
    expect(regressed(review)).toEqual(['s9']);
  });

  test('does not block when base has it too, though base’s stored trials missed it', () => {
    const cases = names(4).map((name) => ({ name, recalled: { base: stored('P') } }));
    expect(drive(planOf(cases, REGRESSION), leaky(['base', 'head'], ['s2'])).status).toBe('pass');
  });
});

describe('stored results', () => {
  const storedBase = { recalled: () => ({ base: stored('P') }) };

  test('spare base its trials', () => {
    expect(reviewOf(5, [], REGRESSION, storedBase).usage).toMatchObject({
      trials_run: 5,
      trials_reused: 5,
    });
  });

  test.each([1, 3, 15, 49])(
    'do not block when the provider has since drifted on %i scenarios',
    (drifted) => {
      for (const confirm of [true, false]) {
        const review = reviewOf(
          50,
          Array(drifted).fill('V/V'),
          { ...EVERY_COMPARING_TIER, confirm },
          storedBase,
        );
        expect([review.status, review.diff.regressions]).toEqual(['pass', 0]);
      }
    },
  );

  test.each([
    REGRESSION,
    { ...REGRESSION, confirm: false },
    { block_on_min_pass_rate: 1 },
    { block_on_scorers: ['check'] },
  ])('are never what %j blocks on', (gate) => {
    const recalled = (index) => ({ base: stored('P'), head: stored(index === 0 ? 'F' : 'P') });
    expect(reviewOf(3, [], gate, { recalled }).status).toBe('pass');
    expect(reviewOf(3, ['P/F'], gate, { recalled }).status).toBe('blocked');
  });

  test('keep a re-run looking for a drop that was proven before, but prove nothing', () => {
    const recalled = { base: stored('P'), head: stored('P'), judged: 'regressed' };
    const plan = planOf(
      names(12).map((name) => ({ name, recalled })),
      REGRESSION,
    );
    expect(drive(plan, ({ side }) => passIf(side === 'base')).status).toBe('blocked');
    expect(drive(plan, () => passIf(true)).status).toBe('pass');
  });

  test('do not hide a wrong key', () => {
    expect(reviewOf(3, ['X/X', 'X/X', 'X/X'], REGRESSION, storedBase).status).toBe('error');
  });

  test('are not taken for an error', () => {
    const recalled = () => ({ base: stored('X'), head: stored('X') });
    expect(reviewOf(3, [], REGRESSION, { recalled }).status).toBe('pass');
  });
});
