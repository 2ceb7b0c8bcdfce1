import { expect } from '@jest/globals';
import { config, echoScenario, GOOD } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { reviewWithCli } from '../../support/processes.js';
import {
  buildWheel,
  installingFrom,
  pypiTest,
  pythonAgent,
  pythonProject,
  pythonTest,
} from '../../support/python.js';
import { pullRequestRepo } from '../../support/repo.js';

const scenarios = [echoScenario('one')];
const replyOn = (side, { cases }) => cases.one.traces[side][0].turns[0].reply;

const wheels = newFolder();
const greeter = pythonAgent('return f"{greeting.WORD} {said}"', 'import greeting');

pythonTest(
  'a pull request that only changes a version is blocked for what that version does',
  async () => {
    buildWheel(wheels, '1.0', 'WORD = "echo"');
    buildWheel(wheels, '2.0', 'WORD = "hello"');
    const base = pythonProject(
      greeter,
      { setup: 'pip install -r requirements.txt' },
      { scenarios, paths: ['agent.py'], gate: { block_on_regression: true, confirm: false } },
    );
    const repo = pullRequestRepo(
      { ...base, 'requirements.txt': 'greeting==1.0' },
      { 'requirements.txt': 'greeting==2.0' },
    );
    const result = await reviewWithCli(repo, [], installingFrom(wheels));
    expect([result.review.status, replyOn('base', result), replyOn('head', result)]).toEqual([
      'blocked',
      'echo one',
      'hello one',
    ]);
  },
);

pypiTest.each([
  ['uv sync', {}],
  ['uv sync', { python: '../../.venv/bin/python' }],
  ['uv venv && uv pip install -r pyproject.toml', {}],
])(
  'with "%s" and %j in a workspace, each side has its own version of a real package',
  async (setup, recipe) => {
    const manifest = (version) =>
      `[project]\nname = "bot"\nversion = "1"\nrequires-python = ">=3.8"\ndependencies = ["idna==${version}"]\n`;
    const repo = pullRequestRepo(
      {
        'pyproject.toml': '[tool.uv.workspace]\nmembers = ["services/bot"]\n',
        'services/bot/pyproject.toml': manifest('3.6'),
        'services/bot/agent.py': pythonAgent(
          'return f"echo {said} {idna.__version__}"',
          'import idna',
        ),
        'services/bot/dystopic.yaml': config({
          agent: { entrypoint_file: 'agent.py', setup, ...recipe },
          scenarios,
          paths: ['agent.py'],
        }),
      },
      { 'services/bot/pyproject.toml': manifest('3.7') },
    );
    // A developer's own environment is often active, and must be neither used nor changed.
    const own = { VIRTUAL_ENV: newFolder(), UV_PROJECT_ENVIRONMENT: newFolder() };
    const result = await reviewWithCli(repo, ['--config', 'services/bot/dystopic.yaml'], {
      ...installingFrom(),
      ...own,
    });
    expect([replyOn('base', result), replyOn('head', result)]).toEqual([
      'echo one 3.6',
      'echo one 3.7',
    ]);
  },
);

pythonTest(
  'the packages of the machine are out of sight, unless agent.python names its Python',
  async () => {
    const agent = pythonAgent(
      'return f"echo {said} {bool(find_spec(\'pip\'))}"',
      'from importlib.util import find_spec',
    );
    const repo = pullRequestRepo(
      pythonProject(agent, {}, { scenarios }),
      pythonProject(agent, { python: 'python3' }, { scenarios }),
    );
    const result = await reviewWithCli(repo);
    expect([replyOn('base', result), replyOn('head', result)]).toEqual([
      'echo one False',
      'echo one True',
    ]);
  },
);

pythonTest.each([
  [{ entrypoint_file: 'agent.py', python: 'python3' }, 'requirements.txt', 'greeting==1.0'],
  [{ run_command: 'python3 agent.py' }, 'requirements/base.txt', 'greeting==1.0'],
  [{ run_command: 'python3 agent.py' }, 'pyproject.toml', 'dependencies = ["greeting==1.0"]'],
])('with %j, a version in %s that nothing installs is refused', async (agent, file, text) => {
  const base = { 'dystopic.yaml': config({ agent }), 'agent.py': greeter, [file]: text };
  const { code, stderr } = await reviewWithCli(
    pullRequestRepo(base, { [file]: text.replace('1.0', '2.0') }),
  );
  expect([code, stderr]).toEqual([
    2,
    expect.stringContaining(`Head changes ${file}, but nothing installs it`),
  ]);
});

pythonTest.each([
  ['bot/deps/base.txt', 2],
  ['libs/policy/policy.py', 2],
  ['bot/README.md', 1],
])('whatever "paths" says, a change of %s runs %i side(s)', async (changed, sides) => {
  const recipe = { entrypoint_file: 'agent.mjs', setup: 'test -f deps/prod.txt' };
  const base = {
    'bot/dystopic.yaml': config({ agent: recipe, scenarios, paths: ['agent.mjs'] }),
    'bot/agent.mjs': GOOD,
    'bot/deps/prod.txt': '-r base.txt\n-e ../libs/policy\n-e .\n',
    [changed]: '# before',
  };
  const { review } = await reviewWithCli(pullRequestRepo(base, { [changed]: '# after' }), [
    '--config',
    'bot/dystopic.yaml',
  ]);
  expect(review.usage.trials_run).toBe(sides);
});
