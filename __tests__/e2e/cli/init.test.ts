import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { hasAct, runUnderAct } from '../../support/github/act.js';
import { github } from '../../support/action.js';
import { agent, config, GOOD, project } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { callCli, callReview } from '../../support/in-process-cli.js';
import { onPath, runCli, start } from '../../support/processes.js';
import { Repo } from '../../support/repo.js';
import { breakAgent, edit, readIn, scaffolded } from '../../support/starter.js';

const WORKFLOW = '.github/workflows/dystopic.yml';
const HOSTED = ['--action', 'acme/gate@v1'];
const PYTHON = 'def run(task_input, *, proxy_url, run_token):\n    return "hello"\n';

const init = (repo, args = HOSTED, folder = '.') =>
  callCli(join(repo.path, folder), ['ci', 'init', ...args]);

async function expectValidWorkflows(repo) {
  if (!onPath('actionlint')) return;
  expect(await start('actionlint', [], { cwd: repo.path }).finished).toMatchObject({
    code: 0,
    stdout: '',
  });
}

test.each([
  [
    'npm',
    {
      'src/agent.ts': GOOD,
      'src/cli.ts': 'export function run(argv) {}',
      'package.json': '{"dependencies":{"openai":"1"}}',
      'package-lock.json': '{}',
      '.nvmrc': '22',
    },
    { entrypoint_file: 'src/agent.ts', setup: 'npm ci', required_env: ['OPENAI_API_KEY'] },
    /node-version-file: .nvmrc[^]*OPENAI_API_KEY: \$\{\{ secrets.OPENAI_API_KEY \}\}/,
  ],
  [
    'pnpm, from a workspace',
    { 'app/bot.mjs': GOOD, 'app/package.json': '{}', 'pnpm-lock.yaml': '' },
    { entrypoint_file: 'bot.mjs', setup: 'pnpm install --frozen-lockfile' },
    /npm install --global pnpm[^]*config: app\/dystopic.yaml/,
  ],
  [
    'npm, from a workspace',
    { 'app/agent.mjs': GOOD, 'app/package.json': '{}', 'package-lock.json': '{}' },
    { entrypoint_file: 'agent.mjs', setup: 'cd .. && npm ci' },
    /regression-app:/,
  ],
  [
    'yarn',
    { 'agent.mjs': GOOD, 'yarn.lock': '' },
    { entrypoint_file: 'agent.mjs', setup: 'yarn install --frozen-lockfile' },
    /corepack/,
  ],
  [
    'uv',
    {
      'desk/main.py': `import anthropic\n${PYTHON}`,
      'tests/agent.py': PYTHON,
      'pyproject.toml': '[project]',
      'uv.lock': '',
      'package-lock.json': '{}',
    },
    {
      entrypoint_file: 'desk/main.py',
      setup: 'uv sync --locked',
      required_env: ['ANTHROPIC_API_KEY'],
    },
    /pipx install uv/,
  ],
  [
    'pip',
    { 'agent.py': PYTHON.replace('run(', 'serve('), 'requirements.txt': '' },
    { entrypoint_file: 'agent.py', entrypoint: 'serve', setup: 'pip install -r requirements.txt' },
    /uses: acme\/gate@v1/,
  ],
  [
    'nothing to install',
    { 'main.py': 'open(os.environ["DYSTOPIC_TASK_FILE"])', 'pyproject.toml': '[tool.ruff]' },
    { run_command: 'python3 main.py' },
    /branches:\n +- main/,
  ],
])('it finds the agent and %s', async (_, files, recipe, step) => {
  const repo = new Repo(files);
  const folder = existsSync(join(repo.path, 'app')) ? 'app' : '.';
  expect((await init(repo, [...HOSTED, '--owner', '@acme/ci'], folder)).code).toBe(0);
  expect(parse(readIn(repo, `${folder}/dystopic.yaml`)).agent).toEqual(recipe);
  const [workflow] = readdirSync(join(repo.path, '.github/workflows'));
  expect(readIn(repo, `.github/workflows/${workflow}`)).toMatch(step);
  await expectValidWorkflows(repo);
  const env = { OPENAI_API_KEY: 'key', ANTHROPIC_API_KEY: 'key' };
  expect(
    (await callCli(join(repo.path, folder), ['odyssey', 'doctor', '--no-start'], env)).stdout,
  ).toContain('0 faults, 0 warnings');
});

test.each([
  [
    'an entrypoint with tools',
    'agent.mjs',
    agent("await callTool('get_order', {}); return 'hello';"),
  ],
  [
    'a plain function',
    'src/bot.ts',
    "export async function answer(question: string) { return 'hello'; }",
  ],
  ...(onPath('python3')
    ? [
        [
          'a plain Python function',
          'src/desk/agent.py',
          "async def chat(message):\n    return 'hello'\n",
        ],
      ]
    : []),
])('the config for %s passes, and catches a break', async (_, file, code) => {
  const repo = new Repo({ [file]: code });
  await init(repo);
  // All three get the same gate, so one of them shows that it confirms a break.
  if (file !== 'agent.mjs') edit(repo, 'dystopic.yaml', /^gate:.*/m, '$&\n  confirm: false');
  repo.commit();
  repo.write({ [file]: `${code}\n` });
  expect((await callReview(repo)).review.status).toBe('pass');
  repo.write({ [file]: code.replace("'hello'", "''") });
  expect((await callReview(repo)).review.status).toBe('blocked');
});

test('with no agent to find, the review is red until one is wired in', async () => {
  const repo = new Repo({ 'notes.txt': '' });
  expect((await init(repo)).stdout).toContain('Edit dystopic-agent.mjs');
  expect((await callCli(repo.path, ['odyssey', 'doctor'])).stdout).toContain(
    '✗ dystopic-agent.mjs does not call',
  );
  const { code, review } = await callReview(repo);
  expect([code, review.error]).toEqual([1, expect.stringContaining('Edit this file')]);
});

test('an entrypoint that is there is kept, and a branch that may be no default is not taken for it', async () => {
  const repo = new Repo({ 'dystopic-agent.mjs': 'mine' }, ['-b', 'add-gate']);
  repo.git('remote', 'add', 'origin', newFolder());
  expect((await init(repo, [...HOSTED, '--force'])).stdout).toContain('If it is not main');
  expect([readIn(repo, 'dystopic-agent.mjs'), parse(readIn(repo, WORKFLOW)).on.push]).toEqual([
    'mine',
    { branches: ['main'] },
  ]);
});

test('nothing is overwritten without --force, and a config never', async () => {
  const mine = { [WORKFLOW]: 'mine', '.github/actions/dystopic/old.js': 'mine' };
  const repo = new Repo({ ...project({ model: 'anthropic/any' }), ...mine });
  const before = readIn(repo, 'dystopic.yaml');
  expect((await init(repo, [])).stdout.match(/^kept /gm)).toHaveLength(2);
  expect(repo.git('status', '--porcelain')).toBe('?? .dystopic/');

  await init(repo, ['--force']);
  expect(readIn(repo, WORKFLOW)).toContain('secrets.ANTHROPIC_API_KEY');
  expect([
    readIn(repo, 'dystopic.yaml'),
    existsSync(join(repo.path, '.github/actions/dystopic/old.js')),
  ]).toEqual([before, false]);
  expect((await init(repo, [])).stdout.match(/^unchanged /gm)).toHaveLength(4);
});

test.each([
  [{ 'dystopic.yaml': 'agnet: 1' }, [], /^config_invalid: dystopic.yaml:1/],
  [{ 'dystopic.yaml': config(), '.gitignore': '*.yaml' }, ['--force'], /git ignores dystopic.yaml/],
  [{}, ['--action', 'gate'], /^usage: --action must be owner\/repo@ref/],
  [{}, ['--owner', 'acme'], /^usage: --owner must be @user/],
  [{ 'app/dystopic.yaml': config() }, [], /There is a config at app\/dystopic.yaml/],
])('with %j and %j it writes nothing', async (files, args, message) => {
  const repo = new Repo(files);
  expect(await init(repo, args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(repo.git('status', '--porcelain')).toBe('');
});

(hasAct ? test : test.skip)(
  'the workflow runs as written, though dist/ and lib/ are ignored (needs act)',
  async () => {
    const repo = await scaffolded();
    // Compressing the Action's copy takes git a second.
    repo.git('config', 'core.compression', '0');
    repo.write({ '.gitignore': 'dist/\nlib/\n' });
    await runCli(repo.path, ['ci', 'init']);
    await expectValidWorkflows(repo);
    repo.commit();
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
    breakAgent(repo);
    // The base branch's copy of the Action has to run, and not this one, which always passes.
    repo.commitOn('feature', { '.github/actions/dystopic/dist/action/index.js': '' });
    expect((await runUnderAct(repo, WORKFLOW)).code).toBe(1);
    expect(github.comments).toMatchObject([
      { body: expect.stringContaining('Blocked: 1 of 4 scenarios regressed') },
    ]);
  },
);

describe('scaffold', () => {
  const scaffold = (cwd, ...args) => callCli(cwd, ['odyssey', 'scaffold', ...args]);

  test('follows the folder’s language, and needs no repository', async () => {
    const [repo, folder] = [new Repo({ 'pyproject.toml': '' }), newFolder()];
    expect((await scaffold(repo.path)).stdout).toContain('agent.py');
    expect((await scaffold(folder, 'new/one')).stdout).toContain('new/one/agent.mjs');
  });

  test('writes all or nothing, and never through a link', async () => {
    const repo = new Repo({ 'mine.txt': 'mine' });
    symlinkSync('mine.txt', join(repo.path, 'agent.mjs'));
    expect(await scaffold(repo.path)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^file_exists: .*agent.mjs/),
    });
    expect(repo.git('status', '--porcelain')).toBe('?? agent.mjs');
    await scaffold(repo.path, '--force');
    expect([readIn(repo, 'mine.txt'), readIn(repo, 'agent.mjs')]).toEqual([
      'mine',
      expect.stringContaining('callTool'),
    ]);
  });
});
