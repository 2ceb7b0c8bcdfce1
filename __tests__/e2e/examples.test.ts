import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { newFolder, projectRoot } from '../support/folders.js';
import { deadAddress, providersAt, startModel } from '../support/models.js';
import { reviewWithCli } from '../support/processes.js';
import { installingFrom, pypiTest } from '../support/python.js';
import { Repo } from '../support/repo.js';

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
  repo.commit({ [`${name}/dystopic.yaml`]: config });
  return repo;
}

const UV_CACHE_DIR = newFolder();
const review = (repo, name, args, providers) =>
  reviewWithCli(repo, ['--config', `${name}/dystopic.yaml`, ...args], {
    ...providers,
    ...installingFrom(),
    UV_CACHE_DIR,
  });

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
    'a longer refund window in the prompt is blocked, and a burst of 429s fails no trial',
    async () => {
      // Each framework tries three times by itself, so with four trials at once some give up.
      const model = await startModel({
        agent: (request, count) => (count <= 12 ? { status: 429 } : clerk(request)),
      });
      const repo = repoOf(name);
      const file = `${name}/support.${ending}`;
      const config = parse(readFileSync(join(repo.path, name, 'dystopic.yaml'), 'utf8'));
      // Each round of confirmation would import the framework again.
      repo.commit({
        [`${name}/dystopic.yaml`]: { ...config, gate: { ...config.gate, confirm: false } },
      });
      repo.commitOn('feature', { [file]: read(file).replace('30 days', '300 days') });

      const { review: result, cases } = await review(repo, name, [], model.env);
      expect(result).toMatchObject({
        status: 'blocked',
        notes: [],
        pass_rate: { base: 1, head: 0.5 },
      });
      expect(result.findings).toMatchObject([{ case_id: 'refund-denied', severity: 'critical' }]);
      expect(cases['refund-granted'].traces.head[0].tool_calls).toMatchObject([
        { name: 'get_order', via: 'ledger_read', turn: 1 },
        { name: 'refund_order', via: 'response', changed_world: true },
      ]);
    },
    SLOW,
  );

  realTest(
    'a provider that cannot be reached defers the trial',
    async () => {
      const providers = providersAt(await deadAddress());
      const args = ['--head-only', '--scenario', 'refund-denied', '--timeout-minutes', '0.25'];
      const { review: result } = await review(repoOf(name), name, args, providers);
      expect(result).toMatchObject({
        status: 'neutral',
        incomplete: 'quota',
        usage: { trials_run: 0 },
      });
      expect(result.notes[0]).toMatch(/Connection error|Cannot connect/);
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
