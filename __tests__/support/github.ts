import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { StandIn } from './stand-in.js';

export const TOKEN = 'ghs_JobTokenOfThisTest0123456789';
export const BOT = { login: 'github-actions[bot]', type: 'Bot' };

/** A stand-in for the parts of GitHub's API that the Action calls, with GitHub's limits. */
export class FakeGitHub extends StandIn {
  comments = [];
  checks = [];
  requests = [];
  draft = false;
  /** By number: `{user, head}`. */
  pulls = {};
  /** By login. GitHub gives everyone else "read" on a public repository. */
  permissions = { writer: 'write', admin: 'admin', Codertocat: 'write' };
  /** By operation: `{status, message, headers, times, afterEffect}`. */
  faults = {};

  server = createServer(async (request, response) => {
    const url = new URL(request.url, this.url);
    const body = JSON.parse((await text(request)) || '{}');
    const [status, reply, headers] = this.answer(request, url, body);
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify(reply));
  });

  /** With no `issue`, it shows on every pull request. */
  addComment(user, body, rest = {}) {
    const time = '2027-01-02T10:00:00Z';
    const comment = {
      id: 1000 + this.comments.length,
      user,
      body,
      created_at: time,
      updated_at: time,
      ...rest,
    };
    this.comments.push(comment);
    return comment;
  }

  get ownComments() {
    return this.comments.filter(({ user }) => user.login === BOT.login);
  }

  deny(...operations) {
    for (const name of operations) {
      this.faults[name] = { status: 403, message: 'Resource not accessible by integration' };
    }
  }

  answer({ method, headers }, url, body) {
    if (!headers.authorization?.endsWith(` ${TOKEN}`)) return [401, { message: 'Bad credentials' }];
    const route = `${method} ${url.pathname.replace(/^\/repos\/[^/]+\/[^/]+/, '').replace(/\d+|(?<=collaborators\/)[^/]+/, 'N')}`;
    const operation = {
      'GET /pulls/N': 'getPull',
      'GET /issues/N/comments': 'listComments',
      'POST /issues/N/comments': 'createComment',
      'PATCH /issues/comments/N': 'updateComment',
      'POST /check-runs': 'createCheck',
      'GET /collaborators/N/permission': 'getPermission',
      'POST /graphql': 'viewer',
    }[route];
    this.requests.push({ operation, path: url.pathname });
    if (!operation) return [404, { message: 'Not Found' }];

    const fault = this.faults[operation];
    if (!fault || fault.times-- <= 0) return this[operation](url, body);
    if (fault.afterEffect) this[operation](url, body);
    return [fault.status, { message: fault.message ?? 'Server Error' }, fault.headers];
  }

  getPull(url) {
    return [200, { draft: this.draft, ...this.pulls[numberIn(url)] }];
  }

  getPermission(url) {
    return [200, { permission: this.permissions[url.pathname.split('/').at(-2)] ?? 'read' }];
  }

  viewer() {
    return [200, { data: { viewer: { login: BOT.login } } }];
  }

  listComments(url) {
    const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
    const page = Number(url.searchParams.get('page') ?? 1);
    url.searchParams.set('page', String(page + 1));
    const all = this.comments.filter(({ issue }) => [undefined, numberIn(url)].includes(issue));
    const link = page * size < all.length ? { link: `<${url}>; rel="next"` } : {};
    return [200, all.slice((page - 1) * size, page * size), link];
  }

  createComment(_, { body }) {
    return body.length > 65_536 ? tooLong : [201, this.addComment(BOT, body)];
  }

  updateComment(url, { body }) {
    const comment = this.comments.find(({ id }) => url.pathname.endsWith(`/${id}`));
    return body.length > 65_536 ? tooLong : [200, Object.assign(comment, { body })];
  }

  createCheck(_, check) {
    if (Buffer.byteLength(check.output.summary) > 65_535) return tooLong;
    this.checks.push(check);
    return [201, { id: this.checks.length, ...check }];
  }
}

const numberIn = (url) => Number(/\/(\d+)/.exec(url.pathname)[1]);

const tooLong = [422, { message: 'Validation Failed' }];
