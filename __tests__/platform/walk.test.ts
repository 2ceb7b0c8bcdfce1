import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { reviewSchema } from '../../src/schema/review-schema.js';
import { github, runAction } from '../support/action.js';
import { mergeGroup, pullRequest, push } from '../support/github/events.js';
import { agent, BAD, GOOD } from '../support/fixtures.js';
import { newFolder } from '../support/folders.js';
import { Latch } from '../support/latch.js';
import { databasesFor, Platform, REPO } from '../support/platform/platform.js';
import { runCli } from '../support/processes.js';
import { pullRequestRepo } from '../support/repo.js';

const SHEET =
  'name,user,must_say\r\none,one,echo one\r\ntwo,two,echo two\r\nthree,three,echo three\r\n';

/** The step of the hosted product's workflow, but for its `uses`. */
const { with: HOSTED_INPUTS } = parse(`
with:
  api-key: \${{ secrets.DYSTOPIC_API_KEY }}
  platform-suite: true`);

describe.each(databasesFor('walk'))('on %s', (database) => {
  let platform, repo, agentId, ciKey;
  const home = { HOME: newFolder() };
  const cli = (...args) => runCli(repo.path, args.map(String), home);
  const done = async (...args) => {
    const { code, stdout, stderr } = await cli(...args);
    expect([code, stderr]).toEqual([0, expect.any(String)]);
    return stdout.trim();
  };
  const review = async (...args) => {
    const result = await cli('ci', 'review', '--platform-suite', '--json', '--repo', REPO, ...args);
    return { ...result, review: reviewSchema.parse(JSON.parse(result.stdout)) };
  };
  const workspaces = {};
  const action = ({ event, inputs = {} }) =>
    runAction(repo, {
      event,
      workspace: (workspaces[event.sha] ??= repo.checkOut(event.sha, { depth: 0 })),
      inputs: { ...HOSTED_INPUTS, 'api-key': ciKey, ...inputs },
      env: { DYSTOPIC_BASE_URL: platform.url },
    });

  beforeAll(async () => {
    platform = await Platform.start(database);
    repo = pullRequestRepo(
      { 'agent.mjs': GOOD, '.gitignore': 'dystopic.yaml\n*.csv\n' },
      { 'agent.mjs': BAD },
    );
    repo.write({ '.gitignore': '' });
  });

  test('from an empty server to a gate', async () => {
    expect((await cli('whoami')).stderr).toMatch(/^usage: Missing DYSTOPIC_API_KEY/);
    await done('auth', 'login', '--base-url', platform.url, '--api-key', platform.key);
    expect(await done('auth', 'status')).toBe(`✓ Authenticated to ${platform.url}`);
    expect(statSync(await done('config', 'path')).mode & 0o777).toBe(0o600);

    await done('odyssey', 'init', '--name', 'support', '--entrypoint-file', 'agent.mjs');
    agentId = await done('odyssey', 'push', '--publish');
    expect((await cli('repo', 'status', REPO)).code).toBe(1);
    await done('repo', 'connect', REPO, '--clone-url', repo.path, '--agent-id', agentId);
    await done('repo', 'status', REPO);

    repo.write({ 'scenarios.csv': SHEET });
    const ids = (await done('scenarios', 'import', agentId, 'scenarios.csv')).split(' ');
    const suite = await done('suites', 'create', agentId, '--name', 'pr');
    await done('suites', 'bind', agentId, suite, ...ids.toReversed());
    await done('agents', 'gate', 'set', agentId, '--block-on-regression', '--min-pass-rate', '0.6');
    await done('agents', 'ci-suite', 'set', agentId, suite);
    ciKey = await done('keys', 'create', '--name', 'github', '--role', 'ci');
    expect(await done('suites', 'scenarios', agentId, suite)).toMatch(/three[^]*two[^]*one/);
    repo.write({ 'dystopic.yaml': null, 'scenarios.csv': null });
    repo.git('checkout', '.');
  });

  test('a review is blocked, attaches on a repeat, runs anew when fresh, and runs head alone', async () => {
    const pr = ['--base', repo.sha('main'), '--head', 'HEAD', '--pr-number', '7'];
    const first = await review(...pr);
    expect([first.code, first.review.blocking_reasons]).toEqual([1, ['1 case(s) regressed: two']]);
    expect(first.review).toMatchObject({
      suite: 'pr',
      pr_number: 7,
      cases: [{ case_id: 'three' }, {}, {}],
    });
    expect(first.stderr.match(/created: true/g)).toHaveLength(3);
    expect(first.stderr).toContain(`trace: ${platform.url}/ci/traces/`);

    const again = await review(...pr);
    expect([again.code, again.review]).toEqual([1, first.review]);
    expect(again.stderr.match(/created: false/g)).toHaveLength(3);

    const fresh = await review(...pr, '--fresh');
    expect(fresh.stderr.match(/created: true/g)).toHaveLength(3);
    expect(fresh.review).toMatchObject({ status: 'blocked', usage: { trials_reused: 0 } });

    const alone = await review('--head-only', '--branch', 'feature');
    expect([alone.code, alone.review.status, alone.review.head_only]).toEqual([0, 'pass', true]);
    expect(alone.review.usage).toMatchObject({ trials_reused: 3 });

    const { review_id: id, findings, report_url: link } = first.review;
    const get = (url) => fetch(url, { headers: { authorization: `Bearer ${ciKey}` } });
    expect(await (await get(`${platform.url}/api/ci/reviews/${id}`)).json()).toMatchObject({
      status: 'blocked',
      findings,
      diff: { intersecting: 3, regressions: 1 },
    });
    for (const url of [link, findings[0].deep_link]) {
      expect(await (await get(url)).text()).toContain('<title>Blocked: 1 of 3 scenarios regressed');
      expect((await fetch(url, { redirect: 'manual' })).status).toBe(401);
    }

    const out = newFolder();
    await done(
      'odyssey',
      'runs',
      'export',
      id,
      '--json',
      join(out, 'r.json'),
      '--junit',
      join(out, 'r.xml'),
    );
    expect(JSON.parse(readFileSync(join(out, 'r.json'), 'utf8'))).toEqual(first.review);
    expect(readFileSync(join(out, 'r.xml'), 'utf8')).toMatch(
      /<testcase name="two"[^>]*>\s*<failure/,
    );
    const baseRun = /base: run (\d+)/.exec(first.stderr)[1];
    expect(await done('odyssey', 'runs', 'list')).toMatch(
      new RegExp(`^${baseRun} +blocked +3/3 +${id} \\(base\\)`, 'm'),
    );
    expect(await done('odyssey', 'runs', 'show', baseRun)).toContain(`report: ${link}\n`);
  });

  test('the hosted workflow gates a pull request, and an admin’s dismissal holds in the merge queue', async () => {
    const event = pullRequest(repo);
    repo.git('checkout', 'main');
    const blocked = await action({ event });
    expect([blocked.code, blocked.outputs.status]).toEqual([1, 'blocked']);
    expect(blocked.errors.map(({ file }) => file)).toEqual([undefined]);
    const id = blocked.outputs['review-id'];
    expect(github.ownComments[0].body).toContain(`(${platform.url}/ci/reviews/${id})`);
    expect(github.ownComments[0].body).toContain(`dystopic ci dismiss ${id} --reason`);

    await done('ci', 'dismiss', id, '--reason', 'A hotfix');
    const queued = mergeGroup(repo, { entry: 'pr-2' });
    repo.git('checkout', 'main');
    for (const each of [event, queued]) {
      const { code, review } = await action({ event: each });
      expect([code, review.status, review.override.reason]).toEqual([
        0,
        'neutral',
        expect.stringMatching(/^A hotfix/),
      ]);
    }

    repo.commitOn('feature', { 'notes.txt': 'Another commit.' });
    const later = pullRequest(repo);
    repo.git('checkout', 'main');
    expect((await action({ event: later })).code).toBe(1);
    expect((await action({ event: push(repo) })).review).toMatchObject({
      status: 'pass',
      head_only: true,
    });
  });

  test('a 429 and a poll time-out skip green, and the review then finishes by itself', async () => {
    const latch = await new Latch().start();
    const slow = (wrong) => ({
      'agent.mjs': agent(
        `await fetch('${latch.url}'); return said === '${wrong}' ? 'no' : 'echo ' + said;`,
      ),
    });
    repo.commitOn('main', slow(''));
    repo.commitOn('slow', slow('two'));
    repo.commitOn('next', { 'agent.mjs': `${GOOD}\n` });
    const [event, next, queued] = [
      pullRequest(repo, { head: 'slow' }),
      pullRequest(repo, { head: 'next' }),
      mergeGroup(repo, { head: 'next' }),
    ];
    repo.git('checkout', 'main');
    await done('quota', '--active-reviews', '1');

    const late = await action({ event, inputs: { 'timeout-minutes': 0.01 } });
    expect([late.code, late.outputs.status, late.outputs['skip-reason']]).toEqual([
      0,
      'neutral',
      'timeout',
    ]);
    const id = late.outputs['review-id'];
    expect(late.notices[0].message).toContain(`review ${id} was under way`);

    const { total } = await platform.ok('GET', '/api/ci/runs');
    const inputs = { 'timeout-minutes': 0.1 };
    const busy = await action({ event: next, inputs });
    expect([busy.code, busy.outputs['skip-reason'], busy.review.quota_deferred]).toEqual([
      0,
      'quota',
      true,
    ]);
    expect(github.checks.at(-1).conclusion).toBe('neutral');
    expect((await action({ event: queued, inputs })).code).toBe(1);
    expect(await review('--head', 'next', '--timeout-minutes', '0.1')).toMatchObject({
      code: 0,
      review: { quota_deferred: true },
    });
    expect(
      await review(
        '--head',
        'slow',
        '--branch',
        'slow',
        '--pr-number',
        '2',
        '--timeout-minutes',
        '0.001',
      ),
    ).toMatchObject({
      code: 0,
      review: { incomplete: 'timeout', review_id: id },
    });
    expect(await platform.ok('GET', '/api/ci/runs')).toMatchObject({ total });

    latch.open();
    expect((await platform.finished(id)).blocking_reasons).toEqual(['1 case(s) regressed: two']);
    expect((await action({ event })).outputs).toMatchObject({ status: 'blocked', 'review-id': id });
    latch.stop();
    expect(platform.log).not.toMatch(/failed|will be retried/);
  });
});
