import { expect, test } from '@jest/globals';
import { isNewer } from '../../src/publish/stamp.js';

const run = (runId, head, startedMs, attempt = 1) => ({ runId, head, startedMs, attempt });

test.each([
  ['a later push, though it started first', run(2, 'b', 10), run(1, 'a', 20)],
  ['a later run of one commit, though it started first', run(2, 'a', 10), run(1, 'a', 20)],
  ['a later push, over a re-run of the commit before', run(2, 'b', 10), run(1, 'a', 20, 2)],
  ['a re-run, over its first attempt', run(1, 'a', 20, 2), run(1, 'a', 10)],
  ['a re-run, over a later run of its commit', run(1, 'a', 30, 2), run(2, 'a', 20)],
  ['a run that started after a slow re-run', run(3, 'a', 40), run(1, 'a', 30, 2)],
])('the newer is %s', (_, newer, older) => {
  expect([isNewer(newer, older), isNewer(older, newer)]).toEqual([true, false]);
});
