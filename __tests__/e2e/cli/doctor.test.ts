import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { agent, project } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { callCli } from '../../support/in-process-cli.js';
import { runCli } from '../../support/processes.js';
import { Repo } from '../../support/repo.js';
import { readIn } from '../../support/starter.js';

const WORKFLOW = '.github/workflows/dystopic.yml';

async function doctor(cwd, args = [], env = {}) {
  const { code, stdout } = await callCli(cwd, ['odyssey', 'doctor', ...args], env);
  return { code, complaints: stdout.match(/^[✗!] .*(\n {4}.*)*/gm) ?? [] };
}

let repo, workflow;
beforeAll(async () => {
  repo = new Repo(project({ agent: { entrypoint_file: 'agent.mjs', required_env: 'SHOP_KEY' } }));
  await callCli(repo.path, ['ci', 'init', '--action', 'acme/gate@v1']);
  repo.write({ '.github/CODEOWNERS': '/.github/ @acme/ci\n' });
  workflow = readIn(repo, WORKFLOW);
});

test.each([
  [/ +branches:\n.*\n/, '', /^✗ .*second, weaker check.*branches: \[main\]/],
  ['- main', "- '**'", /^✗ .*second, weaker check/],
  ['- main', '- master', /^! .*Add main/],
  ['  merge_group:\n', '', /^! .*Add merge_group/],
  ['  merge_group:\n', '$&  pull_request_target:\n', /^✗ .*pull_request_target is refused/],
  [' ready_for_review,', '', /^✗ .*Add ready_for_review/],
  [' reopened,', '', /^✗ .*Add reopened/],
  [' synchronize,', '', /^✗ .*unchecked/],
  ['    types:', '    paths: [src/**]\n$&', /^! .*stays pending/],
  ['pull-requests: write', 'pull-requests: read', /^! .*pull-requests: write/],
  ['actions/checkout@v7', 'actions/cache@v4', /^✗ .*Put actions\/checkout before/],
  ['acme/gate@v1', './.github/actions/dystopic', /^✗ .*The Action is missing/],
  ['        env:', '        continue-on-error: true\n$&', /^✗ .*continue-on-error/],
  ['SHOP_KEY:', 'OTHER:', /^✗ .*not given SHOP_KEY/],
  ['        env:', '        with: { config: other.yaml }\n$&', /^! No workflow runs dystopic.yaml/],
  ['    types:', '    branches: [release]\n$&', /^✗ .*into main are not checked/],
  [/branches:\n.*\n/, 'branches-ignore: [old]\n    tags: [v1]\n', /^✗ .*second, weaker check/],
  ['    runs-on:', "    if: github.event_name == 'push'\n$&", /^! .*counts as passed/],
  ['persist-credentials: false', 'path: app', /^✗ .*subfolder/],
  ['acme/gate@v1', 'actions/upload-artifact@v7', /^! No workflow .*--force/],
  ['ubuntu-latest', '*unknown', /^✗ .*is not valid YAML/],
  ['jobs:', 'jobs: [', /^✗ .*is not valid YAML/],
])('a workflow with %s changed to %j', async (from, to, complaint) => {
  repo.write({ [WORKFLOW]: workflow.replace(from, to) });
  const { code, complaints } = await doctor(repo.path, ['--no-start'], { SHOP_KEY: 'key' });
  expect(complaints).toEqual([expect.stringMatching(complaint)]);
  expect(code).toBe(complaints[0].startsWith('✗') ? 1 : 0);
});

test.each([
  ['no config', { 'notes.txt': '' }, /^✗ config_not_found: .*dystopic ci init/],
  [
    'a slip in the config',
    project({ gaet: {} }),
    /^✗ config_invalid: dystopic.yaml:\d+: .*Did you mean "gate"/,
  ],
  ['no gate', project({ gate: {} }), /^! The gate is advisory/],
  [
    'a gate with nothing to block on',
    project({ gate: { block_on_constraint: true } }),
    /^! The gate blocks only on constraints/,
  ],
  [
    'a gate that nothing can pass',
    project({ gate: { block_on_scorers: ['tone'] } }),
    /^✗ block_on_scorers names "tone"/,
  ],
  ['a missing key', project({ model: 'openai/any' }), /^✗ .*OPENAI_API_KEY/],
  [
    'a missing package',
    project({}, { 'agent.mjs': "import 'left-out';" }),
    /^✗ [^]*left-out[^]*agent\.setup/,
  ],
  [
    'a failing setup',
    project({ agent: { entrypoint_file: 'agent.mjs', setup: 'echo broken; exit 3' } }),
    /^✗ agent.setup exited with code 3.\n +broken/,
  ],
  ['a missing handler', project({ tools: [{ name: 'look', handler: 'agent.mjs' }] }), /^✗ .*look/],
])('it finds %s', async (_, files, complaint) => {
  expect((await doctor(new Repo(files).path)).complaints).toContainEqual(
    expect.stringMatching(complaint),
  );
});

test('it loads the agent but asks it nothing, and needs no commit', async () => {
  const marks = newFolder();
  const mark = (name) => `writeFileSync(${JSON.stringify(join(marks, name))}, '');`;
  const fresh = new Repo();
  fresh.write(
    project(
      {},
      {
        'agent.mjs': agent(
          mark('asked'),
          `import { writeFileSync } from 'node:fs'; ${mark('loaded')}`,
        ),
      },
    ),
  );
  expect((await runCli(fresh.path, ['odyssey', 'doctor'])).code).toBe(0);
  expect(['loaded', 'asked'].map((name) => existsSync(join(marks, name)))).toEqual([true, false]);
});

test('a fault makes the command exit 1', async () => {
  expect(await runCli(new Repo().path, ['odyssey', 'doctor'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^✗ config_not_found/),
  });
});
