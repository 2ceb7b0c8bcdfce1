// Files that git does not hold as they are: symbolic links, and Git LFS pointers.
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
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
  reading,
} from '../../support/fixtures.js';
import { TOKEN } from '../../support/github/api.js';
import { onPath, reasonsOf, reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';
import { failsTwo, refusalOf, reviewWithStandIns } from '../../support/stand-in-reviews.js';

blockOnFirstFlip();

const TWO = ['1 case(s) regressed: two'];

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
    expect(reasonsOf(await reviewWithStandIns(repo, { head: failsTwo }))).toEqual(TWO);
  });

  test('each side’s agent is started, and reads its files, through links of all those kinds', async () => {
    const paths = { file: 'src/text', folder: 'src/lib/folder', above: 'src/up/shared/above' };
    const names = Object.keys(paths);
    const texts = (word) =>
      Object.fromEntries(names.map((name) => [`shared/${name}`, `${word} ${name}`]));
    const files = {
      'dystopic.yaml': {
        ...inSrc['dystopic.yaml'],
        scenarios: [...names, 'entrypoint'].map((name) => echoScenario(name)),
      },
      'shared/agent.mjs': "export * from './core.mjs';",
    };
    const core = (word) =>
      agent(
        `const path = ${JSON.stringify(paths)}[said]; return path ? readFileSync(path, 'utf8') : '${word} ' + said;`,
        "import { readFileSync } from 'node:fs';",
      );
    const saying = (word) => ({ ...texts(word), 'shared/core.mjs': core(word) });
    const links = {
      'src/text': '../shared/file',
      'src/lib': '../shared',
      'src/up': '..',
      'src/agent.mjs': '../shared/agent.mjs',
    };
    const { review } = await reviewWithCli(
      linked({ ...files, ...saying('echo') }, links, saying('no')),
    );
    expect(review.blocking_reasons).toEqual([
      '4 case(s) regressed: file, folder, above, entrypoint',
    ]);
    expect(review.cases.map(({ traces }) => traces.head[0].turns[0].reply)).toEqual(
      [...names, 'entrypoint'].map((name) => `no ${name}`),
    );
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
    const { review, cases } = await reviewWithStandIns(
      linked(inFolder, links, { 'agent.mjs': BAD }),
      { head: failsTwo },
    );
    expect([review.blocking_reasons, review.cases.length, cases.two.location.file]).toEqual([
      TWO,
      2,
      'shared/two.yaml',
    ]);
  });

  const NOT_COMMITTED = 'suite/more is a symbolic link whose target is not committed';

  test('a link to nothing among the scenarios is an error', async () => {
    const { code, stderr } = await reviewWithCli(linked(inFolder, { 'suite/more': 'gone' }, {}));
    expect([code, stderr]).toEqual([2, expect.stringContaining(NOT_COMMITTED)]);
  });

  test.each(['more', '/etc', '../..'])('so is a link to %s', async (target) => {
    const refusal = await refusalOf(linked(inFolder, { 'suite/more': target }, {}));
    expect(refusal).toContain(NOT_COMMITTED);
    expect(refusal).not.toMatch(/^internal_error/);
  });
});

describe('Git LFS', () => {
  const RULES = { '.gitattributes': '*.dat filter=lfs -text\nworld.json filter=lfs -text' };
  const pointer = (digit) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${digit.repeat(64)}\nsize 9\n`;

  const withPointers = (overrides, head) =>
    pullRequestRepo(
      project(overrides, { ...RULES, 'video.dat': pointer('1'), 'world.json': pointer('1') }),
      head,
    );

  describe('without git-lfs', () => {
    test('an unchanged pointer is no obstacle', async () => {
      expect(reasonsOf(await reviewWithCli(withPointers({}, { 'agent.mjs': BAD })))).toEqual(TWO);
    });

    test('nor is a changed one outside paths', async () => {
      const repo = withPointers({ paths: ['agent.mjs'] }, { 'video.dat': pointer('2') });
      expect(reasonsOf(await reviewWithCli(repo))).toEqual([]);
    });

    test('a changed one cannot pass', async () => {
      expect(await refusalOf(withPointers({}, { 'video.dat': pointer('2') }))).toMatch(
        /video.dat, which is in Git LFS.*Install git-lfs/,
      );
    });

    test('a world that is one is named as one', async () => {
      expect(await refusalOf(withPointers({ world: 'world.json' }, {}))).toMatch(
        /world.json is in Git LFS.*Install git-lfs/,
      );
    });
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
