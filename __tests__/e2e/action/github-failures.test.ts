// GitHub fails each call in turn, in each way.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { github, runAction, storage } from '../../support/action.js';
import { pullRequest } from '../../support/github/events.js';
import { BAD, echoScenario, GOOD, project } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { FakeGitHub, TOKEN } from '../../support/github/api.js';
import { pullRequestRepo } from '../../support/repo.js';
import { FakeStorage } from '../../support/github/storage.js';

const suite = project({
  scenarios: ['one', 'two'].map((name) => echoScenario(name)),
  gate: { block_on_regression: true, confirm: false },
});

const FAILURES = {
  403: { status: 403 },
  404: { status: 404 },
  422: { status: 422 },
  429: { status: 429, headers: { 'retry-after': '0' } },
  '502, though it worked': { status: 502, afterEffect: true },
  'a dropped connection': { breaks: 'a dropped connection' },
  'half a reply': { breaks: 'half a reply', afterEffect: true },
  // Each silence costs the whole time-out.
  silence: { breaks: 'silence', afterEffect: true, times: 1 },
};

/** By call, how many of our comments are there beforehand, so that it is made. */
const CALLS = {
  getPull: 1,
  listComments: 1,
  getPermission: 0,
  viewer: 1,
  createComment: 0,
  updateComment: 1,
  deleteComment: 2,
  createCheck: 0,
};

/** A pull request, checked out once for any number of runs. */
function opened(files) {
  const repo = pullRequestRepo(suite, files);
  const event = pullRequest(repo);
  const workspace = repo.checkOut(event.sha, { depth: 0 });
  return {
    head: repo.sha('feature'),
    run: (options) => runAction(repo, { event, workspace, ...options }),
  };
}

describe('the verdict stands, and no second comment is started, when GitHub fails', () => {
  let pulls, earlier;
  beforeAll(async () => {
    pulls = { blocked: opened({ 'agent.mjs': BAD }), pass: opened({ 'agent.mjs': `${GOOD}\n` }) };
    const api = await new FakeGitHub().start();
    await pulls.pass.run({ api, env: { GITHUB_RUN_ID: '99' } });
    earlier = api.comments[0].body;
    api.stop();
  });

  async function runWith(call, failure, status) {
    const api = await new FakeGitHub().start();
    api.faults[call] = { ...FAILURES[failure] };
    api.addComment(
      { login: 'reader', type: 'User' },
      `/dystopic override ${pulls[status].head} no`,
    );
    for (let copy = 0; copy < CALLS[call]; copy++) api.addComment(api.user, earlier);
    const { code, outputs, summary, warnings } = await pulls[status].run({ api });
    api.stop();
    const isPosted = api.ownComments.some(({ body }) => body.includes('run:100.1'));
    return {
      failure,
      verdict: [code, outputs.status, /Blocked|Passed/.exec(summary)?.[0]],
      wasCalled: api.requests.some(({ operation }) => operation === call),
      isSecondStarted: api.ownComments.length > Math.max(1, CALLS[call]),
      isPostedOrSaysWhy:
        isPosted || warnings.some(({ message }) => message.includes('post the comment')),
      violations: api.violations,
    };
  }

  // They mostly wait, so they run side by side. Each call and each failure meets both verdicts.
  test.concurrent.each(Object.keys(CALLS))(
    '%s',
    async (call) => {
      const runs = Object.keys(FAILURES).map((failure, index) => ({
        failure,
        status: (index + Object.keys(CALLS).indexOf(call)) % 2 === 0 ? 'blocked' : 'pass',
      }));
      const results = [];
      for (const half of [runs.slice(0, 4), runs.slice(4)])
        results.push(
          ...(await Promise.all(half.map(({ failure, status }) => runWith(call, failure, status)))),
        );
      expect(results).toEqual(
        runs.map(({ failure, status }) => ({
          failure,
          verdict: status === 'blocked' ? [1, status, 'Blocked'] : [0, status, 'Passed'],
          wasCalled: true,
          isSecondStarted: false,
          isPostedOrSaysWhy: true,
          violations: [],
        })),
      );
    },
    180_000,
  );
});

test('the verdict stands, and is posted, when each call to the cache or to artifact storage fails', async () => {
  const { run } = opened({ 'agent.mjs': BAD });
  const runWith = async (service) => {
    const api = await new FakeGitHub().start();
    const env = { ...service.envFor('refs/pull/2/merge'), DYSTOPIC_CACHE_DIR: newFolder() };
    const { code, outputs } = await run({ api, env });
    api.stop();
    return [code, outputs.status, api.comments.length, api.checks.length];
  };
  await runWith(storage);
  const calls = [...new Set([...storage.requests, 'GET'])];
  // The libraries try a 429, a 5xx or a silence again for up to our minute, so only a soak has those.
  const faults = process.env.SOAK
    ? Object.values(FAILURES)
    : [403, 404, 422].map((status) => ({ status }));
  const results = await Promise.all(
    calls.flatMap((call, index) =>
      (process.env.SOAK ? faults : [faults[index % faults.length]]).map(async (fault) => {
        const service = Object.assign(await new FakeStorage().start(), {
          entries: [...storage.entries],
          blobs: [...storage.blobs],
          faults: { [call]: fault },
        });
        const result = await runWith(service);
        service.stop();
        return [service.requests.includes(call), ...result];
      }),
    ),
  );
  expect([calls.length, new Set(results.map(String))]).toEqual([
    7,
    new Set(['true,1,blocked,1,1']),
  ]);
}, 600_000);

test('two runs that each start a comment leave one, with the newer verdict', async () => {
  const [newer, older] = [opened({ 'agent.mjs': BAD }), opened({ 'agent.mjs': `${GOOD}\n` })];
  const waiting = [];
  github.before = (operation) =>
    operation === 'createComment' &&
    new Promise((resolve) => waiting.push(resolve) === 2 && waiting.forEach((go) => go()));
  await Promise.all([
    newer.run({ env: { GITHUB_RUN_ID: '200' } }),
    older.run({ env: { GITHUB_RUN_ID: '199' } }),
  ]);
  expect(waiting).toHaveLength(2);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('Blocked') }]);
});

test('an older run of the same commit does not replace a verdict, until it is re-run', async () => {
  const { run } = opened({ 'agent.mjs': BAD });
  await run({ env: { GITHUB_RUN_ID: '200' } });
  github.draft = true;
  await run({ env: { GITHUB_RUN_ID: '199' } });
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('Blocked') }]);
  await run({ env: { GITHUB_RUN_ID: '199', GITHUB_RUN_ATTEMPT: '2' } });
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('Skipped') }]);
});

test('a comment that is deleted just before its update is started again', async () => {
  const { run } = opened({ 'agent.mjs': BAD });
  await run();
  github.before = (operation) => operation === 'updateComment' && github.comments.pop();
  await run();
  expect(github.comments).toMatchObject([{ id: 1001, body: expect.stringContaining('Blocked') }]);
});

test('with a token of the user’s own, not learning whose it is starts no second comment', async () => {
  const { run } = opened({ 'agent.mjs': BAD });
  github.user = { login: 'gate[bot]', type: 'Bot' };
  await run();
  github.deny('viewer');
  const { warnings } = await run();
  expect([github.comments.length, warnings[0].message]).toEqual([
    1,
    expect.stringContaining('Could not post the comment'),
  ]);
});

test('on Enterprise Server, every call fits its description and every link its address', async () => {
  const api = await new FakeGitHub('ghes-3.17').start();
  const { head, run } = opened({ 'agent.mjs': BAD });
  api.addComment({ login: 'reader', type: 'User' }, `/dystopic override ${head} no`);
  const options = {
    api,
    withStorage: true,
    inputs: { cache: false },
    env: { GITHUB_SERVER_URL: 'https://ghes.example' },
  };
  await run(options);
  api.addComment(api.user, api.ownComments[0].body);
  const { warnings } = await run(options);
  api.stop();
  expect(new Set(api.requests.map(({ operation }) => operation))).toEqual(
    new Set(Object.keys(CALLS)),
  );
  expect([api.violations, warnings.filter(({ message }) => message.includes('Could not'))]).toEqual(
    [[], []],
  );
  expect(new Set(api.ownComments[0].body.match(/https?:\/\/[^/]+/g))).toEqual(
    new Set(['https://ghes.example']),
  );
});

test('the stand-in notices a request or a reply that GitHub’s description rules out', async () => {
  const send = (method, path, body) =>
    github.answer(
      { method, headers: { authorization: `token ${TOKEN}` } },
      new URL(`/repos/o/r${path}`, github.url),
      body,
    );
  github.addComment({ login: 7 }, 'A login is text.');
  await send('GET', '/issues/1/comments?perPage=5');
  await send('POST', '/check-runs', {
    name: 'n',
    head_sha: 'a',
    conclusion: 'red',
    output: { title: '', summary: '' },
  });
  await send('POST', '/issues/1/labels', {});
  expect(github.violations.splice(0)).toEqual(
    [/no parameter perPage/, /user/, /conclusion/, /has no POST/].map((each) =>
      expect.stringMatching(each),
    ),
  );
});
