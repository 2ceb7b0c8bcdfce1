import { createHmac, generateKeyPairSync, randomUUID, verify } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { example } from './events.js';
import { GitServer } from './git-server.js';
import { FakeGitHub, NOT_FOUND } from './api.js';
import { REPO } from '../platform/platform.js';

export const APP_BOT = { login: 'gate[bot]', type: 'Bot' };
export const REPO_ID = 186853002;
const [APP_ID, INSTALLATION_ID, WEBHOOK_SECRET] = [37, 5, 'the secret of the webhooks'];

/** By operation, the permission that an installation's token needs. */
const NEEDS = {
  createCheck: 'checks',
  updateCheck: 'checks',
  listChecks: 'checks',
  getPull: 'pull_requests',
  listComments: 'pull_requests',
  createComment: 'pull_requests',
  updateComment: 'pull_requests',
  deleteComment: 'pull_requests',
};

/** A GitHub with one private repository, on which an App can be made and installed. It has an Enterprise Server's paths. */
export class FakeGitHubApp extends FakeGitHub {
  paths = { rest: '/api/v3', graphql: '/api/graphql' };
  keys = generateKeyPairSync('rsa', { modulusLength: 2048 });
  /** By token, what it was minted for. */
  tokens = new Map();
  /** Who is signed in, in the browser. */
  visitor = 'admin';
  isInstalled = false;

  constructor(repo, product = undefined) {
    super(product);
    this.operations = {
      ...this.operations,
      'apps/create-from-manifest': 'convertManifest',
      'apps/get-repo-installation': 'getInstallation',
      'apps/create-installation-access-token': 'createToken',
      'users/get-authenticated': 'getUser',
      'repos/get': 'getRepo',
      'checks/list-for-ref': 'listChecks',
      'checks/update': 'updateCheck',
    };
    const mayRead = (sent) =>
      this.tokens.get(atob(sent.replace(/^Basic |^undefined/, '')).split(':')[1])?.permissions
        .contents;
    this.git = new GitServer(repo, mayRead).server;
  }

  async serve(request, response) {
    const { pathname: path, searchParams: query } = new URL(request.url, this.url);
    const back = (url, code) =>
      response
        .writeHead(302, { location: `${url}?code=${code}&state=${query.get('state')}` })
        .end();
    if (path.startsWith(`/${REPO}.git/`)) return this.git.emit('request', request, response);
    if (path.endsWith('/settings/apps/new')) {
      this.manifest = JSON.parse(new URLSearchParams(await text(request)).get('manifest'));
      return back(this.manifest.redirect_url, 'manifest');
    }
    this.isInstalled ||= path.endsWith('/installations/new');
    if (/\/installations\/new$|\/oauth\/authorize$/.test(path))
      return back(this.manifest.callback_urls[0], this.visitor);
    if (path !== '/login/oauth/access_token') return super.serve(request, response);
    const { code } = JSON.parse(await text(request));
    response.writeHead(200, { 'content-type': 'application/json' });
    return response.end(
      JSON.stringify({ access_token: `ghu_${code}`, token_type: 'bearer', scope: '' }),
    );
  }

  userWith(token = '', operation) {
    if (operation === 'convertManifest') return {};
    if (operation === 'getUser') return token.startsWith('ghu_') && { login: token.slice(4) };
    if (['getInstallation', 'createToken'].includes(operation)) {
      const [header, claims, signature = ''] = token.split('.');
      return (
        verify(
          'sha256',
          Buffer.from(`${header}.${claims}`),
          this.keys.publicKey,
          Buffer.from(signature, 'base64url'),
        ) && APP_BOT
      );
    }
    const grant = this.tokens.get(token);
    return grant
      ? (!NEEDS[operation] || grant.permissions[NEEDS[operation]]) && APP_BOT
      : super.userWith(token);
  }

  convertManifest() {
    const pem = this.keys.privateKey.export({ type: 'pkcs1', format: 'pem' });
    const own = {
      id: APP_ID,
      name: this.manifest.name,
      html_url: `${this.url}/apps/gate`,
      pem,
      webhook_secret: WEBHOOK_SECRET,
    };
    return [201, { ...this.api.example('integration-from-manifest'), ...own }];
  }

  getInstallation({ owner, repo }) {
    if (!this.isInstalled || `${owner}/${repo}` !== REPO) return NOT_FOUND;
    const installation = this.api.example('installation');
    return [200, { ...installation, id: INSTALLATION_ID, account: null }];
  }

  createToken({ permissions, repository_ids: ids, repositories: names }) {
    const granted = this.manifest.default_permissions;
    if (
      Object.entries(permissions).some(([name, level]) => ![level, 'write'].includes(granted[name]))
    )
      this.violations.push(`the manifest does not grant ${JSON.stringify(permissions)}`);
    const token = `ghs_${randomUUID()}`;
    this.tokens.set(token, { permissions, repositories: ids ?? names });
    return [
      201,
      {
        token,
        expires_at: new Date(Date.now() + 3_600_000).toISOString(),
        permissions,
        repository_selection: 'selected',
      },
    ];
  }

  getUser(_, __, { login }) {
    return [
      200,
      {
        ...this.api.example('private-user-response-with-public-and-private-profile-information'),
        login,
        id: this.showUser({}).id,
      },
    ];
  }

  getRepo() {
    const repo = this.api.example('full-repository-default-response');
    // In these, the description's example lags behind its schema.
    const mended = {
      language: null,
      parent: undefined,
      source: undefined,
      template_repository: null,
    };
    return [200, { ...repo, ...mended, id: REPO_ID }];
  }

  createCheck(check, _, user) {
    const made = { ...check, id: this.nextId++, by: user.login, states: [check.status] };
    this.checks.push(made);
    return [201, this.showCheck(made)];
  }

  updateCheck({ check_run_id: id, ...changes }) {
    const check = this.checks.find((each) => each.id === Number(id));
    if (check.states.at(-1) !== changes.status) check.states.push(changes.status);
    return [200, this.showCheck(Object.assign(check, changes))];
  }

  listChecks({ ref, check_name: name }) {
    const found = this.checks.filter(
      (check) => check.head_sha === ref && check.name === name && check.by === APP_BOT.login,
    );
    return [
      200,
      { total_count: found.length, check_runs: found.map((check) => this.showCheck(check)) },
    ];
  }

  showCheck({ id, external_id: external = '' }) {
    return {
      ...this.api.example('check-run-example-of-completed-conclusion'),
      id,
      external_id: external,
    };
  }

  /** What GitHub sends when someone presses a check's re-run button. */
  rerunOf({ id, head_sha: sha }, secret = WEBHOOK_SECRET) {
    const payload = example('check_run', 'rerequested');
    Object.assign(payload.check_run, { id, head_sha: sha });
    payload.repository.id = REPO_ID;
    const body = JSON.stringify(payload);
    const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
    return { body, headers: { 'x-github-event': 'check_run', 'x-hub-signature-256': signature } };
  }

  async deliver({ body, headers }) {
    const sent = {
      method: 'POST',
      body,
      headers: { ...headers, 'x-github-delivery': randomUUID() },
    };
    return (await fetch(this.manifest.hook_attributes.url, sent)).status;
  }
}
