import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from '@jest/globals';

import { Capacity } from '../../src/review/run/capacity.js';
import { runPool } from '../../src/review/run/pool.js';

const PASS = { outcome: 'pass' };
const DEFERRED = { outcome: 'deferred', cause: 'busy', reason: '429' };

async function pool(
  scenarios,
  run,
  halt = new AbortController(),
  basePhase = 'screen',
  capacity = new Capacity(8),
) {
  const specs = Array.from({ length: scenarios }, (_, index) =>
    ['base', 'head'].map((side) => ({
      side,
      scenario: `s${index}`,
      phase: side === 'base' ? basePhase : 'screen',
    })),
  ).flat();
  const outcomes = { base: [], head: [] };
  const onResult = ({ spec, outcome }) => outcomes[spec.side].push(outcome);
  await runPool(specs, {
    run,
    capacity,
    backoffMs: 1,
    hasTimeFor: () => true,
    standbyAfterMs: 200,
    standbyIdleMs: 60_000,
    signal: halt.signal,
    onResult,
  });
  return outcomes;
}

const all = (amount, outcome) => Array(amount).fill(outcome);

test('it fills the pool and no more', async () => {
  let [active, peak] = [0, 0];
  await pool(20, async () => {
    peak = Math.max(peak, ++active);
    await tick();
    active--;
    return PASS;
  });
  expect(peak).toBe(8);
});

test('it backs off until a provider that takes two calls at once has served every trial', async () => {
  let active = 0;
  const outcomes = await pool(40, async () => {
    if (active >= 2) return DEFERRED;
    active++;
    await tick();
    active--;
    return PASS;
  });
  expect(outcomes).toEqual({ base: all(40, 'pass'), head: all(40, 'pass') });
});

test('an outage is given up on without trying every trial, and spares the other side', async () => {
  let attempts = 0;
  const outcomes = await pool(500, async ({ side }) =>
    side === 'head' && ++attempts ? DEFERRED : PASS,
  );
  expect(outcomes).toEqual({ base: all(500, 'pass'), head: all(500, 'deferred') });
  expect(attempts).toBeLessThan(30);
});

test('a side that hangs leaves room for the other, and an abort settles every trial', async () => {
  const halt = new AbortController();
  let finished = 0;
  const run = async ({ side }) => {
    if (side === 'head') await new Promise(() => undefined);
    if (++finished === 30) setTimeout(() => halt.abort());
    return PASS;
  };
  expect(await pool(30, run, halt)).toEqual({ base: all(30, 'pass'), head: all(30, 'unfinished') });
});

test('a bug in a trial rejects the batch', async () => {
  await expect(pool(3, () => Promise.reject(new Error('bug')))).rejects.toThrow('bug');
});

test('standby trials run only for what head is late with, even if it fills the pool', async () => {
  const quick = await pool(30, async () => PASS, undefined, 'standby');
  expect(quick).toEqual({ base: [], head: all(30, 'pass') });

  const halt = new AbortController();
  let finished = 0;
  const run = async ({ side, scenario }) => {
    if (side === 'head' && scenario !== 's0') await new Promise(() => undefined);
    if (++finished === 30) setTimeout(() => halt.abort());
    return PASS;
  };
  expect(await pool(30, run, halt, 'standby')).toEqual({
    base: all(29, 'pass'),
    head: ['pass', ...all(29, 'unfinished')],
  });
});

test('a head that hangs in the only place does not keep base from finishing', async () => {
  const halt = new AbortController();
  let finished = 0;
  const run = async ({ side }) => {
    if (side === 'head') await new Promise(() => undefined);
    if (++finished === 5) setTimeout(() => halt.abort());
    return PASS;
  };
  expect(await pool(5, run, halt, 'screen', new Capacity(1))).toEqual({
    base: all(5, 'pass'),
    head: all(5, 'unfinished'),
  });
});

test('standby trials do not keep head from the only place', async () => {
  const run = async ({ side, scenario }) => {
    if (side === 'base') await new Promise(() => undefined);
    if (scenario === 's0') await new Promise((resolve) => setTimeout(resolve, 300));
    return PASS;
  };
  expect(await pool(5, run, undefined, 'standby', new Capacity(1))).toEqual({
    base: [],
    head: all(5, 'pass'),
  });
});

async function peakOf(scenarios, capacity) {
  let [active, peak] = [0, 0];
  const run = async () => {
    peak = Math.max(peak, ++active);
    await tick();
    active--;
    return PASS;
  };
  await pool(scenarios, run, undefined, undefined, capacity);
  return peak;
}

test('it takes more processes only while the machine has room', async () => {
  let hasRoom = false;
  const capacity = new Capacity(4, 32, () => hasRoom);
  expect(await peakOf(100, capacity)).toBe(4);
  hasRoom = true;
  expect(await peakOf(100, capacity)).toBe(32);
  hasRoom = false;
  await peakOf(100, capacity);
  expect(await peakOf(100, capacity)).toBe(4);
});

test('the next round starts as low as a busy provider left it', async () => {
  const capacity = new Capacity(32);
  await pool(20, async () => DEFERRED, undefined, undefined, capacity);
  expect(await peakOf(2, capacity)).toBeLessThan(4);
});
