// Repositories that are not laid out or cloned the usual way.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { pullRequest } from '../../support/github/events.js';
import {
  agent,
  BAD,
  blockOnFirstFlip,
  config,
  echoScenario,
  GOOD,
  project,
} from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { TOKEN } from '../../support/github/api.js';
import { onPath, reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

blockOnFirstFlip();

const TWO = ['1 case(s) regressed: two'];
const reasonsOf = ({ review, stderr, errors }) => review?.blocking_reasons ?? stderr ?? errors;

/** Answers the scenario two with the text of `file`. */
const reading = (file) =>
  agent(
    `return said === 'two' ? readFileSync('${file}', 'utf8') : \`echo \${said}\`;`,
    "import { readFileSync } from 'node:fs';",
  );

describe('symbolic links', () => {
  function linked(files, links, head) {
    const repo = new Repo(files);
    for (const [path, target] of Object.entries(links)) {
      mkdirSync(dirname(join(repo.path, path)), { recursive: true });
      symlinkSync(target, join(repo.path, path));
    }
    repo.commit();
    repo.commitOn('feature', head);
    return repo;
  }
  const inSrc = {
    'dystopic.yaml': config({ agent: { entrypoint_file: 'src/agent.mjs' }, paths: ['src/**'] }),
  };

  test.each([
    [
      'a file',
      { 'src/agent.mjs': reading('src/text') },
      { 'src/text': '../shared/text' },
      { 'shared/text': 'no' },
    ],
    [
      'a folder',
      { 'src/agent.mjs': reading('src/lib/text') },
      { 'src/lib': '../shared' },
      { 'shared/text': 'no' },
    ],
    [
      'a folder above',
      { 'src/agent.mjs': reading('src/up/shared/text') },
      { 'src/up': '..' },
      { 'shared/text': 'no' },
    ],
    [
      'the entrypoint, and what that imports',
      { 'shared/agent.mjs': "export * from './core.mjs';", 'shared/core.mjs': GOOD },
      { 'src/agent.mjs': '../shared/agent.mjs' },
      { 'shared/core.mjs': BAD },
    ],
  ])('paths covers %s behind a link', async (_, files, links, head) => {
    const repo = linked({ ...inSrc, 'shared/text': 'echo two', ...files }, links, head);
    expect(reasonsOf(await reviewWithCli(repo))).toEqual(TWO);
  });

  test('folders that all link to each other are no obstacle', async () => {
    const names = [...'abcdefghijkl'];
    const links = names.flatMap((from) => names.map((to) => [`src/${from}/${to}`, `../${to}`]));
    const repo = linked({ ...inSrc, 'src/agent.mjs': GOOD }, Object.fromEntries(links), {
      'src/agent.mjs': BAD,
    });
    expect(reasonsOf(await reviewWithCli(repo))).toEqual(TWO);
  });

  const inFolder = project(
    { scenarios: 'suite' },
    { 'suite/one.yaml': echoScenario('one'), 'shared/two.yaml': echoScenario('two') },
  );

  test('scenarios in a linked folder are run once, and marked where they are written', async () => {
    const links = { 'suite/more': '../shared', 'suite/again': 'more', 'shared/back': '../suite' };
    const { review, cases } = await reviewWithCli(linked(inFolder, links, { 'agent.mjs': BAD }));
    expect([review.blocking_reasons, review.cases.length, cases.two.location.file]).toEqual([
      TWO,
      2,
      'shared/two.yaml',
    ]);
  });

  test.each(['gone', 'more', '/etc', '../..'])(
    'a link to %s among the scenarios is an error',
    async (target) => {
      const { code, stderr } = await reviewWithCli(linked(inFolder, { 'suite/more': target }, {}));
      expect([code, stderr]).toEqual([
        2,
        expect.stringContaining('suite/more is a symbolic link whose target is not committed'),
      ]);
    },
  );
});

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

describe('Git LFS', () => {
  const RULES = { '.gitattributes': '*.dat filter=lfs -text\nworld.json filter=lfs -text' };
  const pointer = (digit) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${digit.repeat(64)}\nsize 9\n`;

  test.each([
    ['an unchanged pointer is no obstacle', {}, { 'agent.mjs': BAD }, TWO],
    [
      'nor is a changed one outside paths',
      { paths: ['agent.mjs'] },
      { 'video.dat': pointer('2') },
      [],
    ],
    [
      'a changed one cannot pass',
      {},
      { 'video.dat': pointer('2') },
      expect.stringMatching(/video.dat, which is in Git LFS.*Install git-lfs/),
    ],
    [
      'a world that is one is named as one',
      { world: 'world.json' },
      {},
      expect.stringMatching(/world.json is in Git LFS.*Install git-lfs/),
    ],
  ])('without git-lfs, %s', async (_, overrides, head, expected) => {
    const files = project(overrides, {
      ...RULES,
      'video.dat': pointer('1'),
      'world.json': pointer('1'),
    });
    expect(reasonsOf(await reviewWithCli(pullRequestRepo(files, head)))).toEqual(expected);
  });

  const withLfs = onPath('git-lfs') ? test : test.skip;
  function stored() {
    const repo = new Repo();
    repo.git('lfs', 'install', '--local');
    const files = {
      ...RULES,
      'text.dat': 'echo two',
      'world.json': '{}',
      'agent.mjs': reading('text.dat'),
    };
    repo.commit(project({ world: 'world.json' }, files));
    repo.commitOn('feature', { 'text.dat': 'no' });
    const event = pullRequest(repo);
    const workspace = repo.checkOut(event.sha);
    workspace.git('lfs', 'install', '--local');
    return { repo, event, workspace };
  }

  withLfs('with it, the harness and each side get the files', async () => {
    const { repo, ...options } = stored();
    expect(reasonsOf(await runAction(repo, options))).toEqual(TWO);
  });

  withLfs('a failed download leaves the token in no file of the workspace', async () => {
    const { repo, ...options } = stored();
    rmSync(join(repo.path, '.git/lfs/objects'), { recursive: true });
    expect((await runAction(repo, options)).outputs.status).toBe('error');
    const logs = join(options.workspace.path, '.git/lfs/logs');
    const written = readdirSync(logs)
      .map((name) => readFileSync(join(logs, name), 'utf8'))
      .join();
    expect(written).toContain('GIT_CONFIG_VALUE_');
    expect(
      [TOKEN, btoa(`x-access-token:${TOKEN}`)].filter((secret) => written.includes(secret)),
    ).toEqual([]);
  });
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
