import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { github, runAction, storage } from '../../support/action.js';
import { BAD, blockOnFirstFlip, project } from '../../support/fixtures.js';
import { opened } from '../../support/github/opened.js';
import { pullRequestRepo } from '../../support/repo.js';
import { useRunnersNode } from '../../support/processes.js';

useRunnersNode();

blockOnFirstFlip();

const harmful = () => pullRequestRepo(project(), { 'agent.mjs': BAD });

let harmless;
beforeAll(() => {
  harmless = opened(project());
});

test('the page is uploaded unzipped, and the comment and each finding link to it', async () => {
  const { artifacts } = storage;
  const { code, outputs, review, summary, log } = await runAction(harmful(), { withStorage: true });
  const url = 'https://github.localhost/Codertocat/Hello-World/actions/runs/100/artifacts/701';
  expect(artifacts).toMatchObject([
    {
      name: expect.stringMatching(/\.html$/),
      type: 'text/html',
      content: readFileSync(outputs.report),
    },
  ]);
  expect(String(artifacts[0].content)).toContain('Blocked: 1 of 3 scenarios regressed');
  expect([code, review.findings[0].deep_link]).toEqual([1, `${url}#case=two`]);
  for (const text of [github.comments[0].body, summary, github.checks[0].output.summary]) {
    expect(text).toContain(`[Open the report](${url})`);
    expect(text).toContain(`[trace](${url}#case=two)`);
  }
  expect(readFileSync(outputs.junit, 'utf8')).toContain('failures="2"');
  expect(log).not.toContain(storage.envFor('').ACTIONS_RUNTIME_TOKEN.split('.')[0]);
});

test('two legs of a matrix each get an artifact', async () => {
  const { artifacts } = storage;
  for (let leg = 0; leg < 2; leg++)
    expect((await harmless.run({ withStorage: true })).warnings).toEqual([]);
  expect(artifacts).toHaveLength(2);
});

test('a refused upload is a warning, and leaves the verdict, the comment and the files', async () => {
  storage.faults.CreateArtifact = {
    status: 403,
    message: 'insufficient usage to create artifact',
  };
  const { code, outputs, warnings } = await harmless.run({
    withStorage: true,
  });
  expect([code, outputs.status, warnings]).toMatchObject([
    0,
    'pass',
    [{ message: expect.stringMatching(/upload the report.*quota/) }],
  ]);
  expect(github.comments[0].body).not.toContain('Open the report');
  expect(readFileSync(outputs.report, 'utf8')).toContain('Passed');
});

test.each([
  ['with upload-report: false', { 'upload-report': false }, {}],
  [
    'on GitHub Enterprise Server',
    {},
    { GITHUB_SERVER_URL: 'https://github.example', ACTIONS_CACHE_SERVICE_V2: '' },
  ],
])('nothing is uploaded %s', async (_, inputs, more) => {
  const { artifacts } = storage;
  const { review, warnings } = await harmless.run({
    inputs,
    withStorage: true,
    env: more,
  });
  expect([artifacts, warnings, review.report_url]).toEqual([[], [], null]);
});
