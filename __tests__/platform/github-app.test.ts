import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { digestOf } from '../../src/schema/json/digest.js';
import { runAction } from '../support/action.js';
import { pullRequest } from '../support/github/events.js';
import { agent, blockOnFirstFlip, config, GOOD } from '../support/fixtures.js';
import { APP_BOT, FakeGitHubApp, REPO_ID } from '../support/github/app.js';
import { Latch } from '../support/latch.js';
import { Platform, REPO } from '../support/platform/platform.js';
import { until } from '../support/processes.js';
import { pullRequestRepo } from '../support/repo.js';

blockOnFirstFlip();

let platform, github, repo, latch, admin, ciKey, held;
beforeAll(async () => {
  latch = await new Latch().start();
  const harmful = agent(
    `await fetch('${latch.url}'); return said === 'two' ? 'no' : 'echo ' + said;`,
  );
  repo = pullRequestRepo({ 'agent.mjs': GOOD }, { 'agent.mjs': harmful });
  repo.git('checkout', 'main');
  github = await new FakeGitHubApp(repo).start();
  platform = await Platform.start(undefined, (each) =>
    each.serverArgs.push('--github-url', github.url),
  );
  [admin, ciKey, held] = await Promise.all([
    platform.member('admin'),
    platform.keyFor('ci'),
    platform.adopt(repo, config()),
  ]);
  await platform.ok('DELETE', `/api/repos/${(await platform.ok('GET', '/api/repos')).items[0].id}`);
});
afterEach(() => expect(github.violations).toEqual([]));
afterAll(() => [github, latch].forEach((server) => server.stop()));

const decoded = (html) => html.replaceAll('&quot;', '"').replaceAll('&amp;', '&');
const connect = () => platform.cli(repo.path, ['repo', 'connect', REPO, '--agent-id', held.id]);
const lastCheck = () => github.checks.at(-1) ?? {};

/** Goes to GitHub, and comes back by its redirect. */
async function viaGitHub(url, init = {}, cookie = admin.cookie) {
  const back = new URL((await fetch(url, { ...init, redirect: 'manual' })).headers.get('location'));
  return platform.browse(cookie, back.pathname + back.search);
}

async function follow(words, cookie = admin.cookie) {
  const { text } = await platform.browse(admin.cookie, '/github');
  return viaGitHub(decoded(new RegExp(`href="([^"]+)">${words}<`).exec(text)[1]), {}, cookie);
}

function commitOnFeature(files) {
  const sha = repo.commitOn('feature', files);
  github.pulls[2] = { headSha: sha };
  const event = pullRequest(repo);
  const workspace = repo.checkOut(event.sha);
  repo.git('checkout', 'main');
  return {
    sha,
    action: (inputs) =>
      runAction(repo, {
        event,
        workspace,
        api: github,
        inputs: { 'api-key': ciKey, 'base-url': platform.url, ...inputs },
      }),
  };
}

test('the App is made from a manifest, and only a repository’s admin can claim it', async () => {
  const { text } = await platform.browse(admin.cookie, '/github/new?owner=Codertocat');
  const [, action, manifest] = /action="(http[^"]+)".*name="manifest" value="([^"]+)"/
    .exec(text)
    .map(decoded);
  expect(
    (await platform.browse(admin.cookie, '/github/created?code=manifest&state=guessed')).status,
  ).toBe(403);
  expect(
    (await viaGitHub(action, { method: 'POST', body: new URLSearchParams({ manifest }) })).status,
  ).toBe(303);
  expect(await connect()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${github.url}/apps/gate/installations/new`),
  });

  github.visitor = 'writer';
  await follow('Install');
  expect((await connect()).code).toBe(1);
  github.visitor = 'admin';
  expect(
    (await follow('Link my user', (await platform.member('admin', 'other@example.com')).cookie))
      .status,
  ).toBe(403);
  await follow('Link my user');
  expect((await connect()).code).toBe(0);

  const stranger = await platform.operate('create', 'stranger');
  expect((await platform.request('POST', '/api/repos', { repo: REPO }, stranger)).status).toBe(422);
  expect(
    (await platform.request('POST', '/api/github/app', { code: 'manifest' }, stranger)).status,
  ).toBe(403);
  expect(JSON.stringify(await platform.ok('GET', '/api/audit?page_size=500'))).not.toMatch(
    /PRIVATE KEY|secret of the/,
  );
});

test('its check goes from queued to a conclusion, with one comment between it and the Action', async () => {
  const { sha, action } = commitOnFeature({});
  await platform.ok('PATCH', '/api/quota', { active_reviews: 0 });
  expect((await action({ 'timeout-minutes': 0.1 })).outputs['skip-reason']).toBe('quota');
  await platform.ok('PATCH', '/api/quota', { active_reviews: null });
  expect([github.comments.length, github.checks]).toEqual([1, []]);

  const running = action();
  await until(() => lastCheck().status === 'in_progress');
  await until(() => github.comments[0].body.includes('Under way'));
  latch.open();
  const { code, outputs } = await running;
  await until(() => github.comments[0].body.includes('Blocked'));
  const own = github.checks.filter(({ by }) => by === APP_BOT.login);
  expect([code, github.comments.length, github.checks.length]).toEqual([1, 1, 1]);
  expect(own).toMatchObject([
    {
      name: 'Dystopic',
      head_sha: sha,
      states: ['queued', 'in_progress', 'completed'],
      conclusion: 'failure',
      details_url: `${platform.url}/ci/reviews/${outputs['review-id']}`,
    },
  ]);
  const clones = [...github.tokens.values()].filter(({ permissions }) => permissions.contents);
  expect(new Set(clones.map((grant) => JSON.stringify(grant)))).toEqual(
    new Set([JSON.stringify({ permissions: { contents: 'read' }, repositories: [REPO_ID] })]),
  );
});

test('an easier review of the same commit gets a check of another name', async () => {
  const blocked = lastCheck();
  await platform.review(repo, REPO, { base: null });
  await until(() => lastCheck() !== blocked && lastCheck().status === 'completed');
  expect([lastCheck().name, blocked.conclusion]).toEqual(['Dystopic (head only)', 'failure']);
});

test('a listed base branch has its own name too, and a restored gate gets a newer check', async () => {
  const settled = async (options) => {
    const { review_id: id } = await platform.review(repo, REPO, options);
    await until(() => lastCheck().external_id === id && lastCheck().status === 'completed');
    return [lastCheck().name, lastCheck().conclusion];
  };
  repo.git('branch', 'release/1', 'feature~1');
  await platform.ok('POST', '/api/repos', { repo: REPO, base_branches: ['release/*'] });
  expect(await settled({ base: 'release/1' })).toEqual(['Dystopic (release/*)', 'success']);
  await platform.ok('POST', '/api/repos', { repo: REPO, base_branches: [] });

  for (const [gate, conclusion] of [
    [config().gate, 'failure'],
    [{}, 'neutral'],
    [config().gate, 'failure'],
  ]) {
    await platform.ok('PUT', `${held.path}/gate`, gate);
    expect(await settled()).toEqual(['Dystopic', conclusion]);
  }
});

test('only GitHub’s own branches say that a commit is in a merge queue', async () => {
  const comment = github.comments[0].body;
  const sha = repo.commitOn('harmless', { 'agent.mjs': `${GOOD}\n\n` });
  repo.git('checkout', 'main');
  const key = digestOf(['dystopic.yaml', 'default']);
  const submit = async (labels) => {
    const runs = await platform.runs(repo, REPO, { head: 'harmless' });
    const { review_id: id } = await platform.ok('POST', '/api/ci/reviews', {
      ...runs,
      pr_number: 2,
      comment_key: key,
      ...labels,
    });
    await until(() => lastCheck().external_id === id && lastCheck().status === 'completed');
  };
  await submit({ branch: 'gh-readonly-queue/main/pr-2-0' });
  await submit({ branch: 'other' });
  expect(github.comments[0].body).toBe(comment);
  repo.git('branch', 'gh-readonly-queue/main/pr-2-0', sha);
  await submit({});
  await until(() => github.comments[0].body.includes('merge queue'));
});

test('its button runs a review again, once; a replayed or forged webhook changes nothing', async () => {
  const check = github.checks.findLast(({ conclusion }) => conclusion === 'failure');
  const changes = async () => (await platform.ok('GET', '/api/audit')).total;
  const press = github.rerunOf(check);
  const before = await changes();
  const forged = [
    github.rerunOf(check, 'a guess'),
    { ...press, headers: {} },
    { ...press, body: `${press.body} ` },
  ];
  expect(await Promise.all(forged.map((each) => github.deliver(each)))).toEqual([401, 401, 401]);

  const count = github.checks.length;
  await github.deliver(press);
  await until(() => github.checks.length > count && lastCheck().status === 'completed');
  expect((await platform.ok('GET', '/api/audit')).items[0]).toMatchObject({
    actor: expect.stringMatching(/ on GitHub$/),
  });

  // A later press is dealt with after the replay would have been.
  await github.deliver(press);
  await github.deliver(
    github.rerunOf(github.checks.find(({ name }) => name.includes('head only'))),
  );
  await until(() => lastCheck().name.includes('head only') && lastCheck().status === 'completed');
  expect([await changes(), github.checks.length]).toEqual([before + 2, count + 2]);
});

test('a dismissal turns the check neutral, with who and why', async () => {
  const check = github.checks.findLast(({ conclusion }) => conclusion === 'failure');
  await platform.cli(repo.path, [
    'ci',
    'dismiss',
    check.external_id,
    '--reason',
    'Agreed with support',
  ]);
  await until(
    () => check.conclusion === 'neutral' && github.comments[0].body.includes('Overridden'),
  );
  expect(check.output.summary).toMatch(
    /admin.*key 1.* overrode the verdict on this commit: Agreed with support/,
  );
});

test('an outage, and a restart during it, delay a check and neither lose nor double it', async () => {
  const { sha, action } = commitOnFeature({ 'agent.mjs': `${GOOD}\n` });
  github.faults = {
    createCheck: { status: 502, afterEffect: true },
    updateCheck: { breaks: 'a dropped connection' },
  };
  expect((await action()).outputs.status).toBe('pass');
  await platform.stop(platform.server, 'SIGKILL');
  const ofCommit = () => github.checks.filter((check) => check.head_sha === sha);
  expect(ofCommit().map(({ conclusion }) => conclusion)).toEqual([undefined]);

  github.faults = {};
  await platform.startServer();
  await until(() => ofCommit()[0].conclusion && github.comments[0].body.includes('Passed'));
  expect([ofCommit().map(({ conclusion }) => conclusion), github.comments.length]).toEqual([
    ['success'],
    1,
  ]);
});
