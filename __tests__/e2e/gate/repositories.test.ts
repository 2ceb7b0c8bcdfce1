// Repositories that are not laid out or cloned the usual way.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { pullRequest } from '../../support/github/events.js';
import {
  BAD,
  blockOnFirstFlip,
  config,
  echoScenario,
  GOOD,
  project,
  reading,
} from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { reasonsOf, reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

blockOnFirstFlip();

const TWO = ['1 case(s) regressed: two'];

describe('submodules', () => {
  const LOCAL = {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'protocol.file.allow',
    GIT_CONFIG_VALUE_0: 'always',
  };
  const submodule = (repo, ...args) =>
    repo.git('-c', 'protocol.file.allow=always', 'submodule', ...args);
  function holding(files, path, inner) {
    const repo = new Repo(files);
    submodule(repo, 'add', `file://${inner.path}`, path);
    repo.commit();
    return repo;
  }
  const withLibrary = () =>
    holding(
      project({}, { 'agent.mjs': "export * from './lib/agent.mjs';" }),
      'lib',
      new Repo({ 'agent.mjs': GOOD }),
    );

  test('an uncommitted edit inside one is reviewed', async () => {
    const repo = withLibrary();
    repo.write({ 'lib/agent.mjs': BAD });
    expect(reasonsOf(await reviewWithCli(repo))).toEqual(TWO);
    expect(repo.git('-C', 'lib', 'status', '--short')).toBe('M agent.mjs');
  });

  test('base keeps one that head has removed', async () => {
    const repo = withLibrary();
    repo.git('checkout', '-b', 'feature');
    repo.git('rm', 'lib');
    repo.commit({ 'agent.mjs': BAD });
    expect(reasonsOf(await runAction(repo, { env: LOCAL }))).toEqual(TWO);
  });

  test('if that cannot be cloned, base’s failures excuse nothing', async () => {
    const library = new Repo({ text: 'echo two' });
    const repo = holding(project({}, { 'agent.mjs': reading('lib/text') }), 'lib', library);
    repo.git('checkout', '-b', 'feature');
    repo.git('rm', 'lib');
    repo.commit();
    rmSync(library.path, { recursive: true });
    const { review } = await runAction(repo, { env: LOCAL });
    expect([review.incomplete, review.error]).toEqual([
      'base',
      expect.stringContaining('submodule lib could not be cloned'),
    ]);
  });

  test('base keeps one that head points at another repository', async () => {
    const repo = withLibrary();
    repo.git('checkout', '-b', 'feature');
    repo.git('rm', 'lib');
    rmSync(join(repo.path, '.git/modules'), { recursive: true });
    submodule(repo, 'add', `file://${new Repo({ 'agent.mjs': BAD }).path}`, 'lib');
    repo.commit();
    expect(reasonsOf(await reviewWithCli(repo, [], LOCAL))).toEqual(TWO);
  });

  test('an untracked worktree in the repository is none', async () => {
    const repo = new Repo(
      project({ scenarios: '**/*.case.yaml' }, { 'one.case.yaml': echoScenario('one') }),
    );
    repo.git('worktree', 'add', '.worktrees/other');
    const { review } = await reviewWithCli(repo);
    expect([review.uncommitted, review.cases.length]).toEqual([false, 1]);
  });

  test('scenarios in one are run, or refused if it is not checked out', async () => {
    const files = project({ scenarios: 'suite' }, { 'suite/one.yaml': echoScenario('one') });
    const repo = holding(files, 'suite/shared', new Repo({ 'two.yaml': echoScenario('two') }));
    repo.commitOn('feature', { 'agent.mjs': BAD });
    expect(reasonsOf(await reviewWithCli(repo))).toEqual(TWO);
    expect((await runAction(repo)).errors[0].message).toMatch(
      /submodule suite\/shared is not checked out/,
    );
  });

  test('a change to a nested one that is not checked out cannot pass', async () => {
    const inner = new Repo({ text: 'old' });
    const middle = holding({ readme: '' }, 'inner', inner);
    const repo = holding(project(), 'lib', middle);
    inner.commit({ text: 'new' });
    middle.git('-C', 'inner', 'pull');
    middle.commit();
    repo.git('-C', 'lib', 'pull', '--no-recurse-submodules');
    repo.commitOn('feature');
    expect((await reviewWithCli(repo)).stderr).toMatch(
      /Head changes the submodule lib\/inner, which is not checked out/,
    );
  });
});

test('a file that the repository’s own filter decodes stays decoded for confirmation', async () => {
  const repo = new Repo();
  for (const step of ['clean', 'smudge']) repo.git('config', `filter.rot.${step}`, 'tr a-z n-za-m');
  repo.commit(
    project(
      {},
      { '.gitattributes': 'text filter=rot', text: 'echo two', 'agent.mjs': reading('text') },
    ),
  );
  repo.commitOn('feature', { text: 'no' });
  expect(reasonsOf(await reviewWithCli(repo))).toEqual(TWO);
});

const IN_APP = {
  'app/dystopic.yaml': config(),
  'app/agent.mjs': "export * from '../lib/core.mjs';",
  'lib/core.mjs': GOOD,
};

test.each(['blob:none', 'tree:0'])(
  'a sparse clone with %s reviews what is outside its cone',
  async (filter) => {
    const repo = pullRequestRepo(IN_APP, { 'lib/core.mjs': BAD });
    repo.git('config', 'uploadpack.allowFilter', 'true');
    repo.git('config', 'uploadpack.allowAnySHA1InWant', 'true');
    const event = pullRequest(repo);
    const workspace = new Repo();
    workspace.git('remote', 'add', 'origin', `file://${repo.path}`);
    workspace.git('fetch', '--depth=1', `--filter=${filter}`, 'origin', event.sha);
    workspace.git('sparse-checkout', 'set', '--cone', 'app');
    workspace.git('checkout', event.sha);
    const result = await runAction(repo, {
      event,
      workspace,
      inputs: { config: 'app/dystopic.yaml' },
    });
    expect([reasonsOf(result), readdirSync(workspace.path).sort()]).toEqual([TWO, ['.git', 'app']]);
  },
);

test('an edit outside the cone of a sparse checkout is reviewed', async () => {
  const repo = new Repo(IN_APP);
  repo.git('sparse-checkout', 'set', '--cone', 'app');
  const review = () => reviewWithCli(repo, ['--config', 'app/dystopic.yaml']);
  repo.write({ 'notes/new.txt': '' });
  expect((await review()).review.status).toBe('pass');
  repo.write({ 'lib/core.mjs': BAD });
  expect(reasonsOf(await review())).toEqual(TWO);
});

test('the variables that a hook gets in a linked worktree do not hide the config', async () => {
  const repo = pullRequestRepo(IN_APP, { 'lib/core.mjs': BAD });
  const path = join(newFolder(), 'linked');
  repo.git('worktree', 'add', '--detach', path);
  const GIT_DIR = join(repo.path, '.git/worktrees/linked');
  const env = { GIT_DIR, GIT_INDEX_FILE: join(GIT_DIR, 'index') };
  expect(reasonsOf(await reviewWithCli({ path }, ['--config', 'app/dystopic.yaml'], env))).toEqual(
    TWO,
  );
});

test('spaces, quotes and other alphabets may be in every path', async () => {
  const odd = `d'été #1 [返金] 100%`;
  const run_command = `cat "/home/user/agent/empty" '/home/user/agent/empty' && sh /home/user/agent/say.sh`;
  const files = {
    [`${odd}/dystopic.yaml`]: config({
      agent: { run_command },
      scenarios: `${odd}.yaml`,
      tools: [{ name: 'act', handler: `${odd}/code.mjs#act` }],
    }),
    [`${odd}/${odd}.yaml`]: ['one', 'two'].map((name) => echoScenario(name)),
    [`${odd}/${odd}/code.mjs`]: 'export const act = () => 1;',
    'say.sh': 'echo echo $(cat)',
    empty: '',
  };
  const repo = pullRequestRepo(files, { 'say.sh': 'echo echo one' });
  const RUNNER_TEMP = join(newFolder(), odd);
  mkdirSync(RUNNER_TEMP);
  const result = await runAction(repo, {
    inputs: { config: `${odd}/dystopic.yaml` },
    env: { RUNNER_TEMP },
  });
  expect([reasonsOf(result), result.warnings[0].file]).toEqual([TWO, `${odd}/${odd}.yaml`]);
  expect(result.summary).toContain(`/${encodeURIComponent(odd)}.yaml#L`);
});

const asRoot = process.getuid?.() === 0 ? test : test.skip;

asRoot('a container job reviews a shallow workspace that another user owns', async () => {
  const repo = pullRequestRepo(project(), { 'agent.mjs': BAD });
  const event = pullRequest(repo);
  const workspace = repo.checkOut(event.sha);
  execFileSync('chown', ['-R', '1001', workspace.path]);
  expect(() => workspace.git('status')).toThrow(/dubious ownership/);
  expect(reasonsOf(await runAction(repo, { event, workspace }))).toEqual(TWO);
});

test('a folder on PATH that cannot be searched does not spoil --json', async () => {
  const { review } = await reviewWithCli(pullRequestRepo(project()), [], {
    PATH: process.execPath + delimiter + process.env.PATH,
  });
  expect(review.status).toBe('pass');
});
