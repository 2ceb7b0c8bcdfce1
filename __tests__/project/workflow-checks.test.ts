import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { checkConcurrency } from '../../src/project/doctor/concurrency.js';
import { checkConditions, checkTimeLimits } from '../../src/project/doctor/job.js';
import { evaluateCondition, interpolate } from '../../src/project/doctor/expressions.js';
import { pullRequestRun } from '../../src/project/doctor/sample-runs.js';
import { CONCURRENCY } from '../../src/project/workflow.js';
import { read } from '../support/manual.js';

const TYPES = ['opened', 'synchronize', 'reopened', 'ready_for_review', 'edited'];
const on = (types = TYPES) => ({ pull_request: { types }, merge_group: null, push: null });

/** Each check as its level and its first line. */
const shown = (checks) => checks.map(({ level, text }) => `${level}: ${text.split('\n')[0]}`);
const matching = (patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

describe('concurrency', () => {
  const BY_PULL = '${{ github.event.pull_request.number || github.run_id }}';
  const cancelling = (group, when = true) => ({ group, 'cancel-in-progress': when });

  test.each([
    ['none', undefined, []],
    ['what ci init writes', parse(CONCURRENCY).concurrency, []],
    ['our own', parse(read('.github/workflows/example.yml')).concurrency, []],
    ['a queue for each ref', { group: '${{ github.ref }}', queue: 'max' }, []],
    [
      'one group for each ref',
      cancelling('ci-${{ github.ref }}'),
      [/^fault: Editing a title .* Editing a merged pull request .* A push to main cancels/],
    ],
    [
      'one group for each pull request',
      cancelling(BY_PULL),
      [/^fault: Editing a title cancels the required check\. Replace/],
    ],
    [
      'edits that wait their turn',
      cancelling(BY_PULL, "${{ github.event.action != 'edited' }}"),
      [/^warning: Editing a title cancels the required check if it is still queued/],
    ],
    [
      'a group that is empty outside pull requests',
      cancelling('ci-${{ github.head_ref }}-${{ github.event.action }}'),
      [/^fault: An entry in the merge queue cancels/],
    ],
    [
      'one group for all',
      'gate',
      [/^warning: .*the check of another pull request if it is still queued/],
    ],
    ['a slip', cancelling('${{ gihtub.ref }}'), [/^warning: .*cannot be evaluated/]],
  ])('%s', (_, concurrency, expected) => {
    const checks = checkConcurrency({ workflow: { on: on(), concurrency }, job: {} });
    expect(shown(checks)).toEqual(matching(expected));
  });

  test('a job’s own is tried too, on the events that the workflow lists', () => {
    const check = (types) =>
      checkConcurrency({ workflow: { on: on(types) }, job: { concurrency: cancelling(BY_PULL) } });
    expect(check(TYPES.slice(0, -1))).toEqual([]);
    expect(shown(check(['labeled']))).toEqual(matching([/^fault: The event "labeled".*job's/]));
  });

  test('in ours a push cancels the older commit’s review, and a re-run of that push does not', () => {
    const { group, 'cancel-in-progress': cancels } = parse(CONCURRENCY).concurrency;
    const push = pullRequestRun(2, 'synchronize', 'main');
    expect(interpolate(group, push)).toBe(interpolate(group, pullRequestRun(1, 'opened', 'main')));
    expect(
      [push, { ...push, run_attempt: '2' }].map((run) => evaluateCondition(cancels, run)),
    ).toEqual([true, false]);
  });
});

test.each([
  [{ if: "github.event.action != 'edited' || github.event.changes.base" }, [/^fault: .*"edited"/]],
  [{ if: '${{ !github.event.changes.title }}' }, [/^fault: .*turns a red check green/]],
  [{ if: "github.actor != 'someone'" }, [/^warning: .*counts as passed/]],
  [{ needs: 'build' }, [/^warning: When a job under "needs" fails/]],
  [{ needs: ['build'], if: '${{ !cancelled() }}' }, []],
])('a job with %j', (job, expected) => {
  const checks = checkConditions({ workflow: { on: on() }, job, step: {} });
  expect(shown(checks)).toEqual(matching(expected));
});

const limit = (minutes) => ({ 'timeout-minutes': minutes });
test.each([
  [{}, {}, []],
  [limit(360), {}, []],
  [limit(45), { with: limit(30) }, []],
  [limit('${{ vars.MINUTES }}'), {}, []],
  [limit(45), { with: limit('${{ vars.MINUTES }}') }, []],
  [{ ...limit(700), 'runs-on': 'self-hosted' }, { with: limit(600) }, []],
  [limit(45), {}, [/^warning: The job's .* is 45 minutes, .* take 330.*Raise it to 360/]],
  [limit(30), { with: limit('30') }, [/^fault: The job's .*Raise it to 35/]],
  [{}, { ...limit(20), with: limit(60) }, [/^fault: The step's .*Raise it to 65/]],
  [{ ...limit(700), 'runs-on': 'ubuntu-24.04' }, { with: limit(600) }, [/^fault: GitHub's limit/]],
  [{ 'runs-on': 'ubuntu-slim' }, {}, [/^warning: GitHub's limit .* is 15 minutes/]],
])('the time limits of a job with %j and a step with %j', (job, step, expected) => {
  expect(shown(checkTimeLimits({ job, step }))).toEqual(matching(expected));
});
