// GitHub fails each call in turn, in each way.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { github, storage } from '../../support/action.js';
import { opened } from '../../support/github/opened.js';
import { BAD, echoScenario, GOOD, project } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { FakeGitHub, TOKEN } from '../../support/github/api.js';
import { inTurn, timesOf } from '../../support/soak.js';
import { FakeStorage } from '../../support/github/storage.js';

const suite = project({
  scenarios: ['one', 'two'].map((name) => echoScenario(name)),
  gate: { block_on_regression: true, confirm: false },
});

/** In the order of `CALLS`, so that each call usually meets the failure that is hardest on it. */
const FAILURES = {
  'status 422': { status: 422 },
  'half a reply': { breaks: 'half a reply', afterEffect: true },
  'status 404': { status: 404 },
  'status 403': { status: 403 },
  // Each silence costs the whole time-out.
  silence: { breaks: 'silence', afterEffect: true, times: 1 },
  '502, though it worked': { status: 502, afterEffect: true },
  'a dropped connection': { breaks: 'a dropped connection' },
  'status 429': { status: 429, headers: { 'retry-after': '0' } },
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

let pulls;
beforeAll(() => {
  pulls = {
    blocked: opened(suite, { 'agent.mjs': BAD }),
    pass: opened(suite, { 'agent.mjs': `${GOOD}\n` }),
  };
});

describe('the verdict stands, and no second comment is started, when GitHub fails', () => {
  let earlier;
  beforeAll(async () => {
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
      `/dystopic override ${pulls[status].pull.head.sha} no`,
    );
    for (let copy = 0; copy < CALLS[call]; copy++) api.addComment(api.user, earlier);
    const { code, outputs, summary, warnings } = await pulls[status].run({ api });
    api.stop();
    const isPosted = api.ownComments.some(({ body }) => body.includes('run:100.1'));
    return {
      verdict: [code, outputs.status, /Blocked|Passed/.exec(summary)?.[0]],
      wasCalled: api.requests.some(({ operation }) => operation === call),
      isSecondStarted: api.ownComments.length > Math.max(1, CALLS[call]),
      isPostedOrSaysWhy:
        isPosted || warnings.some(({ message }) => message.includes('post the comment')),
      violations: api.violations,
    };
  }

  const [calls, failures] = [Object.keys(CALLS), Object.keys(FAILURES)];

  // They mostly wait, so they run side by side. In a soak, each call and each failure meets both verdicts.
  test.concurrent.each(
    inTurn(calls, failures).map(([call, failure]) => [
      call,
      failure,
      (calls.indexOf(call) + timesOf(0, failures.indexOf(failure))) % 2 === 0 ? 'blocked' : 'pass',
    ]),
  )(
    '%s with %s',
    async (call, failure, status) => {
      expect(await runWith(call, failure, status)).toEqual({
        verdict: status === 'blocked' ? [1, status, 'Blocked'] : [0, status, 'Passed'],
        wasCalled: true,
        isSecondStarted: false,
        isPostedOrSaysWhy: true,
        violations: [],
      });
    },
    180_000,
  );
});

/** The calls in a group can fail in one run, since none of them leads to another. */
const STORAGE_CALLS = [
  ['GetCacheEntryDownloadURL', 'CreateCacheEntry', 'CreateArtifact'],
  ['GET', 'FinalizeCacheEntryUpload', 'FinalizeArtifact'],
  ['PUT'],
];

test('the verdict stands, and is posted, when each call to the cache or to artifact storage fails', async () => {
  const runWith = async (service) => {
    const api = await new FakeGitHub().start();
    const env = { ...service.envFor('refs/pull/2/merge'), DYSTOPIC_CACHE_DIR: newFolder() };
    const { code, outputs } = await pulls.blocked.run({ api, env });
    api.stop();
    return [code, outputs.status, api.comments.length, api.checks.length];
  };
  await runWith(storage);
  expect(new Set([...storage.requests, 'GET'])).toEqual(new Set(STORAGE_CALLS.flat()));
  // The libraries try a 429, a 5xx or a silence again for up to our minute, so only a soak has those.
  const faults = timesOf(
    [403, 404, 422].map((status) => ({ status })),
    Object.values(FAILURES),
  );
  const groups = timesOf(
    STORAGE_CALLS,
    STORAGE_CALLS.flat().map((call) => [call]),
  );
  await Promise.all(
    inTurn(groups, faults).map(async ([calls, fault]) => {
      const service = Object.assign(await new FakeStorage().start(), {
        entries: [...storage.entries],
        blobs: [...storage.blobs],
        faults: Object.fromEntries(calls.map((call) => [call, fault])),
      });
      const result = await runWith(service);
      service.stop();
      expect([calls.filter((call) => service.requests.includes(call)), result]).toEqual([
        calls,
        [1, 'blocked', 1, 1],
      ]);
    }),
  );
}, 600_000);

test('an older run of the same commit does not replace a verdict, until it is re-run', async () => {
  const { run } = pulls.blocked;
  await run({ env: { GITHUB_RUN_ID: '200' } });
  github.draft = true;
  await run({ env: { GITHUB_RUN_ID: '199' } });
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('Blocked') }]);
  await run({ env: { GITHUB_RUN_ID: '199', GITHUB_RUN_ATTEMPT: '2' } });
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('Skipped') }]);
});

test('on Enterprise Server, every call fits its description and every link its address', async () => {
  const api = await new FakeGitHub('ghes-3.17').start();
  const { pull, run } = pulls.blocked;
  api.addComment({ login: 'reader', type: 'User' }, `/dystopic override ${pull.head.sha} no`);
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
