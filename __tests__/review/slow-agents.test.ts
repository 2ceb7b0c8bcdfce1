// The real driver, pool and planner, with agents that take minutes on a fake clock.
import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { randomLcg } from 'd3-random';
import { Capacity } from '../../src/review/capacity.js';
import { drive } from '../../src/review/drive.js';
import { noModelTokens } from '../../src/schema/review.js';
import { graded, planOf, stored } from '../support/planning.js';

const MINUTE = 60_000;
const REGRESSION = { block_on_regression: true };
const names = (size) => Array.from({ length: size }, (_, index) => `s${index}`);

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** `answer(spec, minutesSoFar)` gives an outcome, and how many `minutes` the trial takes. */
async function reviewOf(cases, answer, { timeoutMinutes, places = 32, gate = REGRESSION } = {}) {
  const started = performance.now();
  const now = () => (performance.now() - started) / MINUTE;
  const rounds = new Set();
  const run = async (spec) => {
    rounds.add(spec.round);
    const { minutes, ...outcome } = answer(spec, now());
    await new Promise((resolve) => minutes < Infinity && setTimeout(resolve, minutes * MINUTE));
    return outcome;
  };
  const openRunner = () => ({ run, modelTokens: noModelTokens(), settingUp: [] });
  const options = { timeoutMinutes, capacity: new Capacity(places), openRunner };
  let ended;
  void drive({ ...planOf(cases, gate), sharesProcess: false }, options, new AbortController().signal).then(
    ({ review }) => (ended = { ...review, minutes: now(), rounds: rounds.size }),
  );
  while (!ended) await jest.advanceTimersToNextTimerAsync();
  return ended;
}

const taking = (minutes, trace = {}) => ({
  minutes,
  ...graded({ ...trace, latency_ms: minutes * MINUTE }),
});

const breaking =
  (isBroken, minutes = 5) =>
  ({ side, scenario }) =>
    taking(minutes, { check: side === 'head' && isBroken(scenario) ? 'fail' : 'pass' });

const withStoredBase = (size) =>
  names(size).map((name) => ({ name, recalled: { base: stored('P') } }));

describe.each([
  ['fresh', names],
  ['stored', withStoredBase],
])('against a %s base', (_, suiteOf) => {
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

describe('a provider that turns trials away', () => {
  const down = (cause, retryAfterMs) => ({
    minutes: 0,
    outcome: 'deferred',
    cause,
    reason: 'no',
    retryAfterMs,
  });
  const breaksOne = breaking((name) => name === 's0', 0.1);

  test('is not asked again before its Retry-After has passed', async () => {
    const times = new Set();
    const review = await reviewOf(names(3), (spec, minutes) => {
      times.add(Math.round(minutes * 60));
      return minutes < 0.9 ? down('busy', 55_000) : breaksOne(spec);
    });
    expect([review.status, [...times].slice(0, 2)]).toEqual(['blocked', [0, 55]]);
  });

  test('is waited for through a ten-minute outage', async () => {
    const answer = (spec, minutes) => (minutes < 10 ? down('busy') : breaksOne(spec));
    expect((await reviewOf(names(3), answer)).status).toBe('blocked');
  });

  test('gives a skip only once there is no time left to wait', async () => {
    const review = await reviewOf(names(3), () => down('busy'));
    expect([review.status, review.incomplete]).toEqual(['neutral', 'quota']);
    expect(review.minutes).toBeGreaterThan(29);
  });

  test('is not waited for if it asks for more time than there is', async () => {
    const review = await reviewOf(names(3), () => down('busy', 120 * MINUTE));
    expect([review.incomplete, review.minutes < 1]).toEqual(['quota', true]);
  });

  test('does not hold up a break in a scenario that it serves', async () => {
    const review = await reviewOf(names(3), (spec) =>
      spec.scenario === 's2' ? down('busy') : breaksOne(spec),
    );
    expect([review.status, review.incomplete, review.minutes < 5]).toEqual([
      'blocked',
      'quota',
      true,
    ]);
  });

  test.each([
    ['no_credit', /no credit/, 0.1],
    ['unreachable', /gave no answer/, 2],
  ])('for the cause %s is an error', async (cause, message, minutes) => {
    const review = await reviewOf(names(3), () => down(cause));
    expect([review.status, review.incomplete]).toEqual(['error', null]);
    expect(review.error).toMatch(message);
    expect(review.minutes).toBeLessThan(minutes);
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
