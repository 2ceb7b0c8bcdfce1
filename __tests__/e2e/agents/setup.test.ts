// What a setup installs outside its checkout, and a setup that fails by accident.
import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { agent, config, echoScenario, project } from '../../support/fixtures.js';
import { newFolder, writeFiles } from '../../support/folders.js';
import { buildWheel, pythonAgent, pythonProject, pythonTest } from '../../support/python.js';
import { reviewWithCli } from '../../support/processes.js';
import { withQuickVenvs } from '../../support/quick-python.js';
import { pullRequestRepo } from '../../support/repo.js';

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .map((entry) => [join(entry.parentPath, entry.name), entry.isFile()])
    .filter(([path]) => !path.startsWith(join(folder, '.npm/')))
    .map(([path, isFile]) => [path, isFile && readFileSync(path, 'utf8')]);

/** By scenario: how the setup installs the file `word`, and how the agent reads it back. */
const INSTALLS = {
  program: ['install -m 755 say ~/.local/bin/my-agent', 'my-agent'],
  cache: ['cp word ~/.cache/my-agent/word', 'cat ~/.cache/my-agent/word'],
  folder: ['mkdir ~/.fresh && cp word ~/.fresh', 'cat ~/.fresh/word'],
  xdg: ['cp word "$XDG_DATA_HOME"', 'cat "$XDG_DATA_HOME/word"'],
  temp: ['cp word "$TMPDIR"', 'cat "$TMPDIR/word"'],
  npm: ['npm install --global --offline --install-links .', 'global-agent'],
};

const USERS_FILES = {
  '.local/bin/my-agent': '#!/bin/sh\necho stale',
  '.cache/my-agent/word': 'stale',
  '.cache/huggingface/model': 'weights',
  '.npm/cached': 'package',
  '.npmrc': 'registry=https://registry.example/\n',
  '.aws/config': 'region',
  '.nvm/alias': 'node',
};

test('each side runs what its own setup installed, and the home is left as found', async () => {
  const [HOME, XDG_DATA_HOME] = [newFolder(), newFolder()];
  writeFiles(HOME, USERS_FILES);
  const before = contentsOf(HOME);
  const version = (word) => ({ word, say: `#!/bin/sh\necho ${word}` });
  const settings = 'cd; cat .cache/huggingface/model .npm/cached .aws/config .nvm/alias .npmrc';
  const harness = {
    agent: {
      run_command: 'sh -c "$(cat)"',
      setup: Object.values(INSTALLS)
        .map(([install]) => install)
        .join(' && '),
    },
    scenarios: [
      ...Object.entries(INSTALLS).map(([name, [, read]]) => ({
        name,
        user_instruction: read,
        must_say: 'right',
      })),
      {
        name: 'settings',
        user_instruction: settings,
        must_say: 'weightspackageregionnoderegistry',
      },
    ],
  };
  const manifest = { name: 'global-agent', version: '1.0.0', bin: { 'global-agent': 'say' } };
  const files = project(harness, { ...version('right'), 'package.json': JSON.stringify(manifest) });
  const PATH = [join(HOME, '.local/bin'), process.env.PATH].join(delimiter);
  const { code, cases } = await runAction(pullRequestRepo(files, version('wrong')), {
    env: { HOME, XDG_DATA_HOME, PATH },
  });

  expect(code).toBe(1);
  for (const name of Object.keys(INSTALLS)) {
    const { base, head } = cases[name].traces;
    expect([name, base[0].turns[0].reply, head[0].turns[0].reply]).toEqual([
      name,
      'right',
      'wrong',
    ]);
  }
  expect(cases.settings.traces.head[0].checks).toMatchObject([{ result: 'pass' }]);
  expect([contentsOf(HOME), readdirSync(XDG_DATA_HOME)]).toEqual([before, []]);
});

pythonTest('so does pip install --user', async () => {
  const wheels = newFolder();
  buildWheel(wheels, '1.0', 'WORD = "echo"');
  buildWheel(wheels, '2.0', 'WORD = "wrong"');
  const setup = `pip install --user --no-index --find-links ${wheels} -r requirements.txt`;
  const files = pythonProject(
    pythonAgent('return f"{WORD} {said}"', 'from greeting import WORD'),
    { setup },
    { scenarios: [echoScenario('one')] },
  );
  const HOME = newFolder();
  const repo = pullRequestRepo(
    { ...files, 'requirements.txt': 'greeting==1.0' },
    { 'requirements.txt': 'greeting==2.0' },
  );
  const { code, outputs } = await runAction(repo, { env: { HOME, ...withQuickVenvs() } });
  expect([code, outputs.regressions, readdirSync(HOME)]).toEqual([1, '1', ['.cache']]);
});

test('with no setup, what an agent keeps in its home reaches neither the other side nor the next round', async () => {
  const remembering = (word) =>
    agent(
      `const file = homedir() + '/.memory';
      if (!existsSync(file)) writeFileSync(file, '${word}');
      return readFileSync(file, 'utf8') + ' ' + said + ' ' + statSync(file).birthtimeMs;`,
      `import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
      import { homedir } from 'node:os';`,
    );
  const files = project({ scenarios: [echoScenario('one')] }, { 'agent.mjs': remembering('echo') });
  const repo = pullRequestRepo(files, { 'agent.mjs': remembering('wrong') });
  const HOME = newFolder();
  const { code, cases } = await reviewWithCli(repo, ['--base', 'main'], { HOME });
  const replies = cases.one.traces.head.map(({ turns }) => turns[0].reply);
  expect([code, readdirSync(HOME)]).toEqual([1, []]);
  expect(new Set(replies).size).toBeGreaterThan(1);
});

test('a setup that loses its connection is run again, in a clean checkout and home', async () => {
  const tries = newFolder();
  const flaky = (name, failures) =>
    `mkdir half ~/half && echo >> ${tries}/${name} && ` +
    `if [ $(wc -l < ${tries}/${name}) -le ${failures} ]; then echo npm error code ECONNRESET; exit 1; fi`;
  const harness = (side) => ({
    agent: { entrypoint_file: 'agent.mjs', setup: flaky(side, 1) },
    harness_setup: `${flaky('harness', 2)}; echo installed > ~/mark`,
    tools: [{ name: 'mark', handler: 'tools.mjs' }],
    scenarios: [{ name: 'one', user_instruction: 'one', must_say: 'installed' }],
  });
  const files = project(harness('base'), {
    'agent.mjs': agent("return callTool('mark', {});"),
    'tools.mjs': `import { readFileSync } from 'node:fs';
      export const mark = () => readFileSync(process.env.HOME + '/mark', 'utf8');`,
  });
  const repo = pullRequestRepo(files, { 'dystopic.yaml': config(harness('head')) });
  const { code, review } = await runAction(repo);
  expect([code, review.status, review.pass_rate.head]).toEqual([0, 'pass', 1]);
  const count = (name) => readFileSync(join(tries, name), 'utf8').length;
  expect([count('head'), count('harness')]).toEqual([2, 3]);
});

test.each([
  ['fails for a reason of its own', 'exit 1', /exited with code 1/],
  ['runs out of time', 'echo ECONNRESET; sleep 60', /ran past setup_timeout_s/],
])('a setup that %s is tried twice', async (_, ending, error) => {
  const tries = join(newFolder(), 'tries');
  const recipe = { entrypoint_file: 'agent.mjs', setup: `echo >> ${tries}; ${ending}` };
  const repo = pullRequestRepo(project({ agent: recipe, setup_timeout_s: 1 }));
  const { code, review } = await reviewWithCli(repo, ['--head-only']);
  expect([code, review.error, readFileSync(tries, 'utf8').length]).toEqual([
    1,
    expect.stringMatching(error),
    2,
  ]);
});
