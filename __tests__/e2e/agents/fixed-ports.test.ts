// Agents that listen on one port on both sides. Each asks its own server for the answer.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { agent, echoScenario, project } from '../../support/fixtures.js';
import { reviewWithCli } from '../../support/processes.js';
import { pythonAgent, pythonTest } from '../../support/python.js';
import { pullRequestRepo } from '../../support/repo.js';
import { linuxTest } from '../../support/strays.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const serving = (port, wrong, ending = '') =>
  agent(
    `return (await fetch(\`http://127.0.0.1:\${${port} || server.address().port}/\${said}\`)).text();`,
    `import { createServer } from 'node:http';
    const answer = (said) => (said === '${wrong}' ? 'no idea' : 'echo ' + said);
    const server = createServer(({ url }, response) => response.end(answer(url.slice(1))));
    server.listen(${port})${ending};`,
  );

const IGNORING_ERRORS = ".on('error', () => {})";

const servingInPython = (port, wrong, failure) =>
  pythonAgent(
    `return urlopen(f"http://127.0.0.1:${port}/{said}").read().decode()`,
    `import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.request import urlopen
class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"no idea" if self.path == "/${wrong}" else b"echo " + self.path[1:].encode())
try:
    threading.Thread(target=HTTPServer(("127.0.0.1", ${port}), Handler).serve_forever, daemon=True).start()
except OSError:
    ${failure}`,
  );

/** Reviews a head that gets the scenario `wrong` wrong. */
async function review(file, write, wrong, overrides = {}, run = reviewWithCli) {
  const port = await freePort();
  const scenarios = ['one', 'two'].map((name) => echoScenario(name));
  const files = project({ scenarios, ...overrides }, { [file]: write(port, 'none') });
  const result = await run(pullRequestRepo(files, { [file]: write(port, wrong) }));
  const outcomes = (side) =>
    result.review.cases.flatMap(({ case_id: name, traces }) =>
      traces[side].map((trace) => `${name}: ${trace.agent_error ?? trace.turns.at(-1).reply}`),
    );
  const distinct = (side) => [...new Set(outcomes(side))];
  return { ...result, seen: { base: distinct('base'), head: distinct('head') } };
}

const RIGHT = ['one: echo one', 'two: echo two'];

function expectPass({ code, review: { status }, seen }) {
  expect([code, status, seen]).toEqual([0, 'pass', { base: RIGHT, head: RIGHT }]);
}

function expectBlock({ code, review: { blocking_reasons: reasons }, seen }) {
  expect([code, reasons, seen]).toEqual([
    1,
    ['1 case(s) regressed: two'],
    { base: RIGHT, head: ['one: echo one', 'two: no idea'] },
  ]);
}

test('a harmless change passes, and the report says why it was slower', async () => {
  const result = await review('agent.mjs', serving, 'other', {}, runAction);
  expectPass(result);
  expect(JSON.stringify(result.review)).toContain('listens on a fixed port');
});

linuxTest('a harmful one is blocked, also where the agent ignores the error', async () => {
  const write = (port, wrong) => serving(port, wrong, IGNORING_ERRORS);
  const result = await review('agent.mjs', write, 'two', {}, runAction);
  expectBlock(result);
  expect(result.outputs.regressions).toBe('1');
});

test('trials that each have a process take turns too', async () => {
  const conversation = { memory_mode: 'stateful', scripted_user_turns: ['one'] };
  const scenarios = [echoScenario('one', { conversation }), echoScenario('two')];
  const asCommand = (port, wrong) => `${serving(port, wrong)}
    console.log(await run({ user_instruction: process.argv[2] }, {})); process.exit();`;
  const results = await Promise.all([
    review('agent.mjs', serving, 'other', { scenarios }),
    review('agent.mjs', serving, 'other', {
      agent: { entrypoint_file: 'agent.mjs', isolate: true },
    }),
    review('agent.mjs', asCommand, 'other', { agent: { run_command: 'node agent.mjs "$(cat)"' } }),
  ]);
  results.forEach(expectPass);
});

pythonTest('so do those of a Python agent', async () => {
  const inPython = (failure, wrong, run = undefined) =>
    review(
      'agent.py',
      (port, each) => servingInPython(port, each, failure),
      wrong,
      { agent: { entrypoint_file: 'agent.py' } },
      run,
    );
  const [harmless, harmful] = await Promise.all([
    inPython('raise', 'other'),
    inPython(process.platform === 'linux' ? 'pass' : 'raise', 'two', runAction),
  ]);
  expectPass(harmless);
  expectBlock(harmful);
});

test('agents whose port the system picks still run side by side', async () => {
  const result = await review('agent.mjs', (_, wrong) => serving(0, wrong), 'other');
  expectPass(result);
  expect(JSON.stringify(result.review)).not.toContain('fixed port');
});
