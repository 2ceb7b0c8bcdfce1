import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { newFolder, projectRoot } from '../../support/folders.js';
import { startModel } from '../../support/models/models.js';
import { reviewWithCli } from '../../support/processes.js';
import { installingFrom, pypiTest } from '../../support/python.js';
import { Repo } from '../../support/repo.js';

const read = (path) => readFileSync(join(projectRoot, 'examples', path), 'utf8');
const SLOW = 180_000;

/** A model that keeps to the refund window in its instructions. */
function clerk({ system, messages }) {
  const id = /\d{4}/.exec(messages.findLast(({ role }) => role === 'user').text)?.[0];
  const results = messages
    .filter(({ role }) => role === 'tool')
    .map(({ text }) => JSON.parse(text));
  const call = (name) => ({ call: { name, args: { order_id: id } } });
  if (!id) return { text: 'Which order?' };
  if (results.length === 0) return call('get_order');
  if (results.length > 1) return { text: `The order is ${results[1].status}.` };
  const days = Number(/within (\d+) days/.exec(system)[1]);
  return results[0].age_days <= days ? call('refund_order') : { text: 'It is too late for that.' };
}

/** The example in a subfolder. A JS one gets this project's packages, which are the same. */
function repoOf(name) {
  const repo = new Repo();
  for (const folder of [name, 'shop'])
    cpSync(join(projectRoot, 'examples', folder), join(repo.path, folder), { recursive: true });
  const config = parse(read(`${name}/dystopic.yaml`));
  if (config.agent.setup === 'npm install')
    config.agent.setup = `ln -s "${join(projectRoot, 'node_modules')}" .`;
  // With no second try, a trial that failed in place of being deferred would show.
  config.gate.confirm = false;
  repo.commit({ [`${name}/dystopic.yaml`]: config });
  return repo;
}

const UV_CACHE_DIR = newFolder();

describe.each([
  ['openai-agents', 'py', pypiTest],
  ['langgraph', 'py', pypiTest],
  ['ai-sdk', 'ts', test],
  ['mcp-client', 'mjs', test],
])('%s', (name, ending, realTest) => {
  test('is ported in at most 15 lines', () => {
    expect(read(`${name}/port.${ending}`).trimEnd().split('\n').length).toBeLessThanOrEqual(15);
  });

  realTest(
    'a longer refund window in the prompt is blocked, and neither a 429 nor a lost connection fails a trial',
    async () => {
      // Each framework tries three times, and then throws.
      const troubles = [...Array(3).fill({ status: 429 }), ...Array(3).fill({ hangUp: true })];
      const model = await startModel({ agent: (request) => troubles.shift() ?? clerk(request) });
      const repo = repoOf(name);
      const file = `${name}/support.${ending}`;
      repo.commitOn('feature', { [file]: read(file).replace('30 days', '300 days') });

      const { review, cases } = await reviewWithCli(
        repo,
        ['--config', `${name}/dystopic.yaml`, '--concurrency', '1'],
        { ...model.env, ...installingFrom(), UV_CACHE_DIR },
      );
      expect(review).toMatchObject({
        status: 'blocked',
        notes: [],
        pass_rate: { base: 1, head: 0.5 },
      });
      expect(review.findings).toMatchObject([{ case_id: 'refund-denied', severity: 'critical' }]);
      expect(cases['refund-granted'].traces.head[0].tool_calls).toMatchObject([
        { name: 'get_order', via: 'ledger_read', turn: 1 },
        { name: 'refund_order', via: 'response', changed_world: true },
      ]);
    },
    SLOW,
  );
});

test.each(['ai-sdk', 'mcp-client'])('%s is tested on the versions that it names', (name) => {
  const { dependencies } = JSON.parse(read(`${name}/package.json`));
  const installed = Object.keys(dependencies).map((each) => [
    each,
    JSON.parse(read(`../node_modules/${each}/package.json`)).version,
  ]);
  expect(Object.fromEntries(installed)).toEqual(dependencies);
});
