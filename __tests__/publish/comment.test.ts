import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import nock from 'nock';
import { postCheckRun } from '../../src/publish/check-run.js';
import { upsertComment } from '../../src/publish/comment.js';
import { connect, explainFailure } from '../../src/publish/github.js';

const API = 'https://ghes.example/api';
const LIST = '/v3/repos/o/r/issues/5/comments';
const github = () => connect({ token: 't', apiUrl: `${API}/v3`, repo: { owner: 'o', repo: 'r' } });
const comment = {
  pullRequest: 5,
  key: ['a', 'b'],
  marker: { runId: 2, attempt: 1, startedMs: 50, head: 'abc' },
  body: 'verdict',
  onlyUpdate: false,
};
const check = { name: 'Dystopic', headSha: 'abc', conclusion: 'failure', title: 't', summary: 's' };
const api = () => nock(API, { reqheaders: { authorization: 'token t' } });

beforeAll(() => nock.disableNetConnect());
afterEach(() => nock.cleanAll());
afterAll(() => nock.restore());

/** Lets a first comment be posted, and returns its body. */
async function posted(overrides = {}) {
  let body;
  api()
    .get(LIST)
    .query(true)
    .reply(200, [])
    .post(LIST, (sent) => (body = sent.body))
    .reply(201, { user: { login: 'gate[bot]' } })
    .get(LIST)
    .query(true)
    .reply(200, []);
  await upsertComment(github(), { ...comment, ...overrides });
  return body;
}

test.each([
  [
    'an app, whose GraphQL name lacks [bot]',
    [200, { data: { viewer: { login: 'gate' } } }],
    'gate[bot]',
  ],
  ['a person’s token', [200, { data: { viewer: { login: 'octocat' } } }], 'octocat'],
  ['the job’s token, when GraphQL refuses', [403, {}], 'github-actions[bot]'],
])('it updates the comment of %s', async (_, viewer, login) => {
  const body = await posted();
  const existing = [
    { id: 1, user: { login: 'stranger' }, body },
    { id: 2, user: null, body },
    { id: 3, user: { login }, body: `> ${body}` },
    { id: 4, user: { login }, body: await posted({ key: ['a', 'other suite'] }) },
    { id: 5, user: { login }, body },
  ];
  const scope = api()
    .get(LIST)
    .query(true)
    .reply(200, existing)
    .post('/graphql')
    .reply(...viewer);
  scope
    .patch('/v3/repos/o/r/issues/comments/5', (sent) => sent.body.endsWith('\nnew verdict'))
    .reply(200, {});
  await upsertComment(github(), { ...comment, body: 'new verdict' });
  expect(scope.pendingMocks()).toEqual([]);
});

test.each([
  [429, { 'retry-after': '0' }],
  [403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1' }],
  [503, {}],
])('a %i with %j is retried', async (status, headers) => {
  const scope = api().post('/v3/repos/o/r/check-runs').reply(status, {}, headers);
  scope
    .post(
      '/v3/repos/o/r/check-runs',
      (sent) => sent.status === 'completed' && sent.head_sha === 'abc',
    )
    .reply(201, {});
  await postCheckRun(github(), check);
  expect(scope.pendingMocks()).toEqual([]);
});

test.each([
  [403, {}, /Give the job "checks: write"/],
  [403, { 'retry-after': '3600' }, /Re-run the job/],
  [422, {}, /Re-run the job/],
])('a %i with %j is not retried, and is explained', async (status, headers, advice) => {
  api().post('/v3/repos/o/r/check-runs').reply(status, { message: 'No' }, headers);
  const explanation = await postCheckRun(github(), check).catch((error) =>
    explainFailure('post', 'checks: write', error),
  );
  expect(explanation).toMatch(/^Could not post \(No\)/);
  expect(explanation).toMatch(advice);
});
