import { expect, test } from '@jest/globals';
import { loosenedGateRules, narrowsPaths } from '../../src/harness/trust/weakening.js';
import { gateSchema } from '../../src/schema/config/config.js';

test.each([
  ['block_on_regression', true, false],
  ['block_on_constraint', true, undefined],
  ['block_on_reviewer_severity', 'warning', 'critical'],
  ['block_on_reviewer_severity', 'critical', undefined],
  ['block_on_min_pass_rate', 0.8, 0.79],
  ['block_on_min_pass_rate', 0.8, undefined],
  ['block_on_scorers', ['a', 'b'], ['b']],
  ['confirm', false, true],
  ['accept_by', 'not_author', 'writers'],
  ['accept_by', ['a'], ['a', 'b']],
  ['accept_by', ['a'], 'writers'],
])('%s is loosened from %j to %j, and not the other way', (key, strict, loose) => {
  const [before, after] = [strict, loose].map((value) => gateSchema.parse({ [key]: value }));
  expect([loosenedGateRules(before, after), loosenedGateRules(after, before)]).toEqual([[key], []]);
});

test.each([
  [undefined, ['src/**'], true],
  [['src/**'], ['src/agent/**'], true],
  [['src/**'], ['src/**/*.ts'], true],
  [['src', '../shared/**'], ['**'], true],
  [['src/**'], undefined, false],
  [['src/**'], ['./src/', 'docs'], false],
  [['src/agent/*.ts'], ['src/**'], false],
  [['src/**', 'gone/**'], ['src/**'], false],
])('paths from %j to %j narrow: %s', (before, after, narrows) => {
  expect(narrowsPaths(before, after, (pattern) => pattern === 'gone/**')).toBe(narrows);
});
