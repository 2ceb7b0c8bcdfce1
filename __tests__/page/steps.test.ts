import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { align } from '../../src/report/html/page/steps.js';
import { worldPlaces } from '../../src/review/findings/world-change.js';

/** A call is its tool and its argument, such as `a1`. Those of `w` write. */
const trace = (calls, reply = 'Done.') => ({
  turns: [{ user: 'Go.', reply }],
  tool_calls: calls.map(([name, args]) => ({ turn: 0, name, args, changed_world: name === 'w' })),
});
const label = (step) => (step?.call ? step.call.name + step.call.args : (step?.kind ?? '-'));
const show = ({ base, head }) => `${label(base)} ${label(head)}`;

test('a call that one side adds does not shift the rest', () => {
  const { turns, landmarks } = align(trace(['a1', 'w1', 'a2']), trace(['a0', 'a1', 'w2', 'a2']));
  expect(turns[0].map(show)).toEqual([
    'user user',
    '- a0',
    'a1 a1',
    'w1 w2',
    'a2 a2',
    'reply reply',
  ]);
  expect(landmarks.map(({ title, pair }) => [title, show(pair)])).toEqual([
    ['First divergence', '- a0'],
    ['First different write', 'w1 w2'],
  ]);
});

test('every call is shown once and in order, and only equal trials have no divergence', async () => {
  const calls = fc.array(fc.constantFrom('a1', 'a2', 'b1', 'w1'));
  await fc.assert(
    fc.property(calls, calls, (base, head) => {
      const { turns, landmarks } = align(trace(base), trace(head));
      const shown = (side) =>
        turns[0].flatMap((pair) => (pair[side]?.call ? label(pair[side]) : []));
      expect([shown('base'), shown('head')]).toEqual([base, head]);
      expect(landmarks.length === 0).toBe(base.join() === head.join());
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a field that one side changes is part of the entity that the other removes', () => {
  const order = { status: 'open', total: 5 };
  expect(
    worldPlaces(
      [{ path: ['order', '1', 'status'], before: 'open', after: 'paid' }],
      [{ path: ['order', '1'], before: order }],
    ),
  ).toEqual([
    {
      path: ['order', '1'],
      start: order,
      base: { ...order, status: 'paid' },
      head: undefined,
      differs: true,
    },
  ]);
});
