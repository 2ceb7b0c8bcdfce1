import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { isPublicAddress } from '../../src/platform/shared/clone-url.js';
import { config, GOOD } from '../support/fixtures.js';
import { GitServer } from '../support/github/git-server.js';
import { Platform } from '../support/platform/platform.js';
import { pullRequestRepo } from '../support/repo.js';

let platform, repo, held, origin;
beforeAll(async () => {
  repo = pullRequestRepo({ 'agent.mjs': GOOD });
  repo.git('checkout', 'main');
  origin = await new GitServer(repo).start();
  origin.server.unref();
  platform = await Platform.start(
    'PGlite',
    (each) => (each.serverArgs = ['--allow-clone', repo.path]),
  );
  held = await platform.adopt(repo, config({ tools: [{ name: 'refund', response: 1 }] }), {
    name: 'acme/a',
  });
});

const [AGENT, SHA, HASH] = ['/api/agents/1', 'a'.repeat(40), 'a'.repeat(32)];
const scenario = (rest) => ({ name: 'new', user_instruction: 'Hello.', must_say: 'x', ...rest });
const registration = (config, rest) => ({ name: 'new', config, ...rest });
const review = { repo: 'acme/a', head_sha: SHA, head_config_hash: HASH, base_config_hash: null };

test.each(
  [
    ['POST /api/agents', '{"name":', 400, 'not JSON'],
    ['POST /api/agents', [], 422, 'The body must be a mapping'],
    ['POST /api/agents', {}, 422, 'name is missing'],
    ['POST /api/agents', { name: 'a\0b' }, 422, 'name must be one line'],
    ['POST /api/agents', { name: 'acme/a' }, 409, 'name "acme/a" is taken'],
    [
      'POST /api/agents',
      registration({ agent: { entrypointfile: 'a' } }),
      422,
      'Did you mean "entrypoint_file"',
    ],
    [
      'POST /api/agents',
      registration({}, { files: { a: { base64: '' }, 'a/b': { base64: '' } } }),
      422,
      'files has "a"',
    ],
    ['POST /api/agents', registration({ gate: {} }), 422, 'Unknown key "gate"'],
    [
      'POST /api/agents',
      registration({ tools: [{ name: 't', handler: 'no.mjs' }] }),
      422,
      'no.mjs',
    ],
    ['POST /api/agents', registration({}, { files: { '../x': { base64: '' } } }), 422, 'files'],
    [
      'POST /api/agents',
      registration({}, { files: { x: { sha256: 'a'.repeat(64) } } }),
      422,
      'files["x"].sha256',
    ],
    [
      'POST /api/agents',
      `{"name":"n","config":{"world":${'['.repeat(9999)}${']'.repeat(9999)}}}`,
      422,
      'nests deeper',
    ],
    [`POST ${AGENT}/scenarios`, scenario({ name: 'one' }), 409, 'name "one" is taken'],
    [
      `POST ${AGENT}/scenarios`,
      scenario({ must_not_call: 'refnud' }),
      422,
      'Did you mean "refund"',
    ],
    [
      `POST ${AGENT}/scenarios`,
      scenario({ scorers: [{ type: 'regex' }] }),
      422,
      'scorers[0].value is missing',
    ],
    [`POST ${AGENT}/scenarios`, scenario({ world_id: 9 }), 422, 'world_id'],
    [`PATCH ${AGENT}/scenarios/1`, { name: null }, 422, 'name is missing'],
    [`PATCH ${AGENT}/scenarios/1`, { expected_outcome: 'refuse' }, 422, 'expected_outcome'],
    [
      `POST ${AGENT}/scenarios/import`,
      { scenarios: [scenario(), scenario()] },
      422,
      'scenarios[1]',
    ],
    [
      `POST ${AGENT}/scenarios/import`,
      { scenarios: [scenario(), scenario({ name: 'b', scorers: [{}] })] },
      422,
      'scenarios[1]',
    ],
    [`POST ${AGENT}/scenarios/import`, { scenarios: [scenario()], suite_id: 9 }, 422, 'suite_id'],
    [`PUT ${AGENT}/suites/1/scenarios`, { scenario_ids: [1, 99] }, 422, 'scenario_ids'],
    [`POST ${AGENT}/suites`, { name: 's', config: { repeats: 0 } }, 422, 'config.repeats'],
    [`PUT ${AGENT}/gate`, { block_on_min_pass_rate: 80 }, 422, 'block_on_min_pass_rate'],
    [`PUT ${AGENT}/gate`, { block_on_regresion: true }, 422, 'Did you mean "block_on_regression"'],
    [`PUT ${AGENT}/ci-suite`, { ci_suite_id: 9 }, 422, 'ci_suite_id'],
    ['GET /api/agents/99999999999', undefined, 422, 'agent_id'],
    ['GET /api/agents?page_size=501', undefined, 422, 'page_size'],
    ['GET /api/agents?search=%00', undefined, 422, 'search'],
    ['DELETE /api/keys/1', undefined, 409, 'last admin key'],
    ['POST /api/ci/runs', { repo: 'acme/b', commit_sha: SHA }, 422, 'repo acme/b is not connected'],
    ['POST /api/ci/runs', { repo: 'acme/a', commit_sha: '--upload-pack=x' }, 422, 'commit_sha'],
    ['POST /api/ci/runs', { repo: 'acme/a', commit_sha: SHA }, 422, 'Push it first'],
    [
      'POST /api/ci/runs',
      { repo: 'acme/a', commit_sha: SHA, scenarios: [{}] },
      422,
      'scenarios must be empty',
    ],
    [
      'POST /api/ci/runs',
      { repo: 'acme/a', commit_sha: SHA, agent: {} },
      422,
      'agent must be left out',
    ],
    ['POST /api/ci/runs', { repo: 'x'.repeat(2 ** 20) }, 413, 'over the limit'],
    ['POST /api/ci/reviews', review, 422, 'head_config_hash name no run'],
  ].map(([route, body, ...rest]) => [route, ...rest, body]),
)('%s gets %d for %s, and changes nothing', async (route, status, words, body) => {
  const state = () =>
    Promise.all(
      ['/api/audit', '/api/agents', `${AGENT}/scenarios`, `${AGENT}/suites`].map((path) =>
        platform.ok('GET', path),
      ),
    );
  const before = await state();
  expect(await platform.request(...route.split(' '), body)).toMatchObject({
    status,
    body: { detail: expect.stringContaining(words) },
  });
  expect(await state()).toEqual(before);
});

test('a clone URL cannot name a path, an option or an internal address that is not allowed', async () => {
  const { port } = new URL(origin.url);
  const hosts = ['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'];
  const refused = {
    'is a local path': [
      platform.dataDir,
      `file://${platform.dataDir}`,
      `${repo.path}/../x`,
      `${repo.path}-sibling`,
      `file://${repo.path}/%2e%2e/x`,
    ],
    'encoded dot, slash': [`file://${repo.path}/..%2fx`],
    'must be a URL': [
      '--upload-pack=true',
      'ext::true',
      '.',
      'ssh://-oProxyCommand=true/x',
      `git://127.0.0.1:${port}/x`,
    ],
    'must start with https': [`${origin.url}/.git`, `ssh://git@127.0.0.1:${port}/x`],
    'no user or token': [`https://me:token@127.0.0.1:${port}/.git`],
    'internal address': hosts.map((host) => `https://${host}:${port}/.git`),
  };
  let connections = 0;
  origin.server.on('connection', () => connections++);
  for (const [words, urls] of Object.entries(refused))
    for (const url of urls) {
      const { status, body } = await platform.request('POST', '/api/repos', {
        repo: 'acme/b',
        clone_url: url,
      });
      expect([url, status, body.detail]).toEqual([
        url,
        422,
        expect.stringMatching(new RegExp(`^clone_url .*${words}`)),
      ]);
    }
  expect(connections).toBe(0);
  await platform.ok('POST', '/api/repos', { repo: 'acme/b', clone_url: join(repo.path, '.git') });
});

test('only addresses of the open internet count as public', () => {
  const internal =
    '0.0.0.0 10.1.2.3 100.64.0.1 169.254.0.1 172.16.0.1 192.168.0.1 :: ::1 ::a00:1 fd00::1 fe80::1 64:ff9b::a00:1 2002:a00:1::';
  expect([...internal.split(' '), '11.0.0.1', '2a00::1'].filter(isPublicAddress)).toEqual([
    '11.0.0.1',
    '2a00::1',
  ]);
});

test('a patch changes only what it sends, and the audit log has who, before and after', async () => {
  const editor = (
    await platform.ok('POST', '/api/keys', {
      name: 'laptop',
      role: 'editor',
      email: 'editor@example.com',
    })
  ).api_key;
  const odd = { z: 'a\0b\ud800', a: [] };
  const made = await platform.ok(
    'POST',
    `${held.path}/scenarios`,
    scenario({ scenario_group: 'g', xfail: true, input: odd }),
  );
  const patched = await platform.ok(
    'PATCH',
    `${held.path}/scenarios/${made.id}`,
    { group: null, must_call: 'refund' },
    editor,
  );
  expect(patched).toEqual({
    ...made,
    group: null,
    must_call: ['refund'],
    updated_at: expect.any(String),
  });
  expect(JSON.stringify(patched.input)).toBe(JSON.stringify(odd));
  expect((await platform.ok('GET', '/api/audit')).items[0]).toMatchObject({
    actor: expect.stringMatching(/^editor@example.com \(key \d+\)$/),
    at: expect.stringMatching(/Z$/),
    object: `scenario ${made.id}`,
    before: { group: 'g' },
    after: { must_call: ['refund'] },
  });
});

test('lists are paged', async () => {
  const { items, ...page } = await platform.ok(
    'GET',
    `${held.path}/suites/1/scenarios?page=2&page_size=2`,
  );
  expect([items.map(({ name }) => name), page]).toEqual([
    ['three'],
    { total: 3, page: 2, page_size: 2 },
  ]);
});
