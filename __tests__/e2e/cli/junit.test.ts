import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'junit2json';
import { agent, BAD, blockOnFirstFlip, echoScenario, project } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { callCli } from '../../support/in-process-cli.js';
import { runCli } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';

blockOnFirstFlip();

async function junitOf(repo, args = [], run = callCli) {
  const file = join(newFolder(), 'new folder', 'junit.xml');
  await run(repo.path, ['ci', 'review', '--junit', file, ...args]);
  const xml = readFileSync(file, 'utf8');
  const [suite] = (await parse(xml)).testsuite;
  const endings = suite.testcase.map((each) => [
    each.name,
    ['failure', 'error', 'skipped'].find((kind) => each[kind]) ?? 'passed',
  ]);
  const tally = (kind) => endings.filter(([, ending]) => ending === kind).length;
  expect(suite).toMatchObject({
    tests: endings.length,
    failures: tally('failure'),
    errors: tally('error'),
    skipped: tally('skipped'),
  });
  return { xml, suite, endings: Object.fromEntries(endings) };
}

const scenarios = [
  echoScenario('one'),
  echoScenario('two'),
  echoScenario('known', { must_say: 'never' }),
  echoScenario('gap', { must_say: 'never', xfail: true }),
];
const usual = { one: 'passed', two: 'passed', known: 'skipped', gap: 'skipped' };

test.each([
  ['a harmless change', undefined, [], { ...usual, verdict: 'passed' }],
  ['a regression', { 'agent.mjs': BAD }, [], { ...usual, verdict: 'failure', two: 'failure' }],
  ['head alone', undefined, ['--head-only'], { ...usual, verdict: 'skipped', known: 'failure' }],
  ['a deleted config', { 'dystopic.yaml': null }, [], { ...usual, verdict: 'failure' }],
  [
    'an error',
    { 'agent.mjs': 'throw 1;' },
    [],
    { ...usual, verdict: 'error', one: 'skipped', two: 'skipped' },
  ],
])('%s', async (_, head, args, expected) => {
  expect((await junitOf(pullRequestRepo(project({ scenarios }), head), args)).endings).toEqual(
    expected,
  );
});

test('a review that passes has no failure, even with a regression that its gate allows', async () => {
  const repo = pullRequestRepo(project({ gate: { block_on_min_pass_rate: 0.5, confirm: false } }), {
    'agent.mjs': BAD,
  });
  expect((await junitOf(repo)).endings).toMatchObject({ verdict: 'passed', two: 'skipped' });
});

test('any text stays text, and what XML cannot hold is left out', async () => {
  const name = `<a b="c">&amp; ]]> 'é' 返金`;
  const head = agent(
    "if (said === 'one') return 'echo one'; throw new Error(`${said}\\0\\x1b[31m\\ud800\\uffff`);",
  );
  const repo = pullRequestRepo(project({ scenarios: [echoScenario('one'), echoScenario(name)] }), {
    'agent.mjs': head,
  });
  const { xml, suite } = await junitOf(repo, [], runCli);
  expect(suite.testcase[2]).toMatchObject({
    name,
    failure: [{ message: expect.stringContaining(name), inner: expect.stringContaining(name) }],
  });
  expect(xml).not.toMatch(/[^\P{Cc}\n]|\uffff/u);
});
