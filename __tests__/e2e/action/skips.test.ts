import { describe, expect, test } from '@jest/globals';
import { github, runAction } from '../../support/action.js';
import { mergeGroup, pullRequest, push } from '../../support/github/events.js';
import { agent, BAD, BUSY, config, echoScenario, project } from '../../support/fixtures.js';
import { pullRequestRepo } from '../../support/repo.js';

const harmful = (overrides = {}) => pullRequestRepo(project(overrides), { 'agent.mjs': BAD });

function expectSkip({ code, outputs, notices, summary }, reason, why) {
  expect([code, outputs.status, outputs['skip-reason']]).toEqual([0, 'skipped', reason]);
  expect(notices).toMatchObject([{ message: expect.stringMatching(why) }]);
  expect(summary).toMatch(why);
}

describe('forks', () => {
  test.each([
    ['another repository', (pull) => (pull.head.repo.id += 1)],
    ['a deleted fork', (pull) => (pull.head.repo = null)],
  ])('%s skips green', async (_, edit) => {
    const repo = harmful();
    github.deny('createComment', 'createCheck');
    const result = await runAction(repo, { event: pullRequest(repo, { edit }) });
    expectSkip(result, 'fork', /comes from a fork/);
    expect(result.warnings).toEqual([]);
  });

  test('a branch of a repository that is itself a fork is reviewed', async () => {
    const repo = harmful();
    const event = pullRequest(repo, { edit: (pull) => (pull.head.repo.fork = true) });
    expect((await runAction(repo, { event })).outputs.status).toBe('blocked');
  });

  test('forks: run reviews it, with a token that cannot write', async () => {
    const repo = harmful();
    github.deny('createComment', 'createCheck');
    const event = pullRequest(repo, { edit: (pull) => (pull.head.repo.id += 1) });
    expect((await runAction(repo, { event, inputs: { forks: 'run' } })).outputs.status).toBe(
      'blocked',
    );
  });
});

describe('drafts', () => {
  test('a draft skips green, starts no comment, and replaces a stale verdict', async () => {
    const repo = harmful();
    github.draft = true;
    expectSkip(await runAction(repo), 'draft', /is a draft/);
    expect(github.comments).toEqual([]);

    await runAction(repo, { inputs: { drafts: 'run' } });
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('Blocked') }]);
    await runAction(repo);
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('Skipped') }]);
  });

  test.each([
    ['GitHub says that it is ready', () => undefined],
    ['GitHub does not say', () => github.deny('getPull')],
  ])('a payload marked as a draft is reviewed when %s', async (_, arrange) => {
    const repo = harmful();
    arrange();
    const event = pullRequest(repo, { edit: (pull) => (pull.draft = true) });
    expect((await runAction(repo, { event })).outputs.status).toBe('blocked');
  });
});

describe('Dependabot', () => {
  const needsKey = { agent: { entrypoint_file: 'agent.mjs', required_env: ['MODEL_KEY'] } };
  const asDependabot = (repo, env = {}) => {
    const event = pullRequest(repo, { edit: (pull) => (pull.user.login = 'dependabot[bot]') });
    return runAction(repo, { event, env: { GITHUB_ACTOR: 'dependabot[bot]', ...env } });
  };

  test('skips green when a required secret is empty', async () => {
    expectSkip(
      await asDependabot(harmful(needsKey), { MODEL_KEY: '' }),
      'dependabot',
      /Dependabot secrets/,
    );
  });

  test('is reviewed when it has the secret, and a refused comment leaves the verdict alone', async () => {
    github.deny('createComment', 'createCheck');
    const { code, outputs } = await asDependabot(harmful(needsKey), { MODEL_KEY: 'some-key' });
    expect([code, outputs.status]).toEqual([1, 'blocked']);
  });

  test('cannot earn a skip by asking for a new secret', async () => {
    const repo = pullRequestRepo(project(), {
      'agent.mjs': BAD,
      'dystopic.yaml': config(needsKey),
    });
    expect((await asDependabot(repo)).code).toBe(1);
  });

  test('for anyone else, an empty secret is an error', async () => {
    const { code, errors } = await runAction(harmful(needsKey));
    expect(code).toBe(1);
    expect(errors[0].message).toMatch(/^required_env_missing: .*MODEL_KEY/);
  });
});

test('a push that deletes a branch skips green', async () => {
  const repo = harmful();
  const event = push(repo, 'main', { deleted: true, after: '0'.repeat(40), head_commit: null });
  expectSkip(await runAction(repo, { event }), 'deleted', /deleted a ref/);
  expect(github.checks).toEqual([]);
});

describe('incomplete reviews', () => {
  // The pauses between retries shrink with the time budget.
  const inputs = { 'timeout-minutes': 0.15 };
  const outage = () => pullRequestRepo(project({}, { 'agent.mjs': BUSY }));

  test('a provider that answers 429 to both sides is a green skip that says to re-run', async () => {
    const { code, outputs, review, notices } = await runAction(outage(), { inputs });
    expect([code, outputs.status, outputs['skip-reason']]).toEqual([0, 'neutral', 'quota']);
    expect(review).toMatchObject({ incomplete: 'quota', quota_deferred: true });
    expect(notices[0].message).toMatch(/Re-run.*Rate limit reached/);
    expect(github.checks[0].conclusion).toBe('neutral');
    expect(github.comments[0].body).toContain('Incomplete');
  });

  test.each([
    ['in a merge queue', mergeGroup, 'auto', 1],
    ['in a merge queue with on-incomplete: skip', mergeGroup, 'skip', 0],
    ['with on-incomplete: fail', pullRequest, 'fail', 1],
  ])('%s', async (_, eventOf, policy, expected) => {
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

  test('a 429 from head alone is red', async () => {
    const { code, review } = await runAction(pullRequestRepo(project(), { 'agent.mjs': BUSY }), {
      inputs,
    });
    expect([code, review.status]).toEqual([1, 'error']);
    expect(review.error).toContain('while base gets answers');
  });

  test('a short burst of 429s is absorbed', async () => {
    const bursty = agent(
      'if (calls++ < 4) throw { status: 429 }; return `echo ${said}`;',
      'let calls = 0;',
    );
    const { review } = await runAction(pullRequestRepo(project({}, { 'agent.mjs': bursty })));
    expect(review).toMatchObject({ status: 'pass', incomplete: null, usage: { trials_run: 6 } });
  });

  const hangsOn = (condition, rest = 'return `echo ${said}`;') =>
    agent(`if (${condition}) await new Promise(() => {}); ${rest}`);
  const shortBudget = { 'timeout-minutes': 0.08 };

  test('a time budget that ends on both sides is a green skip that keeps what finished', async () => {
    const repo = pullRequestRepo(project({}, { 'agent.mjs': hangsOn("said === 'three'") }));
    const { code, outputs, cases, notices } = await runAction(repo, { inputs: shortBudget });
    expect([code, outputs['skip-reason']]).toEqual([0, 'timeout']);
    expect([cases.one.change, cases.three.change]).toEqual(['unchanged', 'excluded']);
    expect(notices[0].message).toMatch(/1 scenario unchecked. Re-run/);
  });

  test.each([true, false])(
    'with confirm: %s, a flip found before the time ended blocks',
    async (confirm) => {
      const head = hangsOn("said === 'three'", "return said === 'two' ? 'no' : `echo ${said}`;");
      const gate = { block_on_regression: true, confirm };
      const repo = pullRequestRepo(
        project({ gate }, { 'agent.mjs': hangsOn("said === 'three'") }),
        { 'agent.mjs': head },
      );
      // Two more rounds have to fit into half of it, on a busy machine too.
      const inputs = { 'timeout-minutes': confirm ? 0.2 : 0.08 };
      const { code, review, cases, warnings } = await runAction(repo, { inputs });
      expect([code, review.incomplete, cases.two.change]).toEqual([1, 'timeout', 'regressed']);
      expect(warnings[0].title).toMatch('two');
    },
  );

  test.each([1, 4])(
    'a head that hangs cannot starve base into a skip, at concurrency %i',
    async (concurrency) => {
      const scenarios = Array.from({ length: 12 }, (_, index) => echoScenario(`s${index}`));
      const waits = agent(
        'await new Promise((resolve) => setTimeout(resolve, 20)); return `echo ${said}`;',
      );
      // Base's setup must not be taken for its pace.
      const recipe = { entrypoint_file: 'agent.mjs', setup: 'sleep 0.5' };
      const repo = pullRequestRepo(project({ agent: recipe, scenarios }, { 'agent.mjs': waits }), {
        'agent.mjs': hangsOn('true'),
      });
      const { code, review } = await runAction(repo, {
        inputs: { 'timeout-minutes': 0.12, concurrency },
      });
      expect([code, review.status]).toEqual([1, 'error']);
      expect(review.error).toContain('Head used up the time budget');
    },
  );
});
