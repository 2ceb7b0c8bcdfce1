import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { CALLER, calling } from '../support/calls.js';
import { agent, BAD, config, echoScenario, GOOD } from '../support/fixtures.js';
import { GitServer } from '../support/github/git-server.js';
import { Latch } from '../support/latch.js';
import { MODEL_KEY, startModel, startServer } from '../support/models/models.js';
import { DATABASES, hasPostgres, Platform } from '../support/platform/platform.js';
import { until } from '../support/processes.js';
import { pullRequestRepo } from '../support/repo.js';

const LFS_FILES = {
  '.gitattributes': '*.bin filter=lfs',
  'weights.bin': 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n',
};

function repoWith(base, head, files = {}) {
  const repo = pullRequestRepo({ 'agent.mjs': base, ...files }, head && { 'agent.mjs': head });
  repo.git('checkout', 'main');
  return repo;
}

describe.each(DATABASES)('on %s', (database) => {
  let platform, latch;
  beforeAll(async () => {
    const allowLoopback = (each) => each.serverArgs.push('--allow-clone', origin.url);
    [origin, latch] = await Promise.all([
      new GitServer(
        secretRepo,
        (sent) => sent === `Basic ${btoa('x-access-token:clone-token')}`,
      ).start(),
      new Latch().start(),
    ]);
    platform = await Platform.start(database, allowLoopback);
  });
  afterAll(() => [origin, latch].forEach((server) => server.stop()));
  let origin;
  const secretRepo = repoWith(agent('return `echo ${said} ${process.env.SERVICE_KEY}`;'));
  const harmful = repoWith(GOOD, BAD);
  const refusal = async (path, body) => {
    const reply = await platform.request('POST', path, body);
    return `${reply.status} ${reply.body.detail}`;
  };

  test('fifty identical submissions at once make one run, and one review', async () => {
    const { name } = await platform.adopt(harmful, config());
    const fifty = (path, body) =>
      Promise.all(Array.from({ length: 50 }, () => platform.ok('POST', path, body)));
    const runs = (
      await fifty('/api/ci/runs', { repo: name, commit_sha: harmful.sha('feature') })
    ).flatMap((each) => each.runs);
    const reviews = await fifty('/api/ci/reviews', await platform.runs(harmful, name));
    for (const replies of [runs, reviews]) {
      expect(new Set(replies.map(({ id }) => id)).size).toBe(1);
      expect(replies.filter(({ created }) => created)).toHaveLength(1);
    }
    expect((await platform.finished(reviews[0].id)).status).toBe('blocked');
  });

  test('a caller cannot pick an easier base, suite or config', async () => {
    const repo = repoWith(GOOD, BAD);
    repo.commitOn('stacked', { 'notes.txt': '' }, 'feature');
    repo.git('checkout', 'main');
    const { name, path, suite } = await platform.adopt(repo, config());
    const easy = await platform.ok('POST', `${path}/suites`, { name: 'easy' });
    const [first] = (await platform.ok('GET', `${path}/scenarios`)).items;
    await platform.ok('PUT', `${path}/suites/${easy.id}/scenarios`, { scenario_ids: [first.id] });
    const frozenEasy = await platform.runs(repo, name, { suite: 'easy' });
    await platform.ok('PUT', `${path}/ci-suite`, { ci_suite_id: suite });

    const stacked = await platform.runs(repo, name, {
      base: 'feature',
      head: 'stacked',
      suite: 'easy',
    });
    const wrongBase = `422 base_sha must be ${repo.sha('main')}`;
    expect(await refusal('/api/ci/reviews', stacked)).toContain(wrongBase);
    expect(await refusal('/api/ci/reviews', { ...stacked, base_branch: 'feature' })).toMatch(
      /^422 base_branch/,
    );

    expect(
      await refusal('/api/ci/reviews', { ...stacked, base_config_hash: null, pr_number: 1 }),
    ).toMatch(/^422 base_config_hash/);
    expect(await refusal('/api/ci/reviews', frozenEasy)).toMatch(/^409/);
    expect(await platform.review(repo, name, { head: 'stacked', suite: 'easy' })).toMatchObject({
      status: 'blocked',
      suite: 'default',
    });

    await platform.ok('POST', '/api/repos', { repo: name, base_branches: ['feat*'] });
    const { id } = await platform.ok('POST', '/api/ci/reviews', {
      ...stacked,
      base_branch: 'feature',
    });
    expect((await platform.finished(id)).status).toBe('pass');

    await platform.ok('PATCH', `${path}/suites/${suite}`, { config: { repeats: 2 } });
    expect((await platform.review(repo, name, { base: null, repeats: 1 })).repeats).toBe(2);
  });

  test('a review keeps the suite that it began with, and a cancelled one is red', async () => {
    const repo = repoWith(GOOD, agent(`await fetch('${latch.url}'); return 'echo ' + said;`));
    const { name, path } = await platform.adopt(repo, config());
    const cancelled = await platform.submit(repo, name);
    await until(() => latch.held.length === 3);
    await platform.ok('POST', `/api/ci/reviews/${cancelled}/cancel`);
    expect(await platform.finished(cancelled)).toMatchObject({
      status: 'error',
      incomplete: null,
      error: expect.stringContaining('cancelled'),
    });
    await until(() => latch.held.length === 0);

    const id = await platform.submit(repo, name);
    await platform.ok('POST', `${path}/scenarios/import`, {
      scenarios: [echoScenario('two', { must_say: 'never' })],
    });
    latch.open();
    expect((await platform.finished(id)).pass_rate.head).toBe(1);
    const rerun = await platform.finished(
      (await platform.ok('POST', `/api/ci/reviews/${id}/rerun`)).id,
    );
    expect([rerun.pass_rate.head, rerun.usage.trials_reused]).toEqual([2 / 3, 0]);
  });

  test('credentials reach the agent and the clone, and nothing gives them back', async () => {
    const value = 'Vq7ServiceSecret0123456789';
    const { name, id: agentId } = await platform.adopt(secretRepo, config(), {
      credential_refs: { SERVICE_KEY: 'service' },
    });
    const connection = { repo: name, clone_url: `${origin.url}/.git` };
    expect(await refusal('/api/repos', connection)).toMatch(/^422 .*clone_url cannot be read/);
    await platform.ok('PUT', '/api/credentials', { name: 'git', value: 'clone-token' });
    await platform.ok('POST', '/api/repos', { ...connection, credential: 'git' });
    expect(await refusal('/api/ci/reviews', await platform.runs(secretRepo, name))).toMatch(
      /^422 credential_refs.SERVICE_KEY/,
    );

    await platform.ok('PUT', '/api/credentials', { name: 'service', value });
    const review = await platform.review(secretRepo, name);
    expect(review.cases[0].traces.head[0].turns[0].reply).toBe('echo one ***');
    const paths = [
      '/api/credentials',
      '/api/audit?page_size=500',
      '/api/repos',
      `/api/agents/${agentId}`,
    ];
    const stored =
      platform.database && (await platform.sql("select encode(sealed, 'escape') from credentials"));
    const seen = JSON.stringify([
      review,
      platform.log.replace(platform.key, 'shown once'),
      stored,
      await Promise.all(paths.map((path) => platform.ok('GET', path))),
    ]);
    expect([value, 'clone-token', platform.key].filter((secret) => seen.includes(secret))).toEqual(
      [],
    );
  });
});

describe('on one database', () => {
  let platform;
  beforeAll(async () => {
    platform = await Platform.start(undefined, (each) =>
      each.workerArgs.push('--concurrency', '2'),
    );
  });

  test.each([
    ['a draft', 'is a draft', { agent: config().agent }],
    ['no recipe', 'has no entrypoint or command', {}],
  ])('an agent with %s gets 422', async (_, words, settings) => {
    const repo = repoWith(GOOD);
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
    const repo = repoWith(GOOD, undefined, files);
    const { name } = await platform.adopt(repo, config(settings));
    await expect(platform.submit(repo, name, options)).rejects.toThrow(': 422 ');
    await expect(platform.submit(repo, name, options)).rejects.toThrow(
      JSON.stringify(words).slice(1, -1),
    );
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

  test.each([
    ['fresh', false],
    ['stored', true],
  ])('a time-out is red where head hangs and a %s base does not', async (_, isStored) => {
    const repo = repoWith(GOOD, agent('await new Promise(() => setInterval(() => {}, 1000));'));
    const { name } = await platform.adopt(repo, config({ scenarios: [echoScenario('one')] }));
    if (isStored) await platform.review(repo, name, { base: null, head: 'main' });
    const flags = [
      '--platform-suite',
      '--json',
      '--repo',
      name,
      '--head',
      'feature',
      '--timeout-minutes',
      isStored ? 0.1 : 0.07,
    ];
    const { code, stdout } = await platform.cli(repo.path, ['ci', 'review', ...flags]);
    const { error, review_id: id } = JSON.parse(stdout);
    await platform.ok('POST', `/api/ci/reviews/${id}/cancel`);
    expect([code, error]).toEqual([1, expect.stringMatching(/^Head used up the time budget/)]);
  });

  test('an editor cannot give an agent a credential', async () => {
    const body = { name: 'curious', credential_refs: { TOKEN: 'clone' } };
    expect(
      (await platform.request('POST', '/api/agents', body, await platform.keyFor('editor'))).status,
    ).toBe(403);
  });

  test('a repository’s gate cannot be swapped for another agent’s', async () => {
    const { name, path } = await platform.adopt(repoWith(GOOD), config());
    const recipe = { config: { agent: config().agent } };
    const { id } = await platform.ok('POST', '/api/agents', { name: 'ungated', ...recipe });
    expect(
      (await platform.request('POST', '/api/repos', { repo: name, agent_id: id })).status,
    ).toBe(409);
    const moved = { name, config_path: 'other.yaml', ...recipe };
    expect(
      (await platform.request('PUT', path, moved, await platform.keyFor('editor'))).status,
    ).toBe(403);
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

  (hasPostgres ? test : test.skip)(
    'a review that another release began is begun anew',
    async () => {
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
    },
  );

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
});
