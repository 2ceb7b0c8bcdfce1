import { randomUUID } from 'node:crypto';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';
import pg from 'pg';
import { copyEmptyPglite, UNOPTIMISED } from './empty-pglite.js';
import { newFolder, projectRoot } from '../folders.js';
import { onPath, runCli, start, until } from '../processes.js';
import { inTurn, timesOf } from '../soak.js';

/** A PostgreSQL server that asks for a password, with a user who may create databases. */
const POSTGRES = process.env.TEST_DATABASE_URL;

export const hasPostgres = Boolean(POSTGRES);
export const hasSandbox = Boolean(onPath('bwrap'));
export const DATABASES = hasPostgres ? ['PGlite', 'PostgreSQL'] : ['PGlite'];

/** Files whose tests build on each other, and so cannot take turns one by one. */
const WHOLE_FILES = inTurn(['walk', 'access'], DATABASES);

/** The databases that such a file runs on: one, in turn, or all of them in a soak. */
export function databasesFor(file: 'walk' | 'access') {
  return WHOLE_FILES.filter(([each]) => each === file).map(([, database]) => database);
}

/** The name that the example events give their repository. */
export const REPO = 'Codertocat/Hello-World';

export const PASSWORD = 'correct horse battery';

const platforms = [];
afterAll(() => Promise.all(platforms.map((platform) => platform.remove())));

async function query(url, text, values = []) {
  const client = new pg.Client({ connectionString: url });
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** A real server; on PostgreSQL, with `workerCount` workers. It may clone the tests' repositories. */
export class Platform {
  dataDir = join(newFolder(), 'data');
  temp = newFolder();
  port = '0';
  env = { RUNNER_TEMP: this.temp };
  workerCount = timesOf(1, 2);
  workers = [];
  processes = [];
  log = '';
  serverArgs = ['--allow-clone', dirname(this.temp)];
  workerArgs = hasSandbox ? [] : ['--no-sandbox'];

  /** `database` may also be `none yet`, for a server that has to make its own PGlite. */
  static async start(database = DATABASES.at(-1), configure = (_) => _) {
    const platform = new Platform();
    platforms.push(platform);
    if (database === 'PostgreSQL') {
      platform.database = `test_${randomUUID().replaceAll('-', '')}`;
      await query(POSTGRES, `create database ${platform.database}`);
      platform.env.DATABASE_URL = new URL(platform.database, POSTGRES).href;
    } else if (database === 'PGlite') copyEmptyPglite(platform.dataDir);
    await configure(platform);
    await platform.startServer();
    if (platform.database)
      await Promise.all(Array.from({ length: platform.workerCount }, () => platform.startWorker()));
    return platform;
  }

  /** Starts one of the operator's commands on this platform's data. */
  startCommand(args) {
    const cli = join(projectRoot, 'dist/cli/index.js');
    const all = [UNOPTIMISED, cli, ...args, '--data-dir', this.dataDir];
    return start(process.execPath, all, { cwd: this.temp, env: this.env });
  }

  async launch(args, ready) {
    const started = this.startCommand([...args, ...this.workerArgs]);
    this.processes.push(started);
    let output = '';
    for (const stream of [started.child.stdout, started.child.stderr])
      stream.on('data', (chunk) => ((output += chunk), (this.log += chunk)));
    await until(() => ready.test(output) || started.child.exitCode !== null, 60);
    if (!ready.test(output)) throw new Error(output);
    return { ...started, output };
  }

  async startServer() {
    this.server = await this.launch(
      ['serve', '--port', this.port, ...this.serverArgs],
      /Listening on/,
    );
    [, this.url, this.port] = /Listening on (http:\/\/[\d.]+:(\d+))/.exec(this.server.output);
    this.key ??= /pk_live_\w+/.exec(this.server.output)[0];
  }

  async startWorker() {
    this.workers.push(await this.launch(['worker'], /runs up to/));
  }

  async stop(started, signal = 'SIGTERM') {
    started.child.kill(signal);
    return started.finished;
  }

  async remove() {
    await Promise.all(this.processes.map((started) => this.stop(started)));
    if (this.database)
      await query(POSTGRES, `drop database if exists ${this.database} with (force)`);
  }

  sql(text, values = []) {
    return query(this.env.DATABASE_URL, text, values);
  }

  /** Runs `dystopic org`, for which PGlite's server has to stop. Gives the key that it prints. */
  async operate(...args) {
    if (!this.database) await this.stop(this.server);
    const { stdout } = await this.startCommand(['org', ...args]).finished;
    if (!this.database) await this.startServer();
    return stdout.trim();
  }

  async request(method, path, body = undefined, key = this.key) {
    const response = await fetch(this.url + path, {
      method,
      headers: key ? { authorization: `Bearer ${key}` } : {},
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      body: isJson ? JSON.parse(text) : text,
    };
  }

  /** The body of a request that has to work. */
  async ok(method, path, body = undefined, key = this.key) {
    const reply = await this.request(method, path, body, key);
    if (reply.status >= 300)
      throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  async keyFor(role) {
    return (await this.ok('POST', '/api/keys', { name: role, role })).api_key;
  }

  /** Sends a form as a browser on one of the dashboard's pages would. With no `fields`, gets the page. */
  async browse(cookie, path, fields = undefined, headers = {}) {
    const response = await fetch(this.url + path, {
      method: fields ? 'POST' : 'GET',
      headers: { cookie, origin: this.url, accept: 'text/html', ...headers },
      body: fields && new URLSearchParams(fields),
      redirect: 'manual',
    });
    return { status: response.status, headers: response.headers, text: await response.text() };
  }

  /** Gives a new member's id and the cookie of their session. */
  async member(role, email = `${role}@example.com`, key = this.key) {
    const { id, join_url: link } = await this.ok('POST', '/api/members', { email, role }, key);
    const { headers } = await this.browse('', new URL(link).pathname, { password: PASSWORD });
    return { id, email, link, cookie: headers.getSetCookie()[0].split(';')[0] };
  }

  cli(cwd, args, env = {}) {
    return runCli(cwd, args.map(String), {
      DYSTOPIC_BASE_URL: this.url,
      DYSTOPIC_API_KEY: this.key,
      ...env,
    });
  }

  /** Gives a repository a published agent, with this config's scenarios and gate. */
  async adopt(
    repo,
    { scenarios, gate, ...config },
    { name = `acme/${randomUUID()}`, ...rest } = {},
  ) {
    const { id } = await this.ok('POST', '/api/agents', { name, config, ...rest });
    const path = `/api/agents/${id}`;
    const suite = await this.ok('POST', `${path}/suites`, { name: 'default' });
    await this.ok('POST', `${path}/scenarios/import`, { scenarios, suite_id: suite.id });
    await this.ok('PUT', `${path}/gate`, gate);
    await this.ok('POST', `${path}/publish`);
    await this.ok('POST', '/api/repos', { repo: name, clone_url: repo.path, agent_id: id });
    return { id, name, path, suite: suite.id };
  }

  /** Submits both runs, and gives the body that pairs them. */
  async runs(repo, name, { base = 'main', head = 'feature', ...rest } = {}) {
    const run = async (ref) =>
      (await this.ok('POST', '/api/ci/runs', { repo: name, commit_sha: repo.sha(ref), ...rest }))
        .config_hash;
    return {
      repo: name,
      head_sha: repo.sha(head),
      head_config_hash: await run(head),
      base_sha: base && repo.sha(base),
      base_config_hash: base && (await run(base)),
    };
  }

  async submit(repo, name, options = {}) {
    return (await this.ok('POST', '/api/ci/reviews', await this.runs(repo, name, options))).id;
  }

  async finished(id) {
    for (;;) {
      const review = await this.ok('GET', `/api/ci/reviews/${id}?wait=20&traces=true`);
      if (review.status !== 'pending') return review;
    }
  }

  async review(repo, name, options = {}) {
    return this.finished(await this.submit(repo, name, options));
  }
}

/** A platform on each database, shared by a file's tests. It starts when a test first asks for it. */
export function sharedPlatforms(configure) {
  const started = {};
  return (database) => (started[database] ??= Platform.start(database, configure));
}
