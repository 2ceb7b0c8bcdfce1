import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@cfworker/json-schema';
import { describe, expect, test } from '@jest/globals';
import { github, manifest, runAction } from '../../support/action.js';
import { example, mergeGroup, pullRequest, push } from '../../support/github/events.js';
import {
  agent,
  BAD,
  blockOnFirstFlip,
  config,
  echoScenario,
  GOOD,
  project,
} from '../../support/fixtures.js';
import { projectRoot } from '../../support/folders.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

blockOnFirstFlip();

describe('pull_request', () => {
  test('a regression is red on every surface, and says why', async () => {
    const repo = pullRequestRepo(project(), { 'agent.mjs': BAD });
    const { code, outputs, review, errors, warnings, summary } = await runAction(repo);

    expect(code).toBe(1);
    expect(outputs).toEqual({
      status: 'blocked',
      'skip-reason': '',
      regressions: '1',
      improvements: '0',
      'pass-rate': '0.6667',
      'review-id': review.review_id,
      'review-json': expect.any(String),
      junit: expect.stringMatching(/\.xml$/),
      report: expect.stringMatching(/\.html$/),
    });
    expect(Object.keys(outputs).sort()).toEqual(Object.keys(manifest.outputs).sort());
    expect(review).toMatchObject({
      base_sha: repo.sha('main'),
      head_sha: repo.sha('feature'),
      pr_number: 2,
    });

    const lines = repo.git('show', 'feature:dystopic.yaml').split('\n');
    const lineOf = (text) => String(lines.findIndex((line) => line.includes(text)) + 1);
    expect(errors).toMatchObject([
      { message: '1 case(s) regressed: two', file: 'dystopic.yaml', line: lineOf('gate:') },
    ]);
    expect(warnings).toMatchObject([
      { title: '[warning] two', file: 'dystopic.yaml', line: lineOf('name: two') },
    ]);

    expect(github.checks).toMatchObject([
      { name: 'Dystopic', conclusion: 'failure', head_sha: repo.sha('feature') },
    ]);
    expect(github.comments).toHaveLength(1);
    for (const page of [github.comments[0].body, summary, github.checks[0].output.summary]) {
      expect(page).toContain('Blocked: 1 of 3 scenarios regressed');
      expect(page).toContain('no reply contains "echo two"');
      expect(page).toMatch(/dystopic ci review --base \w+ --head \w+\n```\n$/);
    }

    const schema = JSON.parse(readFileSync(join(projectRoot, 'dist/review.schema.json'), 'utf8'));
    expect(new Validator(schema, { defaultDraft: '2020-12' }).validate(review).errors).toEqual([]);
  });

  test('the fix turns the same comment green', async () => {
    const repo = pullRequestRepo(project(), { 'agent.mjs': BAD });
    await runAction(repo);
    repo.commitOn('feature', { 'agent.mjs': `${GOOD}\n// mended` });
    const { code, outputs, errors, warnings } = await runAction(repo, {
      env: { GITHUB_RUN_ID: '101' },
    });

    expect([code, outputs.status, errors, warnings]).toEqual([0, 'pass', [], []]);
    expect(github.comments).toMatchObject([
      { body: expect.stringContaining('Passed: no regression in 3 scenarios') },
    ]);
    expect(github.checks.map(({ conclusion }) => conclusion)).toEqual(['failure', 'success']);
  });

  test('findings at or above the gate’s severity are errors', async () => {
    const repo = pullRequestRepo(project({ gate: { block_on_reviewer_severity: 'warning' } }), {
      'agent.mjs': BAD,
    });
    const { errors, warnings } = await runAction(repo);
    expect(errors.map(({ title }) => title)).toEqual(['Dystopic: blocked', '[warning] two']);
    expect(errors[0].message).toBe("1 reviewer finding(s) at or above 'warning'");
    expect(warnings).toEqual([]);
  });

  test('with no gate, a regression is reported and green', async () => {
    const { code, outputs } = await runAction(
      pullRequestRepo(project({ gate: null }), { 'agent.mjs': BAD }),
    );
    expect([code, outputs.status, outputs.regressions]).toEqual([0, 'neutral', '1']);
    expect(github.checks[0].conclusion).toBe('neutral');
  });

  test('head is reviewed, not the test merge, against the merge-base and not the tip', async () => {
    const repo = pullRequestRepo(project(), { 'agent.mjs': BAD });
    const mergeBase = repo.sha('main');
    repo.commitOn('main', { 'agent.mjs': `${BAD}\n// main breaks it too` });
    const { review } = await runAction(repo);
    expect(review).toMatchObject({
      status: 'blocked',
      base_sha: mergeBase,
      harness_sha: repo.sha('main'),
    });
  });

  test('a retargeted pull request is judged against its new base, and an edit never skips', async () => {
    const repo = new Repo(project());
    repo.commitOn('next', { 'agent.mjs': BAD });
    repo.commitOn('feature', { 'notes.txt': 'hello' }, 'next');
    expect(
      (await runAction(repo, { event: pullRequest(repo, { base: 'next' }) })).outputs.status,
    ).toBe('pass');

    for (const changes of [{ base: { ref: { from: 'next' } } }, { title: { from: 'WIP' } }]) {
      const event = pullRequest(repo);
      Object.assign(event.payload, { action: 'edited', changes });
      expect((await runAction(repo, { event })).outputs.status).toBe('blocked');
    }
  });

  test('steps for two configs keep their own comments, checks and files', async () => {
    const within = (folder) => ({
      [`${folder}/dystopic.yaml`]: config(),
      [`${folder}/agent.mjs`]: GOOD,
    });
    const repo = pullRequestRepo(
      { ...within('agents/café one'), ...within('b') },
      { 'agents/café one/agent.mjs': BAD },
    );
    const first = await runAction(repo, { inputs: { config: 'agents/café one/dystopic.yaml' } });
    const second = await runAction(repo, { inputs: { config: './b/dystopic.yaml' } });

    expect([first.code, second.code]).toEqual([1, 0]);
    expect(first.warnings[0].file).toBe('agents/café one/dystopic.yaml');
    expect(first.outputs['review-id']).not.toBe(second.outputs['review-id']);
    expect(github.comments).toHaveLength(2);
    expect(github.comments[0].body).toContain("--config 'agents/café one/dystopic.yaml'");
    expect(github.checks.map(({ name }) => name)).toEqual([
      'Dystopic (agents/café one/dystopic.yaml)',
      'Dystopic (b/dystopic.yaml)',
    ]);
  });
});

describe('merge_group', () => {
  test('the first entry is compared with base_sha', async () => {
    const repo = pullRequestRepo(project(), { 'agent.mjs': BAD });
    const event = mergeGroup(repo);
    github.pulls[7] = { headSha: repo.sha('feature') };
    const { code, review } = await runAction(repo, { event });
    expect(code).toBe(1);
    expect(review).toMatchObject({ base_sha: repo.sha('main'), head_sha: event.sha, pr_number: 7 });
    expect(github.comments[0].body).toContain('merge queue');

    await runAction(repo, { env: { GITHUB_RUN_ID: '50', GITHUB_RUN_ATTEMPT: '2' } });
    expect(github.comments).toMatchObject([{ body: expect.not.stringContaining('merge queue') }]);
  });

  test('an earlier entry’s regression does not become the baseline', async () => {
    const repo = pullRequestRepo(project(), { 'agent.mjs': BAD });
    repo.commitOn('harmless', { 'notes.txt': 'hello' });
    const event = mergeGroup(repo, { head: 'harmless', parent: mergeGroup(repo).sha });
    const { review } = await runAction(repo, { event });
    expect(review).toMatchObject({ status: 'blocked', base_sha: repo.sha('main') });
  });

  test('if an earlier entry changed the harness, that entry is the base', async () => {
    const repo = pullRequestRepo(project(), {
      'dystopic.yaml': config({ scenarios: [echoScenario('two'), echoScenario('four')] }),
    });
    repo.commitOn('harmful', { 'agent.mjs': BAD });
    const parent = mergeGroup(repo).sha;
    const { review, cases } = await runAction(repo, {
      event: mergeGroup(repo, { head: 'harmful', parent }),
    });
    expect(review).toMatchObject({
      status: 'blocked',
      base_sha: parent,
      harness_sha: parent,
      notes: [],
    });
    expect(Object.keys(cases)).toEqual(['two', 'four']);
  });

  test('only the last segment of the queue ref names the pull request', async () => {
    const repo = pullRequestRepo(project());
    repo.git('branch', 'release/pr-1-abc/next', 'main');
    const { review } = await runAction(repo, {
      event: mergeGroup(repo, { base: 'release/pr-1-abc/next', entry: 'pr-42' }),
    });
    expect(review.pr_number).toBe(42);
    expect(github.requests).toContainEqual({
      operation: 'createComment',
      path: expect.stringContaining('/issues/42/'),
    });
  });

  test('a queue ref with no number is still gated, without a comment', async () => {
    const repo = pullRequestRepo(project(), { 'agent.mjs': BAD });
    const { code, review } = await runAction(repo, { event: mergeGroup(repo, { entry: 'batch' }) });
    expect([code, review.pr_number, github.comments]).toEqual([1, null, []]);
  });
});

describe('head-only events', () => {
  const gate = { block_on_regression: true, block_on_min_pass_rate: 0.9 };

  test('a push is held to the floor, and the failing scenario is annotated', async () => {
    const repo = new Repo(project({ gate }, { 'agent.mjs': BAD }));
    const { code, review, errors, warnings, summary } = await runAction(repo, {
      event: push(repo),
    });
    expect(code).toBe(1);
    expect(review).toMatchObject({ head_only: true, base_sha: null, branch: 'main' });
    expect(errors).toMatchObject([{ message: 'head pass rate 66.7% below floor 90%' }]);
    expect(warnings).toMatchObject([{ title: 'two fails on head', file: 'dystopic.yaml' }]);
    expect(summary).toContain('dystopic ci review --head-only');
    expect(github.comments).toEqual([]);
  });

  test.each([
    ['workflow_dispatch', example('workflow_dispatch')],
    ['schedule', { schedule: '0 3 * * *' }],
  ])('%s reviews the checked-out commit', async (name, payload) => {
    const repo = new Repo(project({ gate }));
    const { code, review } = await runAction(repo, { event: { ...push(repo), name, payload } });
    expect([code, review.status, review.head_sha]).toEqual([0, 'pass', repo.sha('main')]);
  });

  test('with no floor, a push is neutral', async () => {
    const repo = new Repo(project({}, { 'agent.mjs': BAD }));
    expect((await runAction(repo, { event: push(repo) })).outputs.status).toBe('neutral');
  });
});

describe('bad input is one clear, red message', () => {
  const expectRefusal = ({ code, outputs, errors, log, summary }, message) => {
    expect([code, outputs.status]).toEqual([1, 'error']);
    expect(errors).toMatchObject([{ message: expect.stringMatching(message) }]);
    expect(summary).toContain('nothing was checked');
    expect(log).not.toMatch(/^\s+at /m);
  };

  test.each([
    [
      'pull_request_target',
      (event) => ({ ...event, name: 'pull_request_target' }),
      /^event_refused: .*secrets.*Use pull_request/,
    ],
    [
      'another event',
      (event) => ({ ...event, name: 'issue_comment' }),
      /^event_refused: .*"issue_comment"/,
    ],
    [
      'a payload that is not JSON',
      (event) => ({ ...event, payload: '{"pull_req' }),
      /^event_invalid: .*GITHUB_EVENT_PATH/,
    ],
    [
      'a payload of another event',
      (event) => ({ ...event, payload: example('push') }),
      /^event_invalid: .*pull_request/,
    ],
  ])('%s', async (_, change, message) => {
    const repo = pullRequestRepo(project());
    expectRefusal(await runAction(repo, { event: change(pullRequest(repo)) }), message);
  });

  test.each([
    ['--upload-pack=x', /^event_invalid: .*pull_request\.head\.sha/],
    ['f'.repeat(40), /^ref_not_found: Could not fetch fffffff/],
  ])('the head sha %s', async (sha, message) => {
    const repo = pullRequestRepo(project());
    expectRefusal(
      await runAction(repo, {
        event: pullRequest(repo, { edit: (pull) => (pull.head.sha = sha) }),
      }),
      message,
    );
  });

  test.each([
    [{ repeats: 'many' }, /^usage: The input "repeats" must be a whole number .*"many"/],
    [{ 'timeout-minutes': '0' }, /^usage: The input "timeout-minutes" must be/],
    [{ forks: 'yes' }, /^usage: The input "forks" must be skip or run/],
    [{ 'platform-suite': 'true' }, /^usage: The input "api-key" is empty/],
    [{ 'api-key': 'pk_live_0' }, /^usage: There is no default server/],
    [{ 'api-key': 'pk_live_0', 'base-url': 'gate.example' }, /^usage: The base URL must/],
    [{ 'api-key': 'pk_live_0', 'base-url': 'x', 'max-trials': 5 }, /^usage: .*"max-trials"/],
    [{ suite: 'defualt' }, /^suite_not_found: .*Did you mean "default"/],
    [
      { config: 'gone/dystopic.yml' },
      /^config_not_found: There is no gone\/dystopic.yml .*Did you mean dystopic.yaml/,
    ],
  ])('the inputs %j', async (inputs, message) => {
    expectRefusal(await runAction(pullRequestRepo(project()), { inputs }), message);
  });

  test('a broken config is annotated on its line, and replaces a green comment', async () => {
    const repo = pullRequestRepo(project());
    await runAction(repo);
    repo.commitOn('feature', {
      'dystopic.yaml': 'agent:\n  entrypoint_file: agent.mjs\nscenarois: []\n',
    });
    const result = await runAction(repo);
    expectRefusal(
      result,
      /^config_invalid: dystopic.yaml:3: Unknown key "scenarois". Did you mean "scenarios"\?$/,
    );
    expect(result.errors[0]).toMatchObject({ file: 'dystopic.yaml', line: '3' });
    expect(github.comments).toMatchObject([
      { body: expect.stringContaining('nothing was checked') },
    ]);
  });

  test('a bad input replaces a green comment too', async () => {
    const repo = pullRequestRepo(project());
    await runAction(repo);
    await runAction(repo, { inputs: { repeats: 'x' } });
    expect(github.comments).toMatchObject([
      { body: expect.stringContaining('nothing was checked') },
    ]);
  });

  test('a suite with no scenario is not a pass', async () => {
    expectRefusal(await runAction(pullRequestRepo(project({ scenarios: [] }))), /^suite_empty: /);
  });

  test('an agent that fails everything on both sides is an error', async () => {
    const repo = pullRequestRepo(
      project(
        {},
        {
          'agent.mjs': agent(
            "throw Object.assign(new Error('Incorrect API key'), { status: 401 });",
          ),
        },
      ),
    );
    const { code, review, errors } = await runAction(repo);
    expect([code, review.status, review.usage.trials_run]).toEqual([1, 'error', 18]);
    expect(errors[0].message).toMatch(/No scenario passes on either side.*Incorrect API key/);
  });
});
