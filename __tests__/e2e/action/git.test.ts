import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { pullRequest } from '../../support/github/events.js';
import {
  agent,
  BAD,
  blockOnFirstFlip,
  config,
  echoScenario,
  project,
} from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { GitServer } from '../../support/github/git-server.js';
import { TOKEN } from '../../support/github/api.js';
import { cleanEnv } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

blockOnFirstFlip();

const harmful = () => pullRequestRepo(project(), { 'agent.mjs': BAD });

function addCommits(repo, branch, amount) {
  const commits = Array.from({ length: amount }, (_, index) => {
    const parent = index === 0 ? `from ${repo.sha(branch)}\n` : '';
    return `commit refs/heads/${branch}\ncommitter t <t@example.com> now\ndata <<END\n${branch} ${index}\nEND\n${parent}`;
  });
  execFileSync('git', ['fast-import', '--quiet', '--date-format=now'], {
    cwd: repo.path,
    env: cleanEnv,
    input: commits.join('\n'),
  });
}

function stateOf(workspace) {
  return {
    index: readFileSync(join(workspace.path, '.git/index')),
    config: readFileSync(join(workspace.path, '.git/config'), 'utf8'),
    git: readdirSync(join(workspace.path, '.git')),
    shallow: workspace.git('rev-parse', '--is-shallow-repository'),
    refs: workspace.git('show-ref', '--head'),
    files: workspace.git('--no-optional-locks', 'status', '--porcelain', '--ignored'),
  };
}

test('an older ancestor that a shallow clone sees first is not taken for the merge-base', async () => {
  const repo = new Repo(project());
  repo.commitOn('side', { 'side.txt': 'cut long ago' });
  const mergeBase = repo.commitOn('main', { 'notes.txt': 'hello' });
  repo.commitOn('feature', { 'agent.mjs': BAD });
  addCommits(repo, 'main', 100);
  repo.git('checkout', 'main');
  repo.git('merge', '--no-ff', '-m', 'Merge side', 'side');
  expect((await runAction(repo)).review.base_sha).toBe(mergeBase);
});

test.each([
  ['full', 0],
  ['shallow', 1],
])(
  'a %s clone that lacks the tip reaches a distant merge-base, and is left as it was found',
  async (_, depth) => {
    const repo = pullRequestRepo(
      project({ agent: { entrypoint_file: 'agent.mjs', setup: 'touch built' } }),
      { 'agent.mjs': BAD },
    );
    const mergeBase = repo.sha('main');
    addCommits(repo, 'feature', 60);
    addCommits(repo, 'main', 400);
    const event = pullRequest(repo);
    const workspace = repo.checkOut(event.sha, { depth });
    addCommits(repo, 'main', 40);
    const before = stateOf(workspace);

    const { review } = await runAction(repo, {
      event,
      workspace,
      env: { DYSTOPIC_CACHE_DIR: newFolder() },
    });
    expect(review).toMatchObject({
      status: 'blocked',
      base_sha: mergeBase,
      harness_sha: repo.sha('main'),
    });
    expect(stateOf(workspace)).toEqual(before);
  },
);

test('a stale base.sha gives neither the harness nor the merge-base', async () => {
  const repo = new Repo(project({ gate: {} }));
  const stale = repo.sha('main');
  const tip = repo.commit({
    'dystopic.yaml': config({ scenarios: [echoScenario('one'), echoScenario('two')] }),
  });
  repo.commitOn('feature', { 'agent.mjs': BAD });
  const event = pullRequest(repo, { edit: (pull) => (pull.base.sha = stale) });
  expect((await runAction(repo, { event })).review).toMatchObject({
    status: 'blocked',
    base_sha: tip,
    harness_sha: tip,
  });
});

test('a re-run after the merge does not compare head with itself', async () => {
  const repo = harmful();
  const event = pullRequest(repo);
  repo.git('branch', '--force', 'main', event.sha);
  expect((await runAction(repo, { event })).outputs.status).toBe('blocked');
});

test('unrelated histories are an error, never another base', async () => {
  const repo = new Repo(project());
  repo.git('checkout', '--orphan', 'feature');
  repo.commit({ 'notes.txt': 'hello' });
  const { code, errors } = await runAction(repo);
  expect(code).toBe(1);
  expect(errors[0].message).toMatch(/^merge_base_not_found: .*Rebase/);
});

test('with origin out of reach, a shallow clone fails with the fix', async () => {
  const repo = harmful();
  const event = pullRequest(repo);
  const workspace = repo.checkOut(event.sha);
  workspace.git('remote', 'set-url', 'origin', join(newFolder(), 'gone'));
  const { code, errors } = await runAction(repo, { event, workspace });
  expect([code, errors[0].message]).toEqual([
    1,
    expect.stringMatching(/^ref_not_found: .*fetch-depth: 0/),
  ]);
});

test('a full clone needs no origin, and if another user owns it, only our own git calls trust it', async () => {
  const repo = harmful();
  const event = pullRequest(repo);
  // Git's own switch for this case; the workspace has no origin that it would affect too.
  const workspace = repo.checkOut(event.sha, { depth: 0 });
  workspace.git('remote', 'set-url', 'origin', join(newFolder(), 'gone'));
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' };
  const gitStatus = () =>
    execFileSync('git', ['status'], {
      cwd: workspace.path,
      env: { ...cleanEnv, ...env },
      stdio: 'pipe',
    });

  const { code, outputs, errors } = await runAction(repo, { event, workspace, env });
  expect([code, outputs.status, errors[0].message]).toEqual([
    1,
    'blocked',
    expect.stringMatching(/^1 case/),
  ]);
  expect(gitStatus).toThrow(/dubious ownership/);
});

test('with no checkout, the message names the missing step', async () => {
  const { code, errors } = await runAction(harmful(), { workspace: { path: newFolder() } });
  expect([code, errors[0].message]).toEqual([
    1,
    expect.stringMatching(/^not_a_repository: .*actions\/checkout/),
  ]);
});

test('a SHA-256 repository works, and each side can ask git about itself', async () => {
  const asksGit = agent(
    "return `echo ${said} ${execSync('git log -1 --format=%H && git status --porcelain')}`;",
    "import { execSync } from 'node:child_process';",
  );
  const repo = new Repo(project({}, { 'agent.mjs': asksGit }), ['--object-format=sha256']);
  repo.commitOn('feature', { 'notes.txt': '' });
  const event = pullRequest(repo);
  const { cases } = await runAction(repo, {
    event,
    workspace: repo.checkOut(event.sha, { objectFormat: 'sha256' }),
  });
  expect(cases.one.traces.base[0].turns[0].reply).toBe(`echo one ${repo.sha('main')}\n`);
  expect(cases.one.traces.head[0].turns[0].reply).toBe(`echo one ${repo.sha('feature')}\n`);
});

test.each([
  ['lends git the job’s token', undefined],
  ['keeps the credentials that the checkout persisted', 'basic b3RoZXI='],
])('for a private origin it %s', async (_, persisted) => {
  const repo = harmful();
  const expected = persisted ?? `basic ${btoa(`x-access-token:${TOKEN}`)}`;
  const { server, url } = await new GitServer(repo, (sent) => sent === expected).start();
  try {
    const event = pullRequest(repo);
    const workspace = repo.checkOut(event.sha);
    workspace.git('remote', 'set-url', 'origin', `${url}/.git`);
    if (persisted)
      workspace.git('config', `http.${url}/.extraheader`, `AUTHORIZATION: ${persisted}`);
    const { outputs } = await runAction(repo, {
      event,
      workspace,
      env: { GITHUB_SERVER_URL: url },
    });
    expect(outputs.status).toBe('blocked');
  } finally {
    server.close();
  }
});

test('each side gets its own commit of a submodule, and one that is not checked out cannot pass', async () => {
  const library = new Repo({ 'agent.mjs': project()['agent.mjs'] });
  const repo = new Repo({
    'dystopic.yaml': config({ agent: { entrypoint_file: 'lib/agent.mjs' } }),
  });
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', `file://${library.path}`, 'lib');
  repo.commit();
  library.commit({ 'agent.mjs': BAD });
  repo.git('-C', 'lib', 'pull');
  repo.commitOn('feature');
  const event = pullRequest(repo);
  const workspace = repo.checkOut(event.sha);

  const unseen = await runAction(repo, { event, workspace });
  expect([unseen.code, unseen.errors[0].message]).toEqual([
    1,
    expect.stringMatching(/submodule lib.*submodules: recursive/),
  ]);
  workspace.git('-c', 'protocol.file.allow=always', 'submodule', 'update', '--init', '--depth=1');
  expect((await runAction(repo, { event, workspace })).outputs.regressions).toBe('1');
});
