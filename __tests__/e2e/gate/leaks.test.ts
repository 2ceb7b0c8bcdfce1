// Code prints what it got from the step's environment, and fails.
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { github, runAction } from '../../support/action.js';
import { agent, project } from '../../support/fixtures.js';
import { runCli, useRunnersNode } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';

useRunnersNode();

const env = {
  INDEX: 'https://madeup-index@packages.example/simple',
  SEARCH: 'https://search.example/?apikey=madeup-search',
  STORE: 'Server=db;Password=madeup-store;',
  HEADERS: 'x-team=shop,x-licence=madeup-header',
  NOTIFY: 'https://hooks.example/services/madeup-hook',
  STAGE: 'production',
};

/** Each value, and then its secret part alone. */
const PRINTED = `${JSON.stringify(Object.keys(env))}.map((name) => process.env[name])
  .map((value) => value + ' ' + (/madeup-\\w+/.exec(value) ?? '')).join(' ')`;

const failingSetup = () =>
  pullRequestRepo(
    project(
      { agent: { entrypoint_file: 'agent.mjs', setup: 'node setup.mjs' } },
      { 'setup.mjs': `console.error(${PRINTED}); process.exit(1);` },
    ),
  );

function failingHandler() {
  const files = project(
    { tools: [{ name: 'notify', handler: 'tools.mjs' }] },
    { 'tools.mjs': `export function notify() { throw new Error(${PRINTED}); }` },
  );
  const repeats = agent("return JSON.stringify(await callTool('notify', {}));");
  return pullRequestRepo(files, { 'agent.mjs': repeats });
}

test.each([
  ['a setup', failingSetup],
  ['a handler', failingHandler],
])('what %s prints reaches no report', async (_, repo) => {
  const { code, log, summary, outputs } = await runAction(repo(), { env });
  const files = ['review-json', 'junit', 'report'].map((name) =>
    readFileSync(outputs[name], 'utf8'),
  );
  expect([code, files[0].includes('production')]).toEqual([1, true]);
  for (const surface of [log, summary, github.comments[0].body, ...files])
    expect(surface).not.toMatch(/madeup|packages\W+example/);
});

test('nor what doctor says', async () => {
  const { stdout } = await runCli(failingSetup().path, ['odyssey', 'doctor'], env);
  expect(stdout).toContain('*** *** *** *** *** *** *** *** *** *** production');
});
