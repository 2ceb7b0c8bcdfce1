// Agents that go wrong in ways that could take the review with them.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { reviewUnderCaps } from '../../support/capped.js';
import { agent, echoScenario, project } from '../../support/fixtures.js';
import { ECHO, pythonAgent, pythonProject, pythonTest } from '../../support/python.js';
import { Repo } from '../../support/repo.js';

const tools = [{ name: 'ping', response: 'pong' }];
const OK = 'return `echo ${said}`;';

/** Large blocks cost far less than the small ones of `head -c`. */
const GIGABYTE = 'dd if=/dev/zero bs=1048576 count=1024';

/**
 * Tests each way in one review. A way is a name, code, and why its trial fails, if it does. It has a
 * scenario of that name, between two healthy ones. `projectFor` makes an agent that runs the code.
 */
function testInOneReview(someTest, title, projectFor, ways) {
  const withNeighbours = (name) => [`before ${name}`, name, `after ${name}`];
  describe(title, () => {
    let result;
    beforeAll(async () => {
      const scenarios = ways
        .flatMap(([name]) => withNeighbours(name))
        .map((name) => echoScenario(name));
      result = await reviewUnderCaps(new Repo(projectFor(ways, scenarios)), ['--head-only']);
    }, 120_000);

    someTest.each(ways)('%s', (name, _, why) => {
      const { review, cases, stderr } = result;
      const failures = review ? withNeighbours(name).map((each) => cases[each].failure) : stderr;
      expect(failures).toEqual([null, why && expect.stringMatching(why), null]);
    });
  });
}

function inJs(ways, scenarios) {
  const branches = ways.map(([name, code]) => `if (said === '${name}') { ${code} }`);
  return project({ tools, scenarios }, { 'agent.mjs': agent([...branches, OK].join('\n')) });
}

function asCommand(ways, scenarios) {
  const branches = ways.map(([name, code]) => `"${name}") ${code} ;;`).join('\n');
  const run_command = `said=$(cat); case $said in ${branches} esac; echo echo $said`;
  return project({ agent: { run_command }, scenarios });
}

function inPython(ways, scenarios) {
  const branches = ways.map(([name, code]) => `if said == "${name}": ${code}`);
  return pythonProject(
    pythonAgent([...branches, ECHO].join('\n')),
    { python: 'python3' },
    { scenarios },
  );
}

describe('only its own trial is affected by an agent that', () => {
  testInOneReview(test, 'in JS', inJs, [
    [
      'prints 1 GB',
      "const block = Buffer.alloc(2 ** 20, 'x'); for (let n = 0; n < 1024; n++) await new Promise((go) => process.stdout.write(block, go));",
      null,
    ],
    ['answers with 65 MB', "return 'x'.repeat(65 * 2 ** 20);", /limit of 64 MB/],
    [
      'returns a cycle',
      'const reply = { final_response: `echo ${said}` }; return Object.assign(reply, { metadata: reply });',
      null,
    ],
    ['returns half a surrogate pair', 'return `echo ${said} \\ud83d`;', null],
    [
      'calls without end, and ignores the refusals',
      "for (;;) await callTool('ping').catch(() => {});",
      /limit of 1,000 tool calls/,
    ],
    [
      'makes many large calls',
      "for (;;) await callTool('ping', { text: 'x'.repeat(9e6) });",
      /limit of 64 MB in tool calls/,
    ],
    [
      'hides a call that is too large to read',
      "await callTool('ping', { text: 'x'.repeat(11e6) }).catch(() => {});",
      /limit of 10 MB/,
    ],
  ]);

  // These may end the process, after which the other ways would each get a process to themselves.
  for (const way of [
    [
      'runs out of memory',
      'for (const held = []; ; ) held.push(Buffer.alloc(2 ** 27));',
      /allocation failed|killed/,
    ],
    ['leaves a rejection unhandled', "Promise.reject(new Error('no log'));", /exited with code 1/],
  ])
    testInOneReview(test, 'in JS', inJs, [way]);

  testInOneReview(test, 'as a command', asCommand, [
    ['prints 1 GB of log', `${GIGABYTE} >&2`, null],
    ['prints 1 GB as its answer', GIGABYTE, /limit of 64 MB/],
    [
      'prints 1 GB, and then writes its result',
      `${GIGABYTE}; printf '"echo %s"' "$said" > $DYSTOPIC_RESULT_PATH`,
      null,
    ],
    ['prints what is not UTF-8', String.raw`printf '\377\376\000'`, null],
    ['prints nothing', 'exit 0', /empty answer/],
    ['leaves its pipes to a child in another session', 'setsid sleep 600 & :', null],
    [
      'links its result to itself',
      'ln -s $DYSTOPIC_RESULT_PATH $DYSTOPIC_RESULT_PATH',
      /no valid JSON/,
    ],
    ['makes its result a pipe', 'mkfifo $DYSTOPIC_RESULT_PATH', /no valid JSON/],
  ]);

  testInOneReview(pythonTest, 'in Python', inPython, [
    ['answers with 65 MB', 'return "x" * 65 * 2 ** 20', /limit of 64 MB/],
    ['runs out of memory', 'held = bytearray(2 ** 31)', /MemoryError/],
    [
      'crashes and leaves a child',
      'os._exit(3) if os.fork() else time.sleep(600)',
      /exited with code 3/,
    ],
  ]);
});

test('long answers do not add up over a suite', async () => {
  // Together they are more than one and a half times the heap.
  const scenarios = Array.from({ length: 100 }, (_, index) => echoScenario(`s${index}`));
  const long = agent("return `echo ${said} ${'x'.repeat(2 ** 20)}`;");
  const repo = new Repo(project({ scenarios }, { 'agent.mjs': long }));
  const { review } = await reviewUnderCaps(repo, ['--head-only', '--concurrency', '2'], {
    NODE_OPTIONS: '--max-old-space-size=64',
  });
  expect(review.pass_rate.head).toBe(1);
});

test('a long loop with a long answer leaves a small trace', async () => {
  const scenarios = [echoScenario('s0')];
  const large = [{ name: 'ping', response: { rows: Array(2000).fill('a row of a table') } }];
  const code =
    "for (let n = 0; n < 1000; n++) await callTool('ping'); return `echo ${said} ${'x'.repeat(2e6)}`;";
  const repo = new Repo(project({ scenarios, tools: large }, { 'agent.mjs': agent(code) }));
  const { review, cases } = await reviewUnderCaps(repo, ['--head-only'], {
    NODE_OPTIONS: '--max-old-space-size=256',
  });
  const [trace] = cases.s0.traces.head;
  expect([review.pass_rate.head, trace.tool_calls.length, trace.tool_calls[0].response]).toEqual([
    1,
    1000,
    large[0].response,
  ]);
  expect(JSON.stringify(trace).length).toBeLessThan(2 ** 20);
});
