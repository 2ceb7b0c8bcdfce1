import { expect, test } from '@jest/globals';
import { parseOwners, ruleFor } from '../../src/project/code-owners.js';

test.each([
  ['* @a', ['@a']],
  ['** @a', ['@a']],
  ['/.github/ @org/team a@example.com # why', ['@org/team', 'a@example.com']],
  ['.github @a', ['@a']],
  ['workflows/ @a', ['@a']],
  ['**/workflows @a', ['@a']],
  ['/.github/** @a', ['@a']],
  ['.github/workflows/* @a\r\n', ['@a']],
  ['*.yml @a', ['@a']],
  ['/.github/ @a\n* @b', ['@b']],
  ['/.github/ @a\n*.yml', []],
  ['/.github/ @a\n*.yml nobody', ['@a']],
  ['/.github/ @a\n!*.yml', ['@a']],
  ['/.github/* @a', undefined],
  ['/* @a', undefined],
  ['/workflows/ @a', undefined],
  ['gate.yml/ @a', undefined],
  ['./.github/ @a', undefined],
  ['/.GitHub/ @a', undefined],
  ['*.{yml,yaml} @a', undefined],
  ['*.[y]ml @a', undefined],
  ['# * @a', undefined],
])('by %j, a workflow is owned by %j', (text, owners) => {
  expect(ruleFor(parseOwners(text), '.github/workflows/gate.yml')?.owners).toEqual(owners);
});
