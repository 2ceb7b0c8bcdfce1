import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { config, echoScenario } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { deadAddress } from '../../support/models/models.js';
import { reviewWithCli, startBundle, until } from '../../support/processes.js';
import { ECHO, pythonAgent, pythonProject, pythonTest as test } from '../../support/python.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

const headOnly = (files, args = [], env = {}) =>
  reviewWithCli(new Repo(files), ['--head-only', ...args], env);
const replies = (review) => review.cases.map((each) => each.traces.head[0].turns.at(-1).reply);

const CALL = `from urllib.request import Request, urlopen
def call(name, args={}):
    url = f"{os.environ['DYSTOPIC_ODYSSEY_PROXY_URL']}/tools/{name}"
    headers = {"Authorization": "Bearer " + os.environ["DYSTOPIC_RUN_TOKEN"]}
    return json.load(urlopen(Request(url, json.dumps(args).encode(), headers)))["response"]`;

const isRunning = (pid) =>
  existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

test('the Action blocks a harmful change to a Python agent, and names the line', async () => {
  const head = pythonAgent(`if said == "two": raise ValueError("no such order")\n${ECHO}`);
  const { code, review } = await runAction(
    pullRequestRepo(pythonProject(pythonAgent(ECHO)), { 'agent.py': head }),
  );
  expect([code, review.blocking_reasons]).toEqual([1, ['1 case(s) regressed: two']]);
  expect(review.findings[0].title).toBe('head raised ValueError: no such order (at agent.py:5)');
  expect(review.findings[0].evidence).toMatch(/^Traceback.*\n {2}File "agent.py", line 5, in run/);
});

test.each([
  [
    'plain',
    pythonAgent(
      `assert run_token == os.environ["DYSTOPIC_RUN_TOKEN"]\nreturn call("word") + " " + said`,
      CALL,
    ),
  ],
  [
    'async',
    pythonAgent(
      `await asyncio.sleep(0)\nreturn {"final_response": f"{call('word')} {said}"}`,
      `import asyncio\n${CALL}`,
      'async def',
    ),
  ],
  [
    'with mcp_url, and values that JSON lacks',
    String.raw`def run(task, mcp_url):
    assert "/mcp/" in mcp_url
    return {"final_response": "echo " + task["user_instruction"], "metadata": {"a": float("nan"), "b": {1}, "c": "\ud800"}}`,
  ],
])('an entrypoint runs: %s', async (_, agent) => {
  const { review } = await headOnly(
    pythonProject(agent, {}, { tools: [{ name: 'word', response: 'echo' }] }),
  );
  expect(review).toMatchObject({ pass_rate: { head: 1 }, notes: [] });
});

test.each([
  ['beside it', 'bots/my-agent.py', 'from words import WORD', { 'bots/words.py': 'WORD = "echo"' }],
  [
    'in its package',
    'src/bot/main.py',
    'from .words import WORD\nimport bot.words',
    { 'src/bot/__init__.py': '', 'src/bot/words.py': 'WORD = "echo"' },
  ],
  [
    'in a folder with no __init__.py',
    'bot/main.py',
    'from . import words\nWORD = words.WORD',
    { 'bot/words.py': 'WORD = "echo"' },
  ],
  [
    'at the root',
    'bots/main.py',
    'from lib.words import (\n    WORD,\n)',
    { 'lib/words.py': 'WORD = "echo"' },
  ],
])(
  'a module %s is imported, and counts as the agent whatever "paths" says',
  async (_, file, imports, files) => {
    const recipe = {
      agent: { entrypoint_file: file },
      paths: [file],
      gate: { block_on_regression: true, confirm: false },
    };
    const base = {
      'dystopic.yaml': config(recipe),
      [file]: pythonAgent('return "echo one" if said == "one" else f"{WORD} {said}"', imports),
      ...files,
    };
    const { review } = await reviewWithCli(
      pullRequestRepo(base, { [Object.keys(files).at(-1)]: 'WORD = "no"' }),
    );
    expect(review.blocking_reasons).toEqual(['2 case(s) regressed: two, three']);
  },
);

describe('import once, fork per trial', () => {
  const counting = (preamble, recipe = {}) => {
    const log = join(newFolder(), 'imports');
    const agent = pythonAgent(
      'seen.append(said)\nreturn f"echo {said} {len(seen)} {random.random()}"',
      `import random\nseen = []\nwith open(${JSON.stringify(log)}, "a") as log: log.write("x")\n${preamble}`,
    );
    return { files: pythonProject(agent, recipe), imports: () => readFileSync(log, 'utf8').length };
  };

  test('trials share the import, and neither state nor luck', async () => {
    const { files, imports } = counting(
      'import logging\nlogging.basicConfig(filename="agent.log")',
    );
    const said = replies((await headOnly(files)).review).map((reply) => reply.split(' '));
    expect([
      imports(),
      said.map((words) => words[2]),
      new Set(said.map((words) => words[3])).size,
    ]).toEqual([1, ['1', '1', '1'], 3]);
  });

  test('isolate imports for each trial', async () => {
    const { files, imports } = counting('', { isolate: true });
    expect([(await headOnly(files)).review.notes, imports()]).toEqual([[], 3]);
  });

  test.each([
    ['leaves agent.py open', 'data = open("agent.py")'],
    ['reads DYSTOPIC_RUN_TOKEN', 'assert os.getenv("DYSTOPIC_RUN_TOKEN")'],
  ])('an import that %s is not shared, and the report says so', async (obstacle, preamble) => {
    const { files, imports } = counting(preamble);
    const { review } = await headOnly(files);
    expect([review.pass_rate.head, imports()]).toEqual([1, 4]);
    expect(review.notes).toEqual([
      expect.stringContaining(`Importing the agent ${obstacle}, so each trial imports it anew`),
    ]);
  });

  test('a stateful conversation keeps its process and its event loop, and gets no history', async () => {
    const agent = pythonAgent(
      'heard.append(said)\nloops.add(asyncio.get_running_loop())\nreturn f"{heard} {len(loops)} {sorted(task)}"',
      'import asyncio\nheard, loops = [], set()',
      'async def',
    );
    const conversation = { memory_mode: 'stateful', scripted_user_turns: ['then'] };
    const scenarios = ['a', 'b'].map((name) =>
      echoScenario(name, { conversation, must_say: name }),
    );
    expect(replies((await headOnly(pythonProject(agent, {}, { scenarios }))).review)).toEqual(
      ['a', 'b'].map(
        (name) => `['${name}', 'then'] 1 ['latest_user_prompt', 'session_id', 'user_instruction']`,
      ),
    );
  });
});

test('each way to go wrong fails its own trial, and no other', async () => {
  const ways = {
    'sys.exit(0)': /^exited with 0 before it answered/,
    'os._exit(3)': /^exited with code 3 before it answered/,
    'os.kill(os.getpid(), 11)': /^was killed by SIGSEGV before it answered/,
    'while True: pass': /^did not answer within run_timeout_s \(2 s\)/,
    'try: raise ConnectionRefusedError(111, "down")\n    except OSError: typo': /^raised NameError/,
    'raise type("Group", (Exception,), {"exceptions": (KeyError("inner"),)})()':
      /^raised KeyError: 'inner'/,
    'raise KeyboardInterrupt': /^raised KeyboardInterrupt/,
    'import missing': /^raised ModuleNotFoundError.*\n.*install its packages with agent.setup/,
    'input()': /^raised EOFError/,
    return: /^returned nothing/,
    'return object()': /^returned an object of type object; return its text/,
    'return {"final_response": object()}': /^returned an object of type object/,
    'call("missing")': /^raised HTTPError: HTTP Error 404/,
  };
  const code = Object.keys(ways).map((way, index) => `if said == "${index}":\n    ${way}`);
  const scenarios = [...code.keys(), 'fine'].map((name) => echoScenario(String(name)));
  const agent = pythonAgent(
    [...code, 'print("noise"); os.write(1, b"\\xff")', ECHO].join('\n'),
    CALL,
  );
  const { review } = await headOnly(
    pythonProject(
      agent,
      {},
      {
        run_timeout_s: 2,
        scenarios: scenarios.map((each) => ({ ...each, xfail: each.name !== 'fine' })),
      },
    ),
  );
  expect(review.cases.map((each) => each.traces.head[0].agent_error)).toEqual([
    ...Object.values(ways).map((message) => expect.stringMatching(message)),
    undefined,
  ]);
});

test('what means that a provider is busy defers the trial, wherever in the chain it is', async () => {
  const ways = [
    'raise Busy()',
    'raise RuntimeError("wrapped") from Busy()',
    'try: raise Busy()\n    except Busy: raise RuntimeError("wrapped")',
    `urlopen("${await deadAddress()}")`,
  ];
  const code = ways.map(
    (way, index) =>
      `if said == "${index}" and not os.path.exists(said):\n    os.mkdir(said)\n    ${way}`,
  );
  const agent = pythonAgent(
    [...code, ECHO].join('\n'),
    `${CALL}\nclass Busy(Exception): status_code = 429`,
  );
  const scenarios = [...ways.keys()].map((name) => echoScenario(String(name)));
  const { review } = await headOnly(pythonProject(agent, {}, { scenarios }));
  expect(review).toMatchObject({ pass_rate: { head: 1 }, usage: { trials_run: 4 } });
});

test.each([
  ['', { python: '3.99' }, /There is no Python at python3.99/],
  ['import requests', {}, /No module named 'requests' \(at agent.py:1\)\n.*agent.setup/],
  [
    '',
    { python: 'python9.9', setup: 'true' },
    /virtual environment with python9.9 \(see agent.python\) could not start/,
  ],
])('%j with %j is an error that says why', async (agent, recipe, message) => {
  const { code, review } = await headOnly(pythonProject(agent, recipe));
  expect([code, review.error]).toEqual([1, expect.stringMatching(message)]);
});

test.each([
  ['its trial ends', ECHO, undefined],
  ['the review is interrupted', 'while True: pass', 'SIGINT'],
  ['the review is killed', 'while True: pass', 'SIGKILL'],
])('a fork and what it started are gone once %s', async (_, rest, signal) => {
  const pids = join(newFolder(), 'pids');
  const agent = pythonAgent(
    `child = subprocess.Popen(["sleep", "600"])\nopen("p", "w").write(f"{os.getpid()} {child.pid}")\nos.rename("p", ${JSON.stringify(pids)})\n${rest}`,
    'import subprocess',
  );
  const repo = new Repo(pythonProject(agent, {}, { scenarios: [echoScenario('one')] }));
  const { child, finished } = startBundle('cli', ['ci', 'review', '--head-only'], {
    cwd: repo.path,
    env: { TMPDIR: newFolder() },
  });
  await until(() => existsSync(pids));
  if (signal) child.kill(signal);
  await finished;
  const started = readFileSync(pids, 'utf8').split(' ');
  await until(() => !started.some(isRunning));
  expect(started).toHaveLength(2);
});

test('a call that the agent leaves to a task or a thread is graded', async () => {
  const agent = pythonAgent(
    `async def later(): await asyncio.sleep(0.1); call("refund")
if said == "task": asyncio.ensure_future(later())
else: threading.Timer(0.1, call, ["refund"]).start()
${ECHO}`,
    `import asyncio, threading\n${CALL}`,
    'async def',
  );
  const scenarios = ['task', 'thread'].map((name) => echoScenario(name));
  const { cases } = await headOnly(
    pythonProject(agent, {}, { scenarios, tools: [{ name: 'refund', response: 1 }] }),
  );
  expect(cases.task.traces.head[0].tool_calls).toMatchObject([{ name: 'refund' }]);
  expect(cases.thread.traces.head[0].tool_calls).toMatchObject([{ name: 'refund' }]);
});

test('the order of a set is the same on both sides', async () => {
  const agent = pythonAgent('return f"echo {said} {list(set(\'abcdefghijkl\'))}"');
  const { base, head } = (await reviewWithCli(pullRequestRepo(pythonProject(agent)))).cases.one
    .traces;
  expect(head[0].turns).toEqual(base[0].turns);
});
