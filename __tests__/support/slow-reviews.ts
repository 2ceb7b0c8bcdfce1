// The real driver, pool and planner, with agents that take minutes on a fake clock.
import { afterEach, beforeEach, jest } from '@jest/globals';
import { Capacity } from '../../src/review/run/capacity.js';
import { drive } from '../../src/review/run/drive.js';
import { noModelTokens } from '../../src/schema/review.js';
import { graded, planOf, stored } from './planning.js';

export const MINUTE = 60_000;
export const REGRESSION = { block_on_regression: true };
export const names = (size) => Array.from({ length: size }, (_, index) => `s${index}`);

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** `answer(spec, minutesSoFar)` gives an outcome, and how many `minutes` the trial takes. */
export async function reviewOf(
  cases,
  answer,
  { timeoutMinutes, places = 32, gate = REGRESSION, repeats } = {},
) {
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
  void drive(
    { ...planOf(cases, gate, { repeats }), sharesProcess: false },
    options,
    new AbortController().signal,
  ).then(({ review }) => (ended = { ...review, minutes: now(), rounds: rounds.size }));
  while (!ended) await jest.advanceTimersToNextTimerAsync();
  return ended;
}

export const taking = (minutes, trace = {}) => ({
  minutes,
  ...graded({ ...trace, latency_ms: minutes * MINUTE }),
});

export const breaking =
  (isBroken, minutes = 5) =>
  ({ side, scenario }) =>
    taking(minutes, { check: side === 'head' && isBroken(scenario) ? 'fail' : 'pass' });

export const withStoredBase = (size) =>
  names(size).map((name) => ({ name, recalled: { base: stored('P') } }));

export const BASES = [
  ['fresh', names],
  ['stored', withStoredBase],
];

export const down = (cause, retryAfterMs) => ({
  minutes: 0,
  outcome: 'deferred',
  cause,
  reason: 'no',
  retryAfterMs,
});
