import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { runAction } from '../support/action.js';
import { agent, project } from '../support/fixtures.js';
import { pullRequest } from '../support/github/events.js';
import { newFolder, projectRoot, writeFiles } from '../support/folders.js';
import { startServer } from '../support/models/models.js';
import { Platform } from '../support/platform/platform.js';
import { reviewWithCli, runCli, start } from '../support/processes.js';
import { pullRequestRepo, Repo } from '../support/repo.js';

let platform;
beforeAll(async () => {
  platform = await Platform.start();
});

async function done(repo, ...args) {
  const { code, stdout, stderr } = await platform.cli(repo.path, args);
  if (code !== 0) throw new Error(`${args.join(' ')}: ${stderr}`);
  return stdout.trim();
}

test('a pushed config gets the verdict that it gets locally, whatever head does to its harness', async () => {
  const repo = new Repo();
  cpSync(join(projectRoot, 'examples/support-agent'), join(repo.path, 'support'), {
    recursive: true,
  });
  const read = (file) => readFileSync(join(repo.path, 'support', file), 'utf8');
  // JSON alone would make 49 of this.
  repo.commit({
    'support/scenarios.yaml': `${read('scenarios.yaml')}\n- { name: spelt, user_instruction: Refund order 1001., must_not_say: 49.000 }\n`,
  });
  const config = ['--config', 'support/dystopic.yaml'];
  const id = await done(repo, 'odyssey', 'push', '--all', '--publish');
  await done(repo, 'agents', 'gate', 'import', id, 'support/dystopic.yaml');
  await done(repo, 'repo', 'connect', 'acme/pushed', '--clone-url', repo.path, '--agent-id', id);

  repo.commitOn('feature', { 'support/agent.mjs': read('agent.mjs').replace('= 30', '= 90') });
  const local = await reviewWithCli(repo, config);
  repo.commit({ 'support/tools.mjs': 'throw new Error();', 'support/dystopic.yaml': null });
  repo.git('checkout', 'main');
  const { stdout } = await platform.cli(repo.path, [
    'ci',
    'review',
    '--platform-suite',
    '--json',
    '--repo',
    'acme/pushed',
    '--head',
    'feature',
  ]);
  const essence = ({ status, blocking_reasons, cases, findings }) => ({
    status,
    blocking_reasons,
    cases: cases.map(({ case_id, change, criteria, head }) => [case_id, change, criteria, head]),
    findings: findings.map(({ title, severity, differences }) => [title, severity, differences]),
  });
  expect(local.review.status).toBe('blocked');
  expect(essence(JSON.parse(stdout))).toEqual(essence(local.review));
});

test('pushing again keeps what was written on the platform, and each change is a version', async () => {
  const tools = (description) => [{ name: 'look', description, response: 1 }];
  const settings = {
    agent: { name: 'versioned', entrypoint_file: 'agent.mjs' },
    tools: 'tools.yaml',
  };
  const repo = new Repo(project(settings, { 'tools.yaml': tools('First.') }));
  const id = await done(repo, 'odyssey', 'push');
  const [{ id: suite }] = JSON.parse(await done(repo, 'suites', 'list', id, '--json'));
  repo.write({ 'more.csv': '\ufeffname;user;must_say\nextra;Hi;echo\n' });
  const extra = await done(
    repo,
    'scenarios',
    'import',
    id,
    'more.csv',
    '--suite-id',
    suite,
    '--append',
  );
  await done(repo, 'scenarios', 'update', id, extra, '--group', 'later');
  expect(await done(repo, 'odyssey', 'push')).toBe(id);
  expect(await done(repo, 'suites', 'scenarios', id, suite)).toMatch(
    /one[^]*three[^]*extra +later/,
  );

  repo.write(project({ ...settings, run_timeout_s: 5 }, { 'tools.yaml': tools('Second.') }));
  await done(repo, 'odyssey', 'sync');
  const diff = await done(
    repo,
    'odyssey',
    'versions',
    '--agent-id',
    id,
    '--from-version',
    1,
    '--to-version',
    2,
  );
  expect(diff).toMatch(/^files.*tools\.yaml.*sha256: .* → .*$/);
  expect(
    JSON.parse(await done(repo, 'odyssey', 'versions', '--agent-id', id, '--version', 2)).config
      .run_timeout_s,
  ).toBe(120);
  await done(repo, 'odyssey', 'publish');
  expect(await done(repo, 'odyssey', 'list', '--search', 'VERSION')).toMatch(
    new RegExp(`^versioned +${id} +code +published$`, 'm'),
  );

  repo.write({ 'more.csv': 'name,user,must_call\nfine,Hi,look\nbroken,Hi,lok\n' });
  const refused = await platform.cli(repo.path, ['scenarios', 'import', id, 'more.csv']);
  expect([refused.code, refused.stderr]).toEqual([
    1,
    expect.stringMatching(/more.csv:3: Row 3: .*Did you mean "look"/),
  ]);
  expect(
    JSON.parse(await done(repo, 'scenarios', 'list', id, '--offset', 3, '--json')),
  ).toMatchObject([{ name: 'extra' }]);
});

test('a key comes from the flag, the shell, .env or the saved config, which keeps it to its own server', async () => {
  const [folder, keys] = [newFolder(), {}];
  for (const role of ['editor', 'viewer', 'ci']) keys[role] = await platform.keyFor(role);
  const env = { DYSTOPIC_CONFIG_FILE: join(newFolder(), 'config.json') };
  const cli = (args, more = {}) => runCli(folder, args, { ...env, ...more });
  const role = async (args, more) =>
    JSON.parse((await cli(['whoami', '--json', ...args], more)).stdout).role;
  await cli(['--base-url', `${platform.url}/`, 'auth', 'login', '--api-key', platform.key]);
  writeFiles(folder, { '.env': `\ufeffexport DYSTOPIC_API_KEY="${keys.ci}"\r\n` });
  const shell = { DYSTOPIC_API_KEY: keys.viewer };
  expect(
    await Promise.all([
      role(['--api-key', keys.editor], shell),
      role([], shell),
      role([]),
      role(['--no-dotenv']),
    ]),
  ).toEqual(['editor', 'viewer', 'ci', 'admin']);
  expect((await cli(['config', 'show'])).stdout).not.toContain(platform.key.slice(8, 20));

  let requests = 0;
  const other = await startServer(() => ({ body: ++requests }));
  writeFiles(folder, { '.env': `DYSTOPIC_BASE_URL=${other.url}` });
  expect([(await cli(['whoami'])).code, requests]).toEqual([2, 0]);

  await cli(['config', 'unset', 'base_url']);
  expect([(await cli(['whoami'])).stderr, requests]).toEqual([
    expect.stringContaining('comes from .env'),
    0,
  ]);
  await cli(['config', 'set', 'base_url', platform.url]);

  await cli(['logout', '--keep-base-url']);
  expect(await cli(['auth', 'status', '--no-dotenv'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^✗ Not authenticated/),
  });
  expect((await cli(['health', '--no-dotenv'])).stdout).toContain('✓ database');
  await cli(['logout']);
  expect(existsSync(env.DYSTOPIC_CONFIG_FILE)).toBe(false);
});

test('a local review takes from .env only what its agent is given', async () => {
  const recipe = {
    entrypoint_file: 'agent.mjs',
    required_env: ['WANTED'],
    setup: 'test -z "$DATABASE_URL"',
  };
  const repo = new Repo(
    project(
      { agent: recipe },
      { 'agent.mjs': agent("return process.env.WANTED + ' ' + said;"), '.gitignore': '.env' },
    ),
  );
  repo.write({ '.env': 'WANTED=echo\nDATABASE_URL=production' });
  expect((await reviewWithCli(repo, ['--head-only'])).review.pass_rate.head).toBe(1);
  expect((await reviewWithCli(repo, ['--head-only', '--no-dotenv'])).stderr).toMatch(
    /^required_env_missing/,
  );
});

test('ci init --platform-suite writes a workflow and no config', async () => {
  const repo = new Repo({ 'agent.mjs': '' });
  const { stdout } = await runCli(repo.path, [
    'ci',
    'init',
    '--platform-suite',
    '--action',
    'acme/gate@v1',
  ]);
  expect(repo.git('status', '--porcelain', '-uall')).toBe('?? .github/workflows/dystopic.yml');
  const { jobs } = parse(readFileSync(join(repo.path, '.github/workflows/dystopic.yml'), 'utf8'));
  expect(jobs.regression.steps).toMatchObject([
    { uses: 'acme/gate@v1', with: { 'platform-suite': true } },
  ]);
  expect(stdout).toContain('dystopic repo connect');
});

describe('with something else at base-url', () => {
  let repo, event, workspace;
  beforeAll(() => {
    repo = pullRequestRepo({ 'a.txt': '' });
    event = pullRequest(repo);
    workspace = repo.checkOut(event.sha);
  });

  test.each([
    ['a sign-in page', { body: '<html>' }],
    ['a redirect', { status: 302, headers: { location: '/' }, body: '' }],
    ['a refused key', { status: 401, body: { detail: 'No.' } }],
  ])('the Action is red on %s', async (_, reply) => {
    const { url } = await startServer(() => reply);
    const { code, outputs } = await runAction(repo, {
      event,
      workspace,
      inputs: { 'api-key': 'pk_live_0', 'base-url': url },
    });
    expect([code, outputs.status]).toEqual([1, 'error']);
  });
});

test('the package exports a client, with types', async () => {
  const folder = newFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(projectRoot, join(folder, 'node_modules', 'dystopic-action'));
  writeFiles(folder, {
    'use.mts': `import { allPages, createClient, PlatformError } from 'dystopic-action/client';
      const client = createClient({ baseUrl: '${platform.url}', apiKey: '${platform.key}' });
      const { id } = await client.createAgent({ body: { name: 'typed' } });
      const found = await allPages((query) => client.listAgents({ query: { ...query, name: 'typed' } }));
      // @ts-expect-error The rate is a number.
      const refusal = await client.setGate({ agent_id: id, body: { block_on_min_pass_rate: 'high' } }).catch((error) => error);
      console.log(found[0]?.status, refusal instanceof PlatformError && refusal.status);`,
  });
  const node = (...args) => start(process.execPath, args, { cwd: folder }).finished;
  const tsc = join(projectRoot, 'node_modules/@typescript/native/bin/tsc');
  expect(
    await node(tsc, '--strict', '--skipLibCheck', '--module', 'nodenext', 'use.mts'),
  ).toMatchObject({ code: 0, stdout: '' });
  expect((await node('use.mjs')).stdout).toBe('draft 422\n');
});

/** A repository whose tool answers with the file that this expression names. */
function readingRepo(name, path, files) {
  const settings = {
    agent: { name, entrypoint_file: 'agent.mjs' },
    tools: [{ name: 'read', description: 'Reads.', handler: 'read.mjs#read' }],
  };
  return new Repo(
    project(settings, {
      'agent.mjs': agent("await callTool('read', {}); return `echo ${said}`;"),
      'read.mjs': `import fs from 'node:fs';\nexport const read = () => fs.readFileSync(${path}, 'utf8');`,
      ...files,
    }),
  );
}

test('a file that a handler needs and push left out is an error, until it is added', async () => {
  const repo = readingRepo('reader', `'KB/POLICY.MD'.toLowerCase()`, {
    'kb/policy.md': 'Thirty days.',
  });
  const id = await done(repo, 'odyssey', 'push', '--publish');
  await done(repo, 'repo', 'connect', 'acme/reader', '--clone-url', repo.path, '--agent-id', id);
  repo.commitOn('feature', { 'notes.txt': 'Harmless.' });
  repo.git('checkout', 'main');
  const review = ['ci', 'review', '--platform-suite', '--repo', 'acme/reader', '--head', 'feature'];

  const { code, stdout, stderr } = await platform.cli(repo.path, review);
  expect(stdout + stderr).toMatch(/reads\s+kb\/policy\.md[^]*--file/);
  expect(code).not.toBe(0);
  await done(repo, 'odyssey', 'push', '--file', 'kb/*');
  expect((await platform.cli(repo.path, review)).code).toBe(0);

  const namesake = readingRepo('reader', `'agent.mjs'`);
  await expect(done(namesake, 'odyssey', 'push')).rejects.toThrow('belongs to acme/reader');
});

test.each(['.env', '.env.production'])(
  'push does not upload a %s that a handler names',
  async (file) => {
    const repo = readingRepo('secretive', `'${file}'`);
    repo.write({ [file]: 'TOKEN=1234' });
    await expect(done(repo, 'odyssey', 'push')).rejects.toThrow(`${file} would be uploaded`);
  },
);
