import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@cfworker/json-schema';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { github, manifest, runAction } from '../../support/action.js';
import { example, mergeGroup, pullRequest, push } from '../../support/github/events.js';
import {
  BAD,
  blockOnFirstFlip,
  config,
  echoScenario,
  GOOD,
  project,
} from '../../support/fixtures.js';
import { onOwnGitHub, republish } from '../../support/github/opened.js';
import { projectRoot } from '../../support/folders.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

blockOnFirstFlip();

describe('pull_request', () => {
  let repo, mergeBase, blocked;
  beforeAll(async () => {
    repo = pullRequestRepo(project(), { 'agent.mjs': BAD });
    mergeBase = repo.sha('main');
    repo.commitOn('main', { 'agent.mjs': `${BAD}\n// main breaks it too` });
    blocked = await onOwnGitHub((api) => runAction(repo, { api }));
  });

  test('a regression is red on every surface, and says why', () => {
    const { code, outputs, review, errors, warnings, summary, comments, checks } = blocked;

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
      base_sha: mergeBase,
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

    expect(checks).toMatchObject([
      { name: 'Dystopic', conclusion: 'failure', head_sha: repo.sha('feature') },
    ]);
    expect(comments).toHaveLength(1);
    for (const page of [comments[0].body, summary, checks[0].output.summary]) {
      expect(page).toContain('Blocked: 1 of 3 scenarios regressed');
      expect(page).toContain('no reply contains "echo two"');
      expect(page).toMatch(/dystopic ci review --base \w+ --head \w+\n```\n$/);
    }

    const schema = JSON.parse(readFileSync(join(projectRoot, 'dist/review.schema.json'), 'utf8'));
    expect(new Validator(schema, { defaultDraft: '2020-12' }).validate(review).errors).toEqual([]);
  });

  test('the fix turns the same comment green', async () => {
    republish(blocked);
    repo.commitOn('mended', { 'agent.mjs': `${GOOD}\n// mended` }, 'feature');
    const { code, outputs, errors, warnings } = await runAction(repo, {
      event: pullRequest(repo, { head: 'mended' }),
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

  test('head is reviewed, not the test merge, against the merge-base and not the tip', () => {
    expect(blocked.review).toMatchObject({
      status: 'blocked',
      base_sha: mergeBase,
      harness_sha: repo.sha('main'),
    });
  });

  test('a retargeted pull request is judged against its new base, and an edit never skips', async () => {
    const repo = new Repo(project());
    repo.commitOn('next', { 'agent.mjs': BAD });
    repo.commitOn('feature', { 'notes.txt': 'hello' }, 'next');
    const workspace = repo.checkOut(repo.sha('feature'), { depth: 0 });
    const statusOn = async (event) => (await runAction(repo, { event, workspace })).outputs.status;
    expect(await statusOn(pullRequest(repo, { base: 'next' }))).toBe('pass');

    for (const changes of [{ base: { ref: { from: 'next' } } }, { title: { from: 'WIP' } }]) {
      const event = pullRequest(repo);
      Object.assign(event.payload, { action: 'edited', changes });
      expect(await statusOn(event)).toBe('blocked');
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
    const { code, review, workspace } = await runAction(repo, { event });
    expect(code).toBe(1);
    expect(review).toMatchObject({ base_sha: repo.sha('main'), head_sha: event.sha, pr_number: 7 });
    expect(github.comments[0].body).toContain('merge queue');

    await runAction(repo, { workspace, env: { GITHUB_RUN_ID: '50', GITHUB_RUN_ATTEMPT: '2' } });
    expect(github.comments).toMatchObject([{ body: expect.not.stringContaining('merge queue') }]);
  });

  describe('behind a regression, in the queue of a branch that is named like an entry', () => {
    let repo, result, requests;
    beforeAll(async () => {
      const base = 'release/pr-1-abc/next';
      repo = pullRequestRepo(project(), { 'agent.mjs': BAD });
      repo.git('branch', base, 'main');
      repo.commitOn('harmless', { 'notes.txt': 'hello' });
      const parent = mergeGroup(repo, { base }).sha;
      const event = mergeGroup(repo, { head: 'harmless', base, parent, entry: 'pr-42' });
      result = await onOwnGitHub((api) => {
        ({ requests } = api);
        return runAction(repo, { api, event });
      });
    });

    test('an earlier entry’s regression does not become the baseline', () => {
      expect(result.review).toMatchObject({ status: 'blocked', base_sha: repo.sha('main') });
    });

    test('only the last segment of the queue ref names the pull request', () => {
      expect(result.review.pr_number).toBe(42);
      expect(requests).toContainEqual({
        operation: 'createComment',
        path: expect.stringContaining('/issues/42/'),
      });
    });
  });

  describe('behind a change to the harness, on a queue ref with no number', () => {
    let parent, result;
    beforeAll(async () => {
      const repo = pullRequestRepo(project(), {
        'dystopic.yaml': config({ scenarios: [echoScenario('two'), echoScenario('four')] }),
      });
      repo.commitOn('harmful', { 'agent.mjs': BAD });
      parent = mergeGroup(repo).sha;
      const event = mergeGroup(repo, { head: 'harmful', parent, entry: 'batch' });
      result = await onOwnGitHub((api) => runAction(repo, { api, event }));
    });

    test('the entry that changed the harness is the base', () => {
      expect(result.review).toMatchObject({
        status: 'blocked',
        base_sha: parent,
        harness_sha: parent,
        notes: [],
      });
      expect(Object.keys(result.cases)).toEqual(['two', 'four']);
    });

    test('the entry is still gated, without a comment', () => {
      expect([result.code, result.review.pr_number, result.comments]).toEqual([1, null, []]);
    });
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
