// Agents, handlers and scorers whose process serves many trials, and keeps state or breaks down.
import { describe, expect, test } from '@jest/globals';
import { agent, echoScenario, GOOD, project } from '../../support/fixtures.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

const tools = [{ name: 'ping', response: 'pong' }];
const OK = 'return `echo ${said}`;';

test('a call after its trial has ended changes no other trial', async () => {
  const late = agent(
    `const before = earlier; earlier = callTool; return \`echo \${said} \${await before?.('ping').catch((error) => error.message)}\`;`,
    'let earlier;',
  );
  const files = project(
    { tools, constraints: [{ type: 'tool_not_called', tool: 'ping' }] },
    { 'agent.mjs': late },
  );
  const { review, cases } = await reviewWithCli(new Repo(files), [
    '--head-only',
    '--concurrency',
    '1',
  ]);
  expect([review.pass_rate.head, cases.two.traces.head[0].turns[0].reply]).toEqual([
    1,
    expect.stringContaining('That trial has ended'),
  ]);
});

describe('an agent whose process dies on its second request', () => {
  const DIES = agent(
    `if (++served === 2) { console.error('the lock is taken'); process.exit(1); } ${OK}`,
    'let served = 0;',
  );

  test('is red on head alone, though each trial passes by itself', async () => {
    const { code, review } = await reviewWithCli(pullRequestRepo(project(), { 'agent.mjs': DIES }));
    expect([code, review.error]).toEqual([
      1,
      expect.stringMatching(/keeps breaking down.*exited with code 1\nthe lock is taken/),
    ]);
  });

  test('is red at the end of a long suite too, beside a scenario that always fails', async () => {
    const scenarios = Array.from({ length: 80 }, (_, index) => echoScenario(`s${index}`));
    const failing = (code) => code.replace(OK, `if (said === 's79') return 'no'; ${OK}`);
    const repo = pullRequestRepo(project({ scenarios }, { 'agent.mjs': failing(GOOD) }), {
      'agent.mjs': failing(DIES.replace('=== 2', '=== 79')),
    });
    expect((await reviewWithCli(repo, ['--concurrency', '4'])).review.error).toMatch(
      /keeps breaking down/,
    );
  });

  test('does not block a harmless pull request, and is noted', async () => {
    const { review } = await reviewWithCli(pullRequestRepo(project({}, { 'agent.mjs': DIES })));
    expect([review.status, review.usage.trials_run, review.notes]).toEqual([
      'pass',
      6,
      [expect.stringMatching(/run again alone.*\nthe lock is taken/)],
    ]);
  });
});

describe('state in a module does not block a harmless pull request', () => {
  const ONCE =
    'const seen = new Set(); const isFirst = (key) => !seen.has(key) && !!seen.add(key);';
  const check = { type: 'custom', name: 'check', module: 'code.mjs#check' };
  const harness = (gate) => ({
    tools: [{ name: 'claim', handler: 'code.mjs' }],
    scenarios: ['one', 'two', 'three'].map((name) => echoScenario(name, { scorers: [check] })),
    gate,
  });
  const files = {
    'agent.mjs': agent("return (await callTool('claim', { said })) ? `echo ${said}` : 'taken';"),
    'code.mjs': `${ONCE} export const claim = ({ said }) => isFirst(said); export const check = (trace) => isFirst('scored ' + trace.scenario.name);`,
  };

  test.each([
    { block_on_regression: true, confirm: false },
    { block_on_scorers: ['check'], block_on_min_pass_rate: 1 },
  ])('in a handler and a scorer, under %j', async (gate) => {
    const { review } = await reviewWithCli(pullRequestRepo(project(harness(gate), files)));
    expect([review.status, review.pass_rate]).toEqual(['pass', { base: 1, head: 1 }]);
  });

  test('in an agent, whose trials it fails by their timing', async () => {
    const leaky = agent(
      'latest = said; await new Promise((go) => setTimeout(go, Math.random() * 4)); return `echo ${said === "s0" ? said : latest}`;',
      'let latest;',
    );
    const scenarios = Array.from({ length: 12 }, (_, index) => echoScenario(`s${index}`));
    const { code, review } = await reviewWithCli(
      pullRequestRepo(project({ scenarios }, { 'agent.mjs': leaky })),
    );
    expect([code, review.pass_rate.head < 1]).toEqual([0, true]);
  });
});

test.each([
  [
    'a scorer that exits',
    'export const check = ({ scenario }) => scenario.name !== "two" || process.exit(0);',
    /code 0, while it ran the constraint "custom" of "two"/,
  ],
  [
    'a module that exits as it loads',
    'process.exit(0);',
    /code 0, while it ran the import of code.mjs/,
  ],
  [
    'a handler that throws from a timer',
    "hook = () => new Promise(() => setTimeout(() => { throw new Error('late'); }));",
    /tool "act".*\n.*late \(at code.mjs:\d+\)/,
  ],
  [
    'a handler that puts a cycle in the world',
    'hook = (world) => { const loop = {}; world.order.a.loop = Object.assign(loop, { loop }); };',
    /"act" broke: .*has a circular reference/,
  ],
  [
    'a handler that puts what JSON cannot hold in the world',
    "hook = (world) => { world.order.a.total = { toJSON() { throw new Error('unwritable'); } }; };",
    /"act" broke: .*not JSON.*unwritable/,
  ],
])('%s is an error that names it', async (_, code, message) => {
  const plain = `let hook = () => {}; export const act = (_, { world }) => hook(world);${code.includes('check') ? '' : 'export const check = () => true;'}`;
  const config = {
    tools: [{ name: 'act', handler: 'code.mjs' }],
    world: { order: { a: {} } },
    constraints: [{ type: 'custom', module: 'code.mjs#check' }],
  };
  const acts = code.includes('hook') ? agent(`await callTool('act'); ${OK}`) : GOOD;
  const repo = new Repo(project(config, { 'agent.mjs': acts, 'code.mjs': `${plain}\n${code}` }));
  const { code: exit, review } = await reviewWithCli(repo, ['--head-only']);
  expect([exit, review.error]).toEqual([1, expect.stringMatching(message)]);
});
