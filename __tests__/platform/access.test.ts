import { dirname } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { agent, config, GOOD } from '../support/fixtures.js';
import { Latch } from '../support/latch.js';
import { databasesFor, Platform } from '../support/platform/platform.js';
import { pullRequestRepo } from '../support/repo.js';

const ALL = 'admin editor viewer ci';
const READ = 'admin editor viewer';
const EDIT = 'admin editor';
const SUBMIT = 'admin editor ci';
const ADMIN = 'admin';

/** In every name that the first organisation gives. */
const MARK = 'ours';

describe.each(databasesFor('access'))('on %s', (database) => {
  let platform, repo, held, keys, latch, ours;
  let names = 0;
  const name = () => `${MARK}-${++names}`;
  const make = async (path, body) => (await platform.ok('POST', path, body)).id;
  const scenario = () => ({ name: name(), user_instruction: 'one', must_say: 'echo' });
  const spare = (kind, body) => make(`${ours.path}/${kind}`, { name: name(), ...body });
  const sample = () => ({ repo: ours.name, commit_sha: repo.sha('feature') });
  const [AGENT, REVIEW] = ['/api/agents/{agent_id}', '/api/ci/reviews/{review_id}'];

  // The route; who may call it; what a stranger gets; and the ids, query and body of a call that works.
  const TABLE = [
    ['GET /api/whoami', ALL, 200],
    ['GET /api/keys', ADMIN, 200],
    ['POST /api/keys', ADMIN, 200, () => ({ body: { name: 'new', role: 'ci' } })],
    [
      'DELETE /api/keys/{key_id}',
      ADMIN,
      404,
      async () => ({ key_id: await make('/api/keys', { name: name(), role: 'ci' }) }),
    ],
    ['GET /api/credentials', READ, 200],
    ['PUT /api/credentials', ADMIN, 200, () => ({ body: { name: 'new', value: 'x' } })],
    [
      'DELETE /api/credentials/{credential_id}',
      ADMIN,
      404,
      async () => ({
        credential_id: (await platform.ok('PUT', '/api/credentials', { name: name(), value: 'x' }))
          .id,
      }),
    ],
    ['GET /api/quota', READ, 200],
    ['PATCH /api/quota', ADMIN, 200, () => ({ body: { daily_trials: 1e6 } })],
    ['GET /api/audit', ADMIN, 200],
    ['GET /api/repos', READ, 200],
    [
      'POST /api/repos',
      ADMIN,
      422,
      () => ({ body: { repo: 'acme/x', clone_url: repo.path, agent_id: held.agent_id } }),
    ],
    [
      'DELETE /api/repos/{repo_id}',
      ADMIN,
      404,
      async () => ({
        repo_id: await make('/api/repos', { repo: `acme/${name()}`, clone_url: repo.path }),
      }),
    ],

    ['GET /api/members', ADMIN, 200],
    [
      'POST /api/members',
      ADMIN,
      200,
      () => ({ body: { email: 'new@example.com', role: 'viewer' } }),
    ],
    ['PATCH /api/members/{member_id}', ADMIN, 404, () => ({ body: { role: 'editor' } })],
    ['DELETE /api/members/{member_id}', ADMIN, 404],
    ['GET /api/github', READ, 200],
    ['DELETE /api/github/users', ADMIN, 204],
    // With no code from GitHub, those who may call these get no further than the body.
    ['POST /api/github/app', ADMIN, 422, () => ({ body: {}, isRefused: true })],
    ['POST /api/github/users', ADMIN, 422, () => ({ body: {}, isRefused: true })],

    ['GET /api/agents', READ, 200],
    [`GET ${AGENT}/trends`, READ, 404],
    [`POST ${AGENT}/reviews`, SUBMIT, 404, () => ({ body: { branch: 'feature' } })],
    ['POST /api/agents', EDIT, 200, () => ({ body: { name: `new-${++names}` } })],
    [`GET ${AGENT}`, READ, 404],
    [
      `PUT ${AGENT}`,
      EDIT,
      404,
      () => ({ ...held, body: { name: name(), config: { agent: config().agent } } }),
    ],
    [`POST ${AGENT}/publish`, EDIT, 404],
    [`GET ${AGENT}/versions`, READ, 404],
    [`GET ${AGENT}/versions/{version}`, READ, 404],
    [`GET ${AGENT}/gate`, READ, 404],
    [`PUT ${AGENT}/gate`, ADMIN, 404, () => ({ ...held, body: {} })],
    [`DELETE ${AGENT}/gate`, ADMIN, 404, () => held],
    [`PUT ${AGENT}/ci-suite`, EDIT, 404, () => ({ body: { ci_suite_id: ours.suite } })],
    [`DELETE ${AGENT}/ci-suite`, EDIT, 404],

    [`GET ${AGENT}/worlds`, READ, 404],
    [`POST ${AGENT}/worlds`, EDIT, 404, () => ({ body: { name: name(), entities: {} } })],
    [`GET ${AGENT}/worlds/{world_id}`, READ, 404],
    [`PUT ${AGENT}/worlds/{world_id}`, EDIT, 404, () => ({ body: { name: name(), entities: {} } })],
    [
      `DELETE ${AGENT}/worlds/{world_id}`,
      EDIT,
      404,
      async () => ({ world_id: await spare('worlds', { entities: {} }) }),
    ],

    [`GET ${AGENT}/scenarios`, READ, 404],
    [`POST ${AGENT}/scenarios`, EDIT, 404, () => ({ body: scenario() })],
    [`POST ${AGENT}/scenarios/import`, EDIT, 404, () => ({ body: { scenarios: [scenario()] } })],
    [`GET ${AGENT}/scenarios/{scenario_id}`, READ, 404],
    [`PATCH ${AGENT}/scenarios/{scenario_id}`, EDIT, 404, () => ({ body: { group: name() } })],
    [
      `DELETE ${AGENT}/scenarios/{scenario_id}`,
      EDIT,
      404,
      async () => ({ scenario_id: await spare('scenarios', scenario()) }),
    ],

    [`GET ${AGENT}/suites`, READ, 404],
    [`POST ${AGENT}/suites`, EDIT, 404, () => ({ body: { name: name() } })],
    [`GET ${AGENT}/suites/{suite_id}`, READ, 404],
    [`PATCH ${AGENT}/suites/{suite_id}`, EDIT, 404, () => ({ body: { description: name() } })],
    [
      `DELETE ${AGENT}/suites/{suite_id}`,
      EDIT,
      404,
      async () => ({ suite_id: await spare('suites') }),
    ],
    [`GET ${AGENT}/suites/{suite_id}/scenarios`, READ, 404],
    [`PUT ${AGENT}/suites/{suite_id}/scenarios`, EDIT, 404, () => ({ body: { scenario_ids: [] } })],
    [
      `DELETE ${AGENT}/suites/{suite_id}/scenarios/{scenario_id}`,
      EDIT,
      404,
      () =>
        platform
          .ok('PUT', `${ours.path}/suites/${ours.suite_id}/scenarios`, {
            scenario_ids: [ours.scenario_id],
          })
          .then(() => ({})),
    ],

    [
      'GET /api/ci/merge-base',
      SUBMIT,
      422,
      () => ({ query: `?repo=${ours.name}&head_sha=${repo.sha('feature')}` }),
    ],
    ['POST /api/ci/runs', SUBMIT, 422, () => ({ body: sample() })],
    ['GET /api/ci/runs', ALL, 200],
    ['GET /api/ci/runs/{run_id}', ALL, 404],
    [
      'POST /api/ci/reviews',
      SUBMIT,
      422,
      async () => ({ body: await platform.runs(repo, ours.name) }),
    ],
    ['GET /api/ci/reviews', ALL, 200],
    [`GET ${REVIEW}`, ALL, 404],
    ['GET /api/ci/traces/{trace_id}', ALL, 404],
    ['GET /ci/reviews/{review_id}', ALL, 404],
    ['GET /ci/traces/{trace_id}', ALL, 404],
    [
      `POST ${REVIEW}/cancel`,
      EDIT,
      404,
      async () => ({
        review_id: await platform.submit(repo, ours.name, { head: 'slow', epoch: name() }),
      }),
    ],
    [`POST ${REVIEW}/rerun`, SUBMIT, 404],
    [`POST ${REVIEW}/dismiss`, ADMIN, 404, () => ({ body: { reason: name() } })],
  ];

  beforeAll(async () => {
    [platform, latch] = await Promise.all([
      Platform.start(database, (each) =>
        each.serverArgs.push('--allow-clone', `other=${dirname(each.temp)}`),
      ),
      new Latch().start(),
    ]);
    latch.server.unref();
    keys = { stranger: await platform.operate('create', 'other') };
    for (const role of ALL.split(' ')) keys[role] = await platform.keyFor(role);
    const revoked = await platform.ok('POST', '/api/keys', { name: MARK, role: 'admin' });
    await platform.ok('DELETE', `/api/keys/${revoked.id}`);
    keys.revoked = revoked.api_key;
    await platform.ok('PUT', '/api/credentials', { name: MARK, value: 'x' });

    repo = pullRequestRepo({ 'agent.mjs': GOOD });
    repo.commitOn('slow', { 'agent.mjs': agent(`await fetch('${latch.url}');`) });
    repo.git('checkout', 'main');
    ours = await platform.adopt(repo, config(), { name: `${MARK}/agent` });
    held = { agent_id: await make('/api/agents', { name: name() }) };
    const review_id = await platform.submit(repo, ours.name);
    await platform.finished(review_id);
    Object.assign(ours, {
      agent_id: ours.id,
      version: 1,
      member_id: await make('/api/members', { email: `${MARK}@example.com`, role: 'viewer' }),
      review_id,
      trace_id: 1,
      run_id: review_id - 1,
      suite_id: await spare('suites'),
      scenario_id: await spare('scenarios', scenario()),
      world_id: await spare('worlds', { entities: {} }),
    });
  });

  test('the table has every route that takes a key', async () => {
    const { paths } = await platform.ok('GET', '/api/openapi.json', undefined, null);
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
    );
    const listed = TABLE.map(([route]) => route);
    expect(routes.filter((route) => !listed.includes(route))).toEqual([
      'GET /api/health',
      'POST /api/auth/device',
      'POST /api/auth/device/token',
    ]);
    expect(await platform.ok('GET', '/api/health', undefined, null)).toMatchObject({
      checks: { database: true, workers: true },
    });
  });

  test.each(TABLE.map(([route, roles, ...rest]) => [route, roles, rest]))(
    '%s is for %s',
    async (route, roles, [strangerGets, prepare = () => ({})]) => {
      const [method, template] = route.split(' ');
      const send = ({ body, query = '', ...ids }, key) =>
        platform.request(
          method,
          template.replace(/\{(\w+)\}/g, (_, id) => ids[id] ?? ours[id]) + query,
          body,
          key,
        );
      const changes = async () => (await platform.ok('GET', '/api/audit?page_size=1')).total;

      const call = await prepare();
      const before = await changes();
      const others = ALL.split(' ').filter((role) => !roles.includes(role));
      const statuses = {};
      for (const who of ['nobody', 'revoked', 'stranger', ...others]) {
        const { status, body } = await send(call, keys[who] ?? null);
        statuses[who] = status;
        // A refusal may repeat what it was sent.
        expect(
          JSON.stringify(body).replaceAll(status === 422 ? ours.name : '\0', ''),
        ).not.toContain(MARK);
      }
      expect(statuses).toEqual({
        nobody: 401,
        revoked: 401,
        stranger: strangerGets,
        ...Object.fromEntries(others.map((role) => [role, 403])),
      });
      expect(await changes()).toBe(before);

      for (const [index, role] of roles.split(' ').entries()) {
        const { status, body } = await send(index === 0 ? call : await prepare(), keys[role]);
        expect([role, (call.isRefused ? status === 422 : status < 300) || body]).toEqual([
          role,
          true,
        ]);
      }
    },
  );
});
