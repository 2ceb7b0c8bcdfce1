// Which job finds which cache entry. The storage worker and GitHub's cache library are the real ones.
import { readdirSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { actionsCache } from '../../src/action/cache.js';
import { Storage } from '../../src/action/storage.js';
import { newFolder, projectRoot, writeFiles } from '../support/folders.js';
import { example } from '../support/github/events.js';
import { jobOf, withEnv } from '../support/github/job.js';
import { FakeStorage } from '../support/github/storage.js';
import { cleanEnv } from '../support/processes.js';

const event = (name, ref, action = undefined) => ({ name, ref, payload: example(name, action) });
const PUSH = event('push', 'refs/heads/main');
const PULL = event('pull_request', 'refs/pull/2/merge', 'synchronize');
const OTHER_PULL = { ...PULL, ref: 'refs/pull/99/merge' };
const QUEUE = event('merge_group', 'refs/heads/gh-readonly-queue/main/pr-2-abc');

const service = new FakeStorage();
const workers = new Map();
let agentKey, warnings;

beforeAll(async () => {
  await service.start();
  for (const { ref } of [PUSH, PULL, OTHER_PULL, QUEUE]) {
    const env = { ...cleanEnv, ...service.envFor(ref) };
    workers.set(
      ref,
      withEnv(env, () => new Storage(join(projectRoot, 'dist'))),
    );
  }
});
afterAll(() => {
  for (const worker of workers.values()) worker.close();
  service.stop();
});
beforeEach(() => {
  Object.assign(service, { entries: [], faults: {} });
  // A worker keeps what it has unpacked, so each test has an agent of its own.
  [agentKey, warnings] = [randomUUID(), []];
});

function cacheOf(event, { inputs = {}, env = {} }) {
  const warn = (problem) => warnings.push(problem);
  return withEnv(env, () => actionsCache(jobOf({}, event, inputs), workers.get(event.ref), warn));
}

async function save(event, file, { key = agentKey, ...options } = {}) {
  const folder = newFolder();
  writeFiles(folder, { [file]: 'Some results.' });
  await cacheOf(event, options).save(key, folder);
}

async function restored(event, options = {}) {
  const folder = newFolder();
  await cacheOf(event, options).restore(agentKey, folder);
  return readdirSync(folder).sort();
}

test('a pull request’s results serve its re-run, and neither the queue nor another pull request', async () => {
  await save(PULL, 'own');
  expect(await Promise.all([PULL, QUEUE, OTHER_PULL].map((each) => restored(each)))).toEqual([
    ['own'],
    [],
    [],
  ]);
  expect(warnings).toEqual([]);
});

test('the little that a pull request saved does not hide what a push saves later', async () => {
  await save(PULL, 'little');
  await save(PUSH, 'much');
  expect([await restored(PULL), warnings]).toEqual([['little', 'much'], []]);
});

test('suites that saved at once each find their own', async () => {
  for (const suite of ['a', 'ab']) await save(PUSH, suite, { inputs: { suite } });
  expect([
    await restored(PULL, { inputs: { suite: 'a' } }),
    await restored(OTHER_PULL, { inputs: { suite: 'ab' } }),
    warnings,
  ]).toEqual([['a'], ['ab'], []]);
});

test.each([
  ['another agent’s', ([entry, other]) => (entry.content = other.content)],
  ['refused', () => (service.faults.GetCacheEntryDownloadURL = { status: 403, message: 'no' })],
])('an entry that is %s is a miss', async (_, spoil) => {
  await save(PUSH, 'own');
  await save(PUSH, 'other', { key: randomUUID() });
  spoil(service.entries);
  expect([service.entries.length, await restored(PULL)]).toEqual([2, []]);
});

test.each([
  ['in a merge queue', QUEUE, {}],
  ['to a cache that may only be read', PULL, { ACTIONS_CACHE_MODE: 'read' }],
])('nothing is saved %s', async (_, event, env) => {
  await save(event, 'own', { env });
  expect([service.entries, warnings]).toEqual([[], []]);
});
