// Agents that are started by `run_command`.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { config, echoScenario } from '../../support/fixtures.js';
import { reviewWithCli } from '../../support/processes.js';
import { pythonTest } from '../../support/python.js';
import { withQuickVenvs } from '../../support/quick-python.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

const headOnly = (files) => reviewWithCli(new Repo(files), ['--head-only']);
const command = (run_command, overrides = {}, files = {}) => ({
  'dystopic.yaml': config({ agent: { run_command }, ...overrides }),
  ...files,
});

describe('a command that works', () => {
  const TEXT = 'héllo $(touch x) `id` "q"';
  const SCRIPT = `case $(cat "$DYSTOPIC_TASK_FILE") in
    json) printf '{"final_response": "echo %s"}' "$(cat)" ;;
    child) sleep 600 & echo "echo $(cat)" ;;
    busy) if mkdir once; then exit 75; fi; echo "echo $(cat)" ;;
    *) cat; echo noise >&2 ;;
  esac`;
  const PASSED = { passed: 1, trials: 1 };

  let review, cases;
  beforeAll(async () => {
    const scenarios = [
      { name: 'text', user_instruction: TEXT, scorers: [{ type: 'equals', value: TEXT }] },
      ...['json', 'child', 'busy'].map((name) => echoScenario(name)),
    ];
    ({ review, cases } = await headOnly(
      command('sh agent.sh --log out.js', { scenarios }, { 'agent.sh': SCRIPT }),
    ));
  });

  test('may name a file that is not the script, which is not looked for', () => {
    expect(review.pass_rate.head).toBe(1);
  });

  test('gets the message on stdin, as text, and stdout is the answer', () => {
    expect(cases.text.head).toEqual(PASSED);
  });

  test('may print its answer as JSON', () => {
    expect(cases.json.traces.head[0].turns[0].reply).toBe('echo json');
  });

  test('is not held up by a child that keeps the pipes open', () => {
    expect(cases.child.head).toEqual(PASSED);
  });

  test('is deferred by exit 75, and retried', () => {
    expect([cases.busy.head, review.usage.trials_run]).toEqual([PASSED, 4]);
  });

  test('gets the task files and the proxy, and its result file wins over stdout', async () => {
    const script = `import { readFileSync, writeFileSync } from 'node:fs';
      const { env } = process;
      const reply = await fetch(env.DYSTOPIC_ODYSSEY_PROXY_URL + '/tools/word', { method: 'POST', body: '{}', headers: { authorization: 'Bearer ' + env.DYSTOPIC_RUN_TOKEN } });
      const task = JSON.parse(readFileSync(env.DYSTOPIC_TASK_INPUT_FILE));
      const same = task.user_instruction === readFileSync(env.DYSTOPIC_TASK_FILE, 'utf8');
      writeFileSync(env.DYSTOPIC_RESULT_PATH, JSON.stringify({ final_response: same && (await reply.json()).response + ' ' + task.user_instruction, metadata: { total_input_tokens: 5 } }));
      console.log('ignored');`;
    const files = command(
      'node /home/user/agent/src/agent.mjs',
      { tools: [{ name: 'word', response: 'echo' }] },
      { 'src/agent.mjs': script },
    );
    expect((await headOnly(files)).review).toMatchObject({
      pass_rate: { head: 1 },
      usage: { tokens: 15 },
    });
  });
});

describe('a command fails its own trial alone if it', () => {
  const WAYS = [
    ['exits 1 after answering', 'echo "echo $said"; echo why >&2; exit 1', /^exited with code 1/],
    ['exits 0 early', 'exit 0', /^gave an empty answer/],
    ['hangs', 'sleep 60', /^did not answer within/],
    [
      'writes a broken result',
      'echo "{" > "$DYSTOPIC_RESULT_PATH"',
      /^wrote no valid JSON to DYSTOPIC_RESULT_PATH/,
    ],
  ];
  const withNeighbours = (name) => [`before ${name}`, name, `after ${name}`];

  let cases;
  beforeAll(async () => {
    const branches = WAYS.map(([name, code]) => `"${name}") ${code} ;;`).join('\n');
    const script = `said=$(cat); case $said in ${branches} *) echo "echo $said" ;; esac`;
    const scenarios = WAYS.flatMap(([name]) => withNeighbours(name)).map((name) =>
      echoScenario(name),
    );
    ({ cases } = await headOnly(
      command('sh agent.sh', { run_timeout_s: 2, scenarios }, { 'agent.sh': script }),
    ));
  });

  test.each(WAYS)('%s', (name, _, message) => {
    expect(withNeighbours(name).map((each) => cases[each].head.passed)).toEqual([1, 0, 1]);
    expect(cases[name].traces.head[0].agent_error).toMatch(message);
  });
});

pythonTest('each side installs Python packages into its own environment', async () => {
  const recipe = {
    setup: `cp answer.py "$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/installed.py"`,
    run_command: 'python -m installed',
  };
  const files = {
    'dystopic.yaml': config({ agent: recipe, gate: { block_on_regression: true, confirm: false } }),
    'answer.py': 'print("echo", input())',
  };
  const { review } = await reviewWithCli(
    pullRequestRepo(files, { 'answer.py': 'print("no idea")' }),
    [],
    withQuickVenvs(),
  );
  expect(review.pass_rate).toEqual({ base: 1, head: 0 });
});

pythonTest('so does a Python project whose commands hide behind scripts', async () => {
  const files = {
    'dystopic.yaml': config({ agent: { setup: 'sh install.sh', run_command: 'sh run.sh' } }),
    'requirements.txt': '',
    'install.sh': '',
    'run.sh': `python3 -c 'import sys; print("echo", input(), sys.prefix)'`,
  };
  const { traces } = (await reviewWithCli(pullRequestRepo(files), [], withQuickVenvs())).cases.one;
  expect(traces.base[0].turns[0].reply).not.toBe(traces.head[0].turns[0].reply);
});

test('a missing script is found before anything runs', async () => {
  const { code, stderr } = await headOnly(command('python3 agent.py', {}, { 'src/agent.py': '' }));
  expect([code, stderr]).toEqual([
    2,
    'run_command_missing_file: dystopic.yaml:2: agent.py is not in the repository. Did you mean "src/agent.py"?\n',
  ]);
});
