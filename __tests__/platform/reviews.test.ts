import { beforeAll, describe, expect, test } from '@jest/globals';
import { CALLER, calling } from '../support/calls.js';
import { agent, blockOnFirstFlip, config, echoScenario, GOOD } from '../support/fixtures.js';
import { Latch } from '../support/latch.js';
import { MODEL_KEY, startModel, startServer } from '../support/models/models.js';
import { hasPostgres, Platform } from '../support/platform/platform.js';
import { repoWith } from '../support/platform/repos.js';
import { until } from '../support/processes.js';

blockOnFirstFlip();

const LFS_FILES = {
  '.gitattributes': '*.bin filter=lfs',
  'weights.bin': 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n',
};

let platform, harmless;
beforeAll(async () => {
  harmless = repoWith(GOOD);
  platform = await Platform.start(undefined, (each) => {
    // So few slots that a review is spread over both workers.
    each.workerCount = 2;
    if (each.database) each.workerArgs.push('--concurrency', '2');
  });
});

test.each([
  ['a draft', 'is a draft', { agent: config().agent }],
  ['no recipe', 'has no entrypoint or command', {}],
])('an agent with %s gets 422', async (_, words, settings) => {
  const repo = harmless;
  const name = `acme/${words.replaceAll(' ', '-')}`;
  const { id } = await platform.ok('POST', '/api/agents', { name, config: settings });
  await platform.ok('POST', '/api/repos', { repo: name, clone_url: repo.path, agent_id: id });
  const { code, stderr } = await platform.cli(repo.path, [
    'ci',
    'review',
    '--platform-suite',
    '--repo',
    name,
  ]);
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(new RegExp(`^platform_refused: .*${words}`)),
  ]);
});

test.each([
  ['no suite "nightly"', {}, { suite: 'nightly' }],
  ['no scenario that can block', { scenarios: [echoScenario('one', { xfail: true })] }, {}],
  [
    'In the scenario "bare": Nothing grades',
    { scenarios: [{ name: 'bare', user_instruction: 'Hi.' }] },
    {},
  ],
  ['"scr/**" in paths matches no file', { paths: ['scr/**'] }, {}],
  ['entrypoint_missing_file', { agent: { entrypoint_file: 'gone.mjs' } }, {}],
  ['needs OPENAI_API_KEY', { model: 'openai/any' }, {}],
  ['config must be the path', {}, { config: 'other/dystopic.yaml' }],
  ['does not fetch weights.bin', {}, { files: LFS_FILES }],
])('what could check nothing gets 422: %s', async (words, settings, { files, ...options }) => {
  const repo = files ? repoWith(GOOD, undefined, files) : harmless;
  const { name } = await platform.adopt(repo, config(settings));
  const submitted = platform.submit(repo, name, options);
  await expect(submitted).rejects.toThrow(': 422 ');
  await expect(submitted).rejects.toThrow(JSON.stringify(words).slice(1, -1));
});

test('a busy provider defers a trial, which is then tried again', async () => {
  let calls = 0;
  const { url } = await startServer(() => ({ status: ++calls <= 4 ? 429 : 200, body: '' }));
  const repo = repoWith(
    agent(`const { ok, status } = await fetch('${url}');
      if (!ok) throw Object.assign(new Error('busy'), { status }); return 'echo ' + said;`),
  );
  const { name } = await platform.adopt(repo, config());
  expect(await platform.review(repo, name)).toMatchObject({
    status: 'pass',
    usage: { trials_run: 6 },
  });
  expect(calls).toBeGreaterThanOrEqual(10);
});

test('a simulated tool gives one answer on every worker, and worlds are laid over each other', async () => {
  const model = await startModel({
    world: (_, count) => ({ outcome: 'done', response: String(count), changes: [], removed: [] }),
  });
  await platform.ok('PUT', '/api/credentials', { name: 'model', value: MODEL_KEY });
  const repo = repoWith(CALLER);
  const scenarios = [...'abcdef'].map((name) => calling(name, [['look']]));
  const models = { world: { id: 'w', base_url: `${model.url}/v1`, api_key_env: 'WORLD_KEY' } };
  const settings = config({
    models,
    scenarios,
    tools: [{ name: 'look', description: 'Looks.' }],
    world: { own: { 1: {} } },
  });
  const { name, path, suite } = await platform.adopt(repo, settings, {
    credential_refs: { WORLD_KEY: 'model' },
  });
  const { cases } = await platform.review(repo, name);
  expect(
    new Set(
      cases
        .flatMap(({ traces }) => [...traces.base, ...traces.head])
        .map(({ turns }) => turns[0].reply),
    ).size,
  ).toBe(1);

  const world = async (title, entities) =>
    (await platform.ok('POST', `${path}/worlds`, { name: title, entities })).id;
  const state = (id, from) => ({ type: 'state', entity_type: 'order', id, matches: { from } });
  const [from, all] = [(title) => ({ from: title }), ['suite', 'scenario', 'state']];
  await platform.ok('PATCH', `${path}/suites/${suite}`, {
    world_id: await world('s', { order: { 0: from('suite'), 1: from('suite') } }),
  });
  const layered = calling('layered', [], {
    world_id: await world('c', { order: { 1: from('scenario'), 2: from('scenario') } }),
    initial_state: { order: { 2: from('state') } },
    scorers: all.map((title, id) => state(String(id), title)),
  });
  await platform.ok('POST', `${path}/scenarios/import`, {
    scenarios: [layered],
    suite_id: suite,
  });
  expect((await platform.review(repo, name)).pass_rate.head).toBe(1);
});

describe('where head hangs', () => {
  const endings = {};
  beforeAll(async () => {
    const timeOut = async (base) => {
      const repo = repoWith(GOOD, agent('await new Promise(() => setInterval(() => {}, 1000));'));
      const { name } = await platform.adopt(repo, config({ scenarios: [echoScenario('one')] }));
      if (base === 'stored') await platform.review(repo, name, { base: null, head: 'main' });
      const flags = ['--platform-suite', '--json', '--repo', name, '--head', 'feature'];
      const { code, stdout } = await platform.cli(repo.path, [
        'ci',
        'review',
        ...flags,
        '--timeout-minutes',
        0.12,
      ]);
      const { error, review_id: id } = JSON.parse(stdout);
      await platform.ok('POST', `/api/ci/reviews/${id}/cancel`);
      endings[base] = [code, error];
    };
    await Promise.all(['fresh', 'stored'].map(timeOut));
  });

  test.each(['fresh', 'stored'])('a time-out is red if a %s base does not hang', (base) => {
    expect(endings[base]).toEqual([1, expect.stringMatching(/^Head used up the time budget/)]);
  });
});

test('an editor cannot give an agent a credential', async () => {
  const body = { name: 'curious', credential_refs: { TOKEN: 'clone' } };
  expect(
    (await platform.request('POST', '/api/agents', body, await platform.keyFor('editor'))).status,
  ).toBe(403);
});

test('a repository’s gate cannot be swapped for another agent’s', async () => {
  const { name, path } = await platform.adopt(harmless, config());
  const recipe = { config: { agent: config().agent } };
  const { id } = await platform.ok('POST', '/api/agents', { name: 'ungated', ...recipe });
  expect((await platform.request('POST', '/api/repos', { repo: name, agent_id: id })).status).toBe(
    409,
  );
  const moved = { name, config_path: 'other.yaml', ...recipe };
  expect((await platform.request('PUT', path, moved, await platform.keyFor('editor'))).status).toBe(
    403,
  );
});

test('the daily quota answers 429 with Retry-After, and still gives a verdict that exists', async () => {
  const repo = repoWith(GOOD);
  const { name } = await platform.adopt(repo, config());
  const { id } = await platform.review(repo, name);
  await platform.ok('PATCH', '/api/quota', { daily_trials: 6 });
  const { status, headers } = await platform.request('POST', '/api/ci/runs', {
    repo: name,
    commit_sha: repo.sha('main'),
    epoch: 'new',
  });
  expect([status, Number(headers.get('retry-after')) > 0]).toEqual([429, true]);
  expect(await platform.submit(repo, name)).toBe(id);
  await platform.ok('PATCH', '/api/quota', { daily_trials: null });
});

(hasPostgres ? test : test.skip)('a review that another release began is begun anew', async () => {
  const latch = await new Latch().start();
  const repo = repoWith(
    GOOD,
    agent(`await fetch('${latch.url}'); return said === 'two' ? 'no' : 'echo ' + said;`),
  );
  const id = await platform.submit(repo, (await platform.adopt(repo, config())).name);
  await until(() => latch.held.length > 0);
  await platform.stop(platform.server);
  await platform.sql("update assignments set release = 'older', sealed = 'unreadable'");
  latch.open();
  await platform.startServer();
  expect((await platform.finished(id)).blocking_reasons).toEqual(['1 case(s) regressed: two']);
  latch.stop();
});

(hasPostgres ? test : test.skip)(
  'with no worker, neither a time-out nor a full quota is green',
  async () => {
    await Promise.all(platform.workers.map((worker) => platform.stop(worker)));
    await platform.ok('PATCH', '/api/quota', { active_reviews: 1 });
    const repo = repoWith(GOOD);
    const { name } = await platform.adopt(repo, config());
    const flags = [
      '--platform-suite',
      '--repo',
      name,
      '--head',
      'feature',
      '--timeout-minutes',
      0.001,
    ];
    expect(await platform.cli(repo.path, ['ci', 'review', ...flags])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('No worker is running'),
    });
    await expect(platform.submit(repo, name, { epoch: 'new' })).rejects.toThrow(': 503 ');
  },
);
