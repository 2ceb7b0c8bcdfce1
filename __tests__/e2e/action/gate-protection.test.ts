// What stands between a pull request and the gate's own files.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { baseCopyStep } from '../../../src/project/base-copy-step.js';
import { mergeGroup, pullRequest } from '../../support/github/events.js';
import { blockOnFirstFlip, project } from '../../support/fixtures.js';
import { GitServer } from '../../support/github/git-server.js';
import { TOKEN } from '../../support/github/api.js';
import { runCli, start } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';
import { readIn } from '../../support/starter.js';

blockOnFirstFlip();

const WORKFLOW = '.github/workflows/dystopic.yml';
const COPY = '.github/actions/dystopic';
const HOSTED = ['--action', 'acme/gate@v1'];

const init = (repo, ...args) => runCli(repo.path, ['ci', 'init', ...args]);

async function doctor(repo) {
  const { code, stdout } = await runCli(repo.path, ['odyssey', 'doctor', '--no-start']);
  return { code, complaints: stdout.match(/^[✗!] .*(\n {4}.*)*/gm) ?? [] };
}

const FIRST_RELEASE = `name: Dystopic
on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, edited]
  merge_group:
  push:
    branches:
      - main
permissions:
  contents: read
  checks: write
  pull-requests: write
concurrency:
  group: \${{ github.workflow }}-\${{ github.ref }}
  cancel-in-progress: \${{ github.event_name == 'pull_request' }}
jobs:
  regression:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Dystopic
        uses: ./${COPY}
`;

test('doctor finds each fault in what the first release wrote, and ci init mends them', async () => {
  const repo = new Repo({
    ...project(),
    [WORKFLOW]: FIRST_RELEASE,
    '.gitattributes': '*.js -diff linguist-generated\n',
    [`${COPY}/action.yml`]: '',
    [`${COPY}/dist/action/index.js`]: '',
    [`${COPY}/.gitattributes`]: 'dist/** -text -diff linguist-generated\n',
  });
  expect(await doctor(repo)).toEqual({
    code: 1,
    complaints: [
      /^✗ .*Editing a title cancels the required check\. Editing a merged pull request cancels the run on main\. Replace[^]*cancel-in-progress:/,
      /^! .*is 45 minutes.*Raise it to 360/,
      /^! .*runs its own copy of the Action[^]*git restore/,
      /^! .*hidden in a pull request's diff/,
      /^! .*CODEOWNERS names no owner.*workflows.*dystopic.*CODEOWNERS.*--owner/,
      /^! The copy of the Action does not match this version/,
    ].map((pattern) => expect.stringMatching(pattern)),
  });

  await init(repo, '--force', '--owner', '@acme/ci');
  expect(await doctor(repo)).toEqual({ code: 0, complaints: [] });
  expect(parse(readIn(repo, WORKFLOW)).jobs.regression['timeout-minutes']).toBe(360);

  repo.write({ '.github/workflows/old.yml': 'on: pull_request\njobs: { regression: {} }' });
  expect((await doctor(repo)).complaints).toEqual([
    expect.stringContaining('old.yml also has a job "regression"'),
  ]);
});

describe('the step that takes the Action from the base branch', () => {
  const copy = (text) => ({ [`${COPY}/action.yml`]: text });

  async function runStep(workspace, base, server = 'https://github.example') {
    const { run } = baseCopyStep(COPY);
    const options = { cwd: workspace.path, env: { BASE: base, TOKEN, GITHUB_SERVER_URL: server } };
    return start('bash', ['-eo', 'pipefail', '-c', run], options).finished;
  }

  test('undoes edits and additions, in a private repository', async () => {
    const repo = pullRequestRepo(copy('base'), { ...copy('head'), [`${COPY}/added.js`]: '' });
    const workspace = repo.checkOut(pullRequest(repo).sha);
    const expected = `basic ${btoa(`x-access-token:${TOKEN}`)}`;
    const server = await new GitServer(repo, (header) => header === expected).start();
    workspace.git('remote', 'set-url', 'origin', `${server.url}/.git`);
    workspace.git('config', `http.${server.url}/.extraheader`, 'AUTHORIZATION: basic persisted');
    const { code } = await runStep(workspace, 'main', server.url).finally(() => server.stop());
    expect([code, readIn(workspace, `${COPY}/action.yml`)]).toEqual([0, 'base']);
    expect(existsSync(join(workspace.path, COPY, 'added.js'))).toBe(false);
  });

  test('in a merge queue, passes over the entries ahead, and leaves a full clone full', async () => {
    const repo = pullRequestRepo(copy('base'), copy('ahead'));
    repo.commitOn('behind', { 'notes.txt': '' }, 'main');
    const { sha, payload } = mergeGroup(repo, { head: 'behind', parent: mergeGroup(repo).sha });
    const workspace = repo.checkOut(sha, { depth: 0 });
    await runStep(workspace, payload.merge_group.base_ref);
    expect(readIn(workspace, `${COPY}/action.yml`)).toBe('base');
    expect(workspace.git('rev-parse', '--is-shallow-repository')).toBe('false');
  });

  test('keeps the copy of the pull request that brings it, but fails if it cannot look', async () => {
    const repo = pullRequestRepo({ 'notes.txt': '' }, copy('head'));
    const workspace = repo.checkOut(pullRequest(repo).sha);
    const { code, stdout } = await runStep(workspace, 'main');
    expect([code, readIn(workspace, `${COPY}/action.yml`)]).toEqual([0, 'head']);
    expect(stdout).toContain('::notice::The base branch has no copy');
    expect((await runStep(workspace, 'gone')).code).not.toBe(0);
  });
});

describe('CODEOWNERS', () => {
  test('with no --owner, none is made up, and the step is asked for only if it is needed', async () => {
    const repo = new Repo(project());
    expect((await init(repo, ...HOSTED)).stdout).toContain('dystopic ci init --owner');
    expect(existsSync(join(repo.path, '.github/CODEOWNERS'))).toBe(false);
    repo.write({ 'docs/CODEOWNERS': '* @acme/all\n' });
    expect((await init(repo, ...HOSTED)).stdout).not.toContain('--owner');
  });

  test('the file that GitHub reads is added to, and what had an owner keeps it', async () => {
    const mine = '/.github/workflows/deploy.yml @acme/ops\n/CODEOWNERS';
    const repo = new Repo({ ...project(), CODEOWNERS: mine, 'docs/CODEOWNERS': '* @acme/all\n' });
    await init(repo, ...HOSTED);
    expect((await doctor(repo)).complaints).toEqual([
      expect.stringMatching(/: CODEOWNERS names no owner.*line 2 names nobody/),
    ]);

    expect((await init(repo, ...HOSTED, '--owner', '@a')).stdout).toContain(
      'added to   CODEOWNERS',
    );
    expect(readIn(repo, 'CODEOWNERS')).toBe(
      `/.github/workflows/ @a\n/.github/CODEOWNERS @a\n${mine}\n/CODEOWNERS @a\n`,
    );
    expect((await doctor(repo)).complaints).toEqual([]);
    expect((await init(repo, ...HOSTED, '--owner', '@b')).stdout).toContain(
      'unchanged  CODEOWNERS',
    );
  });
});
