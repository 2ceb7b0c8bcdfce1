import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { ApiDescription } from './openapi.js';
import { BREAKS, StandIn } from './stand-in.js';

export const TOKEN = 'ghs_JobTokenOfThisTest0123456789';
const BOT = { login: 'github-actions[bot]', type: 'Bot' };

/** By the description's id, the method that answers. */
const OPERATIONS = {
  'pulls/get': 'getPull',
  'issues/list-comments': 'listComments',
  'issues/create-comment': 'createComment',
  'issues/update-comment': 'updateComment',
  'issues/delete-comment': 'deleteComment',
  'checks/create': 'createCheck',
  'checks/list-for-ref': 'listChecks',
  'repos/get-collaborator-permission-level': 'getPermission',
};

const descriptions = new Map();

/**
 * A stand-in for the parts of GitHub's API that the Action calls, with GitHub's limits. Each request
 * and reply that departs from GitHub's description is listed in `violations`.
 */
export class FakeGitHub extends StandIn {
  comments = [];
  checks = [];
  requests = [];
  violations = [];
  draft = false;
  /** `open`, `closed` or `merged`. */
  state = 'open';
  /** Whose token it is. */
  user = BOT;
  /** By number: `{author, headSha}`. */
  pulls = {};
  /** By login. GitHub gives everyone else "read" on a public repository. */
  permissions = { writer: 'write', admin: 'admin', Codertocat: 'write' };
  /** By operation: `{status, message, headers, times, afterEffect}`, or `{breaks}` with a key of `BREAKS`. */
  faults = {};
  /** Awaited with the operation's name before it takes effect. */
  before = () => undefined;
  nextId = 1000;

  /** With a `product` such as `ghes-3.17`, it is an Enterprise Server. */
  constructor(product = 'api.github.com') {
    super();
    this.product = product;
    this.paths = product.startsWith('ghes')
      ? { rest: '/api/v3', graphql: '/api/graphql' }
      : { rest: '', graphql: '/graphql' };
  }

  operations = OPERATIONS;
  server = createServer((request, response) => this.serve(request, response));

  async serve(request, response) {
    const sent = await text(request);
    const url = new URL(request.url, this.url);
    const [status, reply, headers] = await this.answer(request, url, sent && JSON.parse(sent));
    if (status in BREAKS) return BREAKS[status](response);
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify(reply));
  }

  /** Whose a token is, if it may call the operation. */
  userWith(token) {
    return token === TOKEN ? this.user : undefined;
  }

  get apiUrl() {
    return this.url + this.paths.rest;
  }

  get api() {
    if (!descriptions.has(this.product))
      descriptions.set(this.product, new ApiDescription(this.product));
    return descriptions.get(this.product);
  }

  /** With no `issue`, it shows on every pull request. */
  addComment(user, body, rest = {}) {
    const time = '2027-01-02T10:00:00Z';
    const comment = { id: this.nextId++, user, body, created_at: time, updated_at: time, ...rest };
    this.comments.push(comment);
    return comment;
  }

  get ownComments() {
    return this.comments.filter(({ user }) => user.login === this.user.login);
  }

  deny(...operations) {
    for (const name of operations) {
      this.faults[name] = { status: 403, message: 'Resource not accessible by integration' };
    }
  }

  async answer({ method, headers }, url, body) {
    const { name, run: runAs } = this.resolve(method, url, body || undefined);
    const user = this.userWith(headers.authorization?.split(' ')[1], name);
    if (!user) return [401, { message: 'Bad credentials' }];
    const run = () => runAs(user);
    this.requests.push({ operation: name, path: url.pathname });
    await this.before(name);
    const fault = this.faults[name];
    if (!fault || fault.times-- <= 0) return run();
    if (fault.afterEffect) run();
    return [fault.breaks ?? fault.status, { message: fault.message ?? 'No' }, fault.headers];
  }

  resolve(method, url, body) {
    const { pathname: path, searchParams } = url;
    if (path === this.paths.graphql) return { name: 'viewer', run: (user) => this.viewer(user) };
    const { operation, params } =
      (path.startsWith(this.paths.rest) &&
        this.api.route(method, path.slice(this.paths.rest.length))) ||
      {};
    const name = this.operations[operation?.operationId];
    const note = (faults) => this.violations.push(...faults.map((each) => `${path}: ${each}`));
    if (!name) {
      note([`the stand-in has no ${method} for it`]);
      return { name, run: () => NOT_FOUND };
    }
    const given = { ...params, ...Object.fromEntries(searchParams) };
    note(this.api.faultsOfRequest(operation, given, body));
    const run = (user) => {
      const reply = this[name]({ ...given, ...body }, url, user);
      // The description leaves out that what is gone cannot be changed.
      if (reply !== NOT_FOUND) note(this.api.faultsOfReply(operation, reply[0], reply[1]));
      return reply;
    };
    return { name, run };
  }

  getPull({ pull_number: number }) {
    const pull = this.api.example('pull-request');
    const { author = 'Codertocat', headSha = pull.head.sha } = this.pulls[number] ?? {};
    const user = { ...pull.user, login: author };
    // In these two, the description's example lags behind its schema.
    return [
      200,
      {
        ...pull,
        labels: [],
        requested_teams: [],
        draft: this.draft,
        state: this.state === 'open' ? 'open' : 'closed',
        merged: this.state === 'merged',
        user,
        head: { ...pull.head, sha: headSha },
      },
    ];
  }

  getPermission({ username }) {
    const permission = this.permissions[username] ?? 'read';
    const user = this.showUser({ login: username, role_name: permission });
    return [200, { permission, role_name: permission, user }];
  }

  viewer({ login }) {
    return [200, { data: { viewer: { login } } }];
  }

  listComments({ issue_number: number, per_page: wanted = 30, page = 1 }, url) {
    const size = Math.min(100, wanted);
    url.searchParams.set('page', String(Number(page) + 1));
    const all = this.comments.filter(({ issue }) => [undefined, Number(number)].includes(issue));
    const link = page * size < all.length ? { link: `<${url}>; rel="next"` } : {};
    return [200, all.slice((page - 1) * size, page * size).map(this.showComment), link];
  }

  createComment({ body }, _, user) {
    if (body.length > 65_536) return TOO_LONG;
    return [201, this.showComment(this.addComment(user, body))];
  }

  updateComment({ comment_id: id, body }) {
    const comment = this.comments.find((each) => each.id === Number(id));
    if (!comment) return NOT_FOUND;
    return body.length > 65_536
      ? TOO_LONG
      : [200, this.showComment(Object.assign(comment, { body }))];
  }

  deleteComment({ comment_id: id }) {
    const index = this.comments.findIndex((each) => each.id === Number(id));
    if (index < 0) return NOT_FOUND;
    this.comments.splice(index, 1);
    return [204];
  }

  createCheck(check) {
    if (Buffer.byteLength(check.output.summary) > 65_535) return TOO_LONG;
    this.checks.push(check);
    return [201, this.api.example('check-run-example-of-completed-conclusion')];
  }

  listChecks({ ref, check_name: name }) {
    const example = this.api.example('check-run-example-of-completed-conclusion');
    const found = this.checks.flatMap((check, index) =>
      check.head_sha === ref && check.name === name
        ? {
            ...example,
            id: index + 1,
            conclusion: check.conclusion,
            external_id: check.external_id ?? '',
            output: { ...example.output, title: check.output.title },
          }
        : [],
    );
    return [200, { total_count: found.length, check_runs: found }];
  }

  showUser(user) {
    return { ...this.api.example('issue-comment').user, ...user };
  }

  showComment = ({ id, body, created_at, updated_at, user, viaApp }) => ({
    ...this.api.example('issue-comment'),
    id,
    body,
    created_at,
    updated_at,
    user: this.showUser(user),
    performed_via_github_app: viaApp ? this.api.example('integration') : null,
  });
}

export const NOT_FOUND = [404, { message: 'Not Found' }];
const TOO_LONG = [422, { message: 'Validation Failed', documentation_url: 'https://docs.example' }];
