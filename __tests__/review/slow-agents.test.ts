import { describe, expect, test } from '@jest/globals';
import { randomLcg } from 'd3-random';
import { stored } from '../support/planning.js';
import {
  BASES,
  breaking,
  names,
  REGRESSION,
  reviewOf,
  taking,
  withStoredBase,
} from '../support/slow-reviews.js';

const isFirst = (name) => name === 's0';

describe.each(BASES)('against a %s base', (_, suiteOf) => {
  test.each([1, 3, 5, 10])(
    'breaking %i of ten five-minute scenarios is blocked within three rounds and 30 minutes',
    async (broken) => {
      const isBroken = (name) => names(broken).includes(name);
      const review = await reviewOf(suiteOf(10), breaking(isBroken), { timeoutMinutes: 30 });
      expect([review.status, review.diff.regressions]).toEqual(['blocked', broken]);
      expect(review.rounds).toBeLessThanOrEqual(3);
    },
  );

  test.each([
    ['all of it', () => true],
    ['one scenario in ten', (name) => name.endsWith('0')],
    ['one early scenario', (name) => name === 's7'],
  ])('a suite too large for the budget is blocked when head breaks %s', async (_, isBroken) => {
    const review = await reviewOf(suiteOf(1000), breaking(isBroken, 2), { timeoutMinutes: 30 });
    expect([review.status, review.incomplete]).toEqual(['blocked', 'timeout']);
  });

  test('and when two rounds of trials need more than half of the budget', async () => {
    const review = await reviewOf(suiteOf(1000), breaking(isFirst, 8), { timeoutMinutes: 30 });
    expect(review.status).toBe('blocked');
  });

  test('and when it is too large even for five and a half hours', async () => {
    const review = await reviewOf(suiteOf(400), breaking(isFirst, 10), { places: 8 });
    expect(review.status).toBe('blocked');
  });

  test('and with confirmation off', async () => {
    const options = { timeoutMinutes: 30, gate: { ...REGRESSION, confirm: false } };
    const review = await reviewOf(
      suiteOf(1000),
      breaking(() => true, 2),
      options,
    );
    expect(review.status).toBe('blocked');
  });

  test('and when some other scenario is far slower than the broken one', async () => {
    const answer = (spec) => (spec.scenario === 's1' ? taking(11) : breaking(isFirst, 0.5)(spec));
    const review = await reviewOf(suiteOf(3000), answer, { timeoutMinutes: 30, places: 16 });
    expect(review.status).toBe('blocked');
  });
});

test('a break is blocked with few places, and while another scenario hangs on both sides', async () => {
  const answer = (spec) =>
    spec.scenario === 's1' ? { minutes: Infinity } : breaking((name) => name === 's0', 2)(spec);
  expect((await reviewOf(names(4), answer, { timeoutMinutes: 30, places: 6 })).status).toBe(
    'blocked',
  );
});

test('a flip that was luck does not cost a suite that fits its budget the verdict', async () => {
  const answer = (spec) => breaking((name) => name === 's0' && spec.round === 0, 2)(spec);
  const review = await reviewOf(names(51), answer, { timeoutMinutes: 60, places: 4 });
  expect([review.status, review.incomplete]).toEqual(['pass', null]);
});

test('failures that finish sooner than passes do not make a review that is cut look bad', async () => {
  const random = randomLcg(1);
  let blocked = 0;
  for (let review = 0; review < 20; review++) {
    // Head lags, so that only its quick failures are in when time ends.
    const answer = ({ side }) =>
      random() < 0.5 ? taking(0.1, { check: 'fail' }) : taking(side === 'head' ? 1.2 : 0.9);
    const { status } = await reviewOf(names(64), answer, { timeoutMinutes: 1, places: 128 });
    blocked += status === 'blocked';
  }
  expect(blocked).toBe(0);
});

test('pairs that finish after one of their scenario was cut short prove nothing', async () => {
  // Only head's failures finish in time. The trials that are still running might all have passed.
  const answer = ({ side, scenario, phase, index }) => {
    // Head improves s1, so that the suite as a whole shows no drop.
    if (scenario === 's1') return taking(1, { check: side === 'base' ? 'fail' : 'pass' });
    if (side === 'base') return taking(1);
    if (phase === 'pair') return index % 2 === 0 ? taking(Infinity) : taking(1, { check: 'fail' });
    return taking(1, { check: phase === 'screen' && index === 0 ? 'pass' : 'fail' });
  };
  const review = await reviewOf(names(2), answer, { timeoutMinutes: 5, repeats: 10 });
  expect(review.cases[0].change).toBe('inconclusive');
});

describe('with no time limit given', () => {
  test('a healthy suite that needs 40 minutes finishes, and spares a stored base', async () => {
    const review = await reviewOf(withStoredBase(256), () => taking(5));
    expect([review.status, review.minutes, review.usage.trials_run]).toEqual(['pass', 40, 256]);
  });

  test('a review ends 30 minutes after its last trial finished', async () => {
    const review = await reviewOf(names(2), ({ scenario }) =>
      taking(scenario === 's0' ? 5 : Infinity),
    );
    expect([review.status, review.incomplete, review.minutes]).toEqual(['neutral', 'timeout', 35]);
  });

  test('and after five and a half hours at the latest', async () => {
    const review = await reviewOf(names(30), () => taking(20), { places: 2 });
    expect([review.incomplete, review.minutes]).toEqual(['timeout', 330]);
  });

  test('a head that hangs against a stored base is still an error', async () => {
    const review = await reviewOf(withStoredBase(3), ({ side }) =>
      taking(side === 'head' ? Infinity : 1),
    );
    expect(review.error).toContain('Head used up the time budget');
  });
});

test('trials of one scenario that disturb each other are run one at a time', async () => {
  const begun = new Set();
  const review = await reviewOf(names(3), ({ side, scenario, round }) => {
    const isFirst = !begun.has(`${side} ${scenario} ${round}`);
    begun.add(`${side} ${scenario} ${round}`);
    return taking(1, {
      check: isFirst && (side === 'base' || scenario !== 's0') ? 'pass' : 'fail',
    });
  });
  expect(review.status).toBe('blocked');
});

test('time is left to set up a stored base, where trials are quick and setup is slow', async () => {
  const readyAt = {};
  const answer = (spec, minutes) => {
    readyAt[spec.side] ??= minutes + 3;
    const trial = breaking(isFirst, 0.1)(spec);
    return { ...trial, minutes: trial.minutes + Math.max(0, readyAt[spec.side] - minutes) };
  };
  const review = await reviewOf(withStoredBase(2000), answer, { timeoutMinutes: 30, places: 4 });
  expect(review.status).toBe('blocked');
});

test('re-running a review that was blocked and cut short is blocked again', async () => {
  const cases = withStoredBase(1000);
  cases[0].recalled = { base: stored('P'), head: stored('F'), judged: 'regressed' };
  const review = await reviewOf(cases, breaking(isFirst, 2), { timeoutMinutes: 30 });
  expect(review.status).toBe('blocked');
});

test('flips that the gate ignores do not crowd out the one that it blocks on', async () => {
  const answer = ({ side, scenario }) =>
    taking(2, {
      check: side === 'head' && scenario.endsWith('1') ? 'fail' : 'pass',
      rule: side === 'head' && scenario === 's9' ? 'fail' : 'pass',
    });
  const options = { timeoutMinutes: 30, gate: { block_on_constraint: true } };
  expect((await reviewOf(names(1000), answer, options)).status).toBe('blocked');
});

test('further runs of a scenario that crashes on base do not hold up a break elsewhere', async () => {
  const crash = taking(7, { check: 'not_run', agent_error: 'threw' });
  const breaksTwo = breaking((name) => names(2).includes(name), 7);
  const answer = (spec) =>
    spec.scenario === 's1' && spec.side === 'base' ? crash : breaksTwo(spec);
  const review = await reviewOf(names(10), answer, { timeoutMinutes: 30 });
  expect([review.status, review.rounds]).toEqual(['blocked', 3]);
});

test('head is not called slow for having more to run than a base that is mostly stored', async () => {
  const cases = withStoredBase(100);
  cases[0].recalled.base = stored('F');
  const answer = ({ scenario }) =>
    taking(1, { check: names(11).includes(scenario) ? 'fail' : 'pass' });
  const options = { timeoutMinutes: 30, places: 8, gate: { block_on_min_pass_rate: 0.9 } };
  expect((await reviewOf(cases, answer, options)).incomplete).toBe('timeout');
});
