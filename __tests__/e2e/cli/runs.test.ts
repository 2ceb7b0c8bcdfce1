import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from '@jest/globals';
import { ReviewHistory } from '../../../src/store/review-history.js';
import { agent, BAD, blockOnFirstFlip, project } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { reviewWithCli, runCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';
import { readIn } from '../../support/starter.js';

blockOnFirstFlip();

let repo, passed, blocked;
const runs = (...args) => runCli(repo.path, ['odyssey', 'runs', ...args]);

beforeAll(async () => {
  repo = pullRequestRepo(project());
  passed = (await reviewWithCli(repo)).review;
  repo.write({ 'agent.mjs': BAD });
  blocked = (await reviewWithCli(repo)).review;
});

test('list gives the newest first', async () => {
  const [header, ...rows] = (await runs('list')).stdout.trim().split('\n');
  expect(header).toMatch(/^RUN +STATUS +PASSED\/TOTAL/);
  expect(rows.map((row) => row.split(/ +/, 3))).toEqual([
    [blocked.review_id.slice(0, 8), 'blocked', '2/3'],
    [passed.review_id.slice(0, 8), 'pass', '3/3'],
  ]);
  expect(JSON.parse((await runs('list', '--json', '--limit', '1')).stdout)).toMatchObject([
    { review_id: blocked.review_id },
  ]);
});

test('show gives a review back whole, with its page', async () => {
  expect(JSON.parse((await runs('show', '--json')).stdout)).toEqual(blocked);
  const { code, stdout } = await runs('show', passed.review_id.slice(0, 8));
  expect([code, stdout]).toEqual([0, expect.stringContaining('verdict: pass')]);
  expect(existsSync(fileURLToPath(/report: (.*)/.exec(stdout)[1]))).toBe(true);
});

test('export writes each format, from the store or from a file, and warns before it overwrites', async () => {
  await runs('export', '--json', 'out/review.json', '--junit', 'out/junit.xml');
  expect(JSON.parse(readIn(repo, 'out/review.json')).cases).toEqual(blocked.cases);
  const { stderr } = await runs(
    'export',
    'out/review.json',
    '--html',
    'out/page.html',
    '--junit',
    'out/junit.xml',
  );
  expect(stderr).toMatch(/Overwriting .*junit.xml\nWriting .*page.html/);
  for (const file of ['out/page.html', 'out/junit.xml'])
    expect(readIn(repo, file)).toContain('Blocked: 1 of 3');
});

test.each([
  [['export'], /^usage: .*--json, --junit or --html/],
  [['show', 'nope'], /^run_not_found: .*odyssey runs list/],
  [['show', ''], /^run_not_found: More than one/],
  [['show', 'agent.mjs'], /^run_not_found: agent.mjs cannot be read/],
])('%j exits 2', async (args, message) => {
  expect(await runs(...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test('"dystopic runs" points to odyssey', async () => {
  expect(await runCli(repo.path, ['runs', 'list'])).toMatchObject({
    code: 2,
    stderr: 'usage: That command is "odyssey runs".\n',
  });
});

test('the newest 100 are kept', () => {
  const folder = newFolder();
  const past = new ReviewHistory(folder);
  for (let day = 1; day <= 102; day++)
    past.save({
      ...passed,
      review_id: `${day}`,
      created_at: new Date(Date.UTC(2027, 0, day)).toISOString(),
    });
  expect([readdirSync(join(folder, 'reviews-v1')).length, past.list().at(-1).review_id]).toEqual([
    100,
    '3',
  ]);
});

test('a review opens again though a reported call had no result', async () => {
  const messages = [
    { role: 'assistant', tool_calls: [{ id: 'a', name: 'look' }] },
    { role: 'tool', tool_call_id: 'a' },
  ];
  const own = new Repo(
    project(
      {},
      {
        'agent.mjs': agent(
          `return { final_response: 'echo ' + said, messages: ${JSON.stringify(messages)} };`,
        ),
      },
    ),
  );
  await reviewWithCli(own);
  const { stdout } = await runCli(own.path, ['odyssey', 'runs', 'show', '--json']);
  expect(JSON.parse(stdout).cases[0].traces.head[0].tool_calls).toMatchObject([
    { name: 'look', response: null },
  ]);
});
