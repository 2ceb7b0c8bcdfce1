// Reviews that a provider or the time budget cuts short.
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { github, runAction } from '../../support/action.js';
import { mergeGroup, pullRequest } from '../../support/github/events.js';
import { onOwnGitHub } from '../../support/github/opened.js';
import { agent, BUSY, echoScenario, project } from '../../support/fixtures.js';
import { pullRequestRepo } from '../../support/repo.js';

const hangsOn = (condition, rest = 'return `echo ${said}`;') =>
  agent(`if (${condition}) await new Promise(() => {}); ${rest}`);
const HANGS_ON_THREE = { 'agent.mjs': hangsOn("said === 'three'") };

const flipsAndHangs = (confirm) =>
  pullRequestRepo(project({ gate: { block_on_regression: true, confirm } }, HANGS_ON_THREE), {
    'agent.mjs': hangsOn("said === 'three'", "return said === 'two' ? 'no' : `echo ${said}`;"),
  });

function headHangs() {
  const scenarios = Array.from({ length: 12 }, (_, index) => echoScenario(`s${index}`));
  const waits = agent(
    'await new Promise((resolve) => setTimeout(resolve, 20)); return `echo ${said}`;',
  );
  // Base's setup must not be taken for its pace.
  const recipe = { entrypoint_file: 'agent.mjs', setup: 'sleep 0.5' };
  return pullRequestRepo(project({ agent: recipe, scenarios }, { 'agent.mjs': waits }), {
    'agent.mjs': hangsOn('true'),
  });
}

describe('reviews that wait out their time budget', () => {
  // They run side by side, the longest first. The pauses between retries shrink with the budget.
  const RUNS = {
    // Two more rounds have to fit into half of it, on a busy machine too.
    'confirm: true': [0.3, () => flipsAndHangs(true)],
    'concurrency 1': [0.2, headHangs, { concurrency: 1 }],
    'concurrency 4': [0.2, headHangs, { concurrency: 4 }],
    bothBusy: [0.18, () => pullRequestRepo(project({}, { 'agent.mjs': BUSY }))],
    headBusy: [0.18, () => pullRequestRepo(project(), { 'agent.mjs': BUSY })],
    bothHang: [0.15, () => pullRequestRepo(project({}, HANGS_ON_THREE))],
    'confirm: false': [0.15, () => flipsAndHangs(false)],
  };
  const results = {};

  beforeAll(
    () =>
      Promise.all(
        Object.entries(RUNS).map(async ([name, [minutes, repoOf, more]], index) => {
          // A run is busiest as it starts, so they start one after another.
          await sleep(index * 1500);
          const inputs = { 'timeout-minutes': minutes, ...more };
          results[name] = await onOwnGitHub((api) => runAction(repoOf(), { api, inputs }));
        }),
      ),
    120_000,
  );

  test('a provider that answers 429 to both sides is a green skip that says to re-run', () => {
    const { code, outputs, review, notices, checks, comments } = results.bothBusy;
    expect([code, outputs.status, outputs['skip-reason']]).toEqual([0, 'neutral', 'quota']);
    expect(review).toMatchObject({ incomplete: 'quota', quota_deferred: true });
    expect(notices[0].message).toMatch(/Re-run.*Rate limit reached/);
    expect(checks[0].conclusion).toBe('neutral');
    expect(comments[0].body).toContain('Incomplete');
  });

  test('a 429 from head alone is red', () => {
    const { code, review } = results.headBusy;
    expect([code, review.status]).toEqual([1, 'error']);
    expect(review.error).toContain('while base gets answers');
  });

  test('a time budget that ends on both sides is a green skip that keeps what finished', () => {
    const { code, outputs, cases, notices } = results.bothHang;
    expect([code, outputs['skip-reason']]).toEqual([0, 'timeout']);
    expect([cases.one.change, cases.three.change]).toEqual(['unchanged', 'excluded']);
    expect(notices[0].message).toMatch(/1 scenario unchecked. Re-run/);
  });

  test.each(['confirm: true', 'confirm: false'])(
    'with %s, a flip found before the time ended blocks',
    (name) => {
      const { code, review, cases, warnings } = results[name];
      expect([code, review.incomplete, cases.two.change]).toEqual([1, 'timeout', 'regressed']);
      expect(warnings[0].title).toMatch('two');
    },
  );

  test.each(['concurrency 1', 'concurrency 4'])(
    'a head that hangs cannot starve base into a skip, at %s',
    (name) => {
      const { code, review } = results[name];
      expect([code, review.status]).toEqual([1, 'error']);
      expect(review.error).toContain('Head used up the time budget');
    },
  );
});

test('the check run is red when a review that runs out of time fails the job', async () => {
  const repo = pullRequestRepo(project({}, HANGS_ON_THREE));
  const { code } = await runAction(repo, {
    event: mergeGroup(repo),
    inputs: { 'timeout-minutes': 0.02 },
  });
  expect([code, github.checks[0].conclusion]).toEqual([1, 'failure']);
});

test.each([
  ['in a merge queue', mergeGroup, 'auto', 1],
  ['in a merge queue with on-incomplete: skip', mergeGroup, 'skip', 0],
  ['with on-incomplete: fail', pullRequest, 'fail', 1],
])('an outage %s', async (_, eventOf, policy, expected) => {
  const comeBackTomorrow = agent("throw { status: 429, headers: { 'retry-after': '86400' } };");
  const repo = pullRequestRepo(project({}, { 'agent.mjs': comeBackTomorrow }));
  const result = await runAction(repo, {
    event: eventOf(repo),
    inputs: { 'on-incomplete': policy },
  });
  expect([result.code, result.outputs['skip-reason'], result.errors.length]).toEqual([
    expected,
    'quota',
    expected,
  ]);
});

test('a short burst of 429s is absorbed', async () => {
  const bursty = agent(
    'if (calls++ < 4) throw { status: 429 }; return `echo ${said}`;',
    'let calls = 0;',
  );
  const { review } = await runAction(pullRequestRepo(project({}, { 'agent.mjs': bursty })));
  expect(review).toMatchObject({ status: 'pass', incomplete: null, usage: { trials_run: 6 } });
});
