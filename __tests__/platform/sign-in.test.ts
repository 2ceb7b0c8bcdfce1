import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { newFolder } from '../support/folders.js';
import { PASSWORD, Platform } from '../support/platform/platform.js';
import { runCli, startBundle, until } from '../support/processes.js';

let platform, admin;
beforeAll(async () => {
  platform = await Platform.start(undefined, (each) => (each.workerCount = 0));
  admin = await platform.member('admin');
});

const signIn = (email, password = PASSWORD, path = '/login') =>
  platform.browse('', path, { email, password });
const isSignedIn = async (cookie) => (await platform.browse(cookie, '/agents')).status === 200;

test('a session’s cookie is kept from scripts and other sites, and ends on the server', async () => {
  const { email, link } = await platform.member('editor');
  expect((await platform.browse('', new URL(link).pathname, { password: PASSWORD })).status).toBe(
    404,
  );
  const { headers } = await signIn(
    email.toUpperCase(),
    PASSWORD,
    '/login?next=//elsewhere.example',
  );
  const [set] = headers.getSetCookie();
  expect([headers.get('location'), set]).toEqual([
    '/',
    expect.stringMatching(/HttpOnly; SameSite=Lax$/),
  ]);
  const [cookie] = set.split(';');
  expect(await isSignedIn(cookie)).toBe(true);
  expect((await fetch(`${platform.url}/api/agents`, { headers: { cookie } })).status).toBe(401);
  await platform.browse(cookie, '/logout', {});
  expect(await isSignedIn(cookie)).toBe(false);
});

test('behind HTTPS the cookie is secure, and links and forms go by the public address', async () => {
  const address = 'https://gate.example';
  const behind = await Platform.start(undefined, (each) => {
    each.workerCount = 0;
    each.serverArgs.push('--public-url', address);
  });
  const { join_url: link } = await behind.ok('POST', '/api/members', {
    email: 'a@example.com',
    role: 'viewer',
  });
  const { headers } = await behind.browse(
    '',
    link.replace(address, ''),
    { password: PASSWORD },
    { origin: address },
  );
  expect(headers.getSetCookie()).toEqual([expect.stringMatching(/^__Secure-.*; Secure;/)]);
});

test.each([
  [{ origin: 'http://elsewhere.example' }],
  [{ origin: 'null', 'sec-fetch-site': 'same-site' }],
  [{ origin: '', 'content-type': 'text/plain' }],
])('a form from another site is refused: %j', async (headers) => {
  const { total } = await platform.ok('GET', '/api/keys');
  expect(
    (
      await platform.browse(
        admin.cookie,
        '/keys',
        { _form: 'key', name: 'theirs', role: 'admin' },
        headers,
      )
    ).status,
  ).toBe(403);
  expect(await platform.ok('GET', '/api/keys')).toMatchObject({ total });
});

test('ten wrong passwords lock an account for a while, whether or not it exists', async () => {
  const { email } = await platform.member('viewer', 'guessed@example.com');
  for (const account of [email, 'nobody@example.com']) {
    const attempts = await Promise.all(
      Array.from({ length: 12 }, () => signIn(account, 'a wrong password')),
    );
    expect(attempts.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), 429, 429]);
  }
  expect((await signIn(email)).status).toBe(429);
});

test('a removed admin’s keys and links go with them, but not the workflow’s key', async () => {
  const { id, cookie } = await platform.member('admin', 'leaving@example.com');
  const secretOf = async (path, fields) =>
    /class="secret">([^<]+)/.exec((await platform.browse(cookie, path, fields)).text)[1];
  const keys = await Promise.all(
    ['admin', 'ci'].map((role) => secretOf('/keys', { _form: 'key', name: role, role })),
  );
  const link = await secretOf('/members', {
    _form: 'invite',
    email: 'friend@example.com',
    role: 'admin',
  });
  await platform.ok('DELETE', `/api/members/${id}`);
  const replies = await Promise.all([
    ...keys.map((key) => platform.request('GET', '/api/whoami', undefined, key)),
    fetch(link),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([401, 200, 404]);
});

test('one address in two organisations is two accounts', async () => {
  const email = 'both@example.com';
  const ours = await platform.member('viewer', email);
  await platform.member('admin', email, await platform.operate('create', 'second'));
  expect((await platform.browse(ours.cookie, '/keys')).status).toBe(403);
  const { headers } = await platform.browse('', '/login', {
    email,
    password: PASSWORD,
    org: 'second',
  });
  expect((await platform.browse(headers.getSetCookie()[0].split(';')[0], '/keys')).text).toContain(
    '<bdi>second</bdi>',
  );
});

test('auth login gets a key through the browser, which goes with the member’s role', async () => {
  const member = await platform.member('editor', 'cli@example.com');
  const home = newFolder();
  const opened = join(home, 'opened');
  writeFileSync(join(home, 'browser'), `#!/bin/sh\necho "$1" > ${opened}`, { mode: 0o755 });
  const env = { HOME: home, BROWSER: join(home, 'browser'), DYSTOPIC_BASE_URL: platform.url };
  const logIn = async (answer, ...flags) => {
    const { child, finished } = startBundle('cli', ['auth', 'login', ...flags], { cwd: home, env });
    let said = '';
    child.stderr.on('data', (chunk) => (said += chunk));
    await until(() => said.includes('Waiting'));
    const [, path, code] = /(\/device\S+) and check that it shows (\S+)\./.exec(said);
    expect((await platform.browse('', path, { _form: 'approve' })).headers.get('location')).toMatch(
      /^\/login\?next=%2Fdevice/,
    );
    expect((await platform.browse(member.cookie, path)).text).toContain(code);
    await platform.browse(member.cookie, path, { _form: answer });
    return { ...(await finished), path };
  };

  expect(await logIn('deny', '--no-browser')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('turned down'),
  });
  expect(existsSync(opened)).toBe(false);
  const { code, path } = await logIn('approve');
  expect([code, readFileSync(opened, 'utf8').trim()]).toEqual([0, platform.url + path]);
  const whoami = () => runCli(home, ['whoami', '--json'], env);
  expect(JSON.parse((await whoami()).stdout)).toMatchObject({
    email: member.email,
    role: 'editor',
  });
  expect((await runCli(home, ['auth', 'login'], env)).stderr).toContain('is kept');

  await platform.ok('PATCH', `/api/members/${member.id}`, { role: 'viewer' });
  expect([
    (await whoami()).code,
    (await platform.browse(member.cookie, '/agents/new')).status,
  ]).toEqual([1, 403]);
  await platform.ok('DELETE', `/api/members/${member.id}`);
  expect([await isSignedIn(member.cookie), (await signIn(member.email)).status]).toEqual([
    false,
    401,
  ]);
});
