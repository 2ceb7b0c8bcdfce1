import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { align } from '../../src/report/html/page/steps.js';
import { worldPlaces } from '../../src/review/findings/world-change.js';

/** A call is its tool and its argument, such as `a1`. Those of `w` write. */
const trace = (calls, reply = 'Done.') => ({
  turns: [{ user: 'Go.', reply }],
  tool_calls: calls.map(([name, args]) => ({ turn: 0, name, args, changed_world: name === 'w' })),
  checks: [],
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

describe('the step that is highlighted', () => {
  const run = (calls, check = { result: 'pass' }, reply = 'Done.') => ({
    turns: [{ user: 'Go.', reply }],
    tool_calls: calls.map((call) => {
      const [name, id] = call.split(':');
      return { turn: 0, name, args: { id }, changed_world: name === 'note' };
    }),
    checks: [{ kind: 'scorer', ...check }],
  });
  const failed = (type, reason) => ({ type, reason, result: 'fail' });
  const highlighted = (base, head) => {
    const { title, pair } = align(base, head).landmarks.at(-1);
    const { call } = pair.head ?? pair.base;
    return call ? `${title}: ${call.name}:${call.args.id}` : title;
  };

  test.each([
    [[], ['look:1', 'note:1', 'pay:1'], 'pay was called', 'pay:1'],
    [[], ['pay:5', 'pay:50', 'pay:500'], 'pay was called with {"id":"50"}', 'pay:50'],
    [['pay:1'], ['pay:2', 'pay:1'], 'pay was called with {"id":2}', 'pay:2'],
    [['pay:1'], ['pay:1', 'pay:2', 'pay:3'], 'pay was called 3 times, more than 2', 'pay:3'],
    [[], ['pay_later:1', 'mcp__shop__pay:1', 'look:1'], 'pay was called', 'mcp__shop__pay:1'],
  ])('is the banned call, for %j against %j', (base, head, reason, call) => {
    const trial = run(head, failed('tool_not_called', reason));
    for (const other of [run(base), undefined])
      expect(highlighted(other, trial)).toBe(`Call that failed the check: ${call}`);
  });

  test.each([
    [['note:1', 'pay:2'], 'Call that failed the check: pay:2'],
    [['note:1'], 'Call that head left out: pay:1'],
  ])('is the required call, for %j', (calls, expected) => {
    const head = run(calls, failed('tool_called', 'pay was never called with {"id":"1"}'));
    expect(highlighted(run(['pay:1']), head)).toBe(expected);
  });

  test('is the reply, and not an extra lookup, when a phrase is missing', () => {
    const head = run(['look:1'], failed('contains', 'no reply contains "Done"'), 'No.');
    expect(highlighted(run([]), head)).toBe('Final reply');
  });
});
