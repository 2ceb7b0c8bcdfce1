import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { agent, config, echoScenario, project } from '../../support/fixtures.js';
import { newFolder, projectRoot } from '../../support/folders.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

const POST = `const post = async (path, body, headers = {}) => {
  const reply = await fetch(context.proxyUrl + path, { method: 'POST', body: JSON.stringify(body), headers: { 'X-Pipelines-Run-Token': context.runToken, ...headers } });
  return [reply.status, await reply.json()];
};`;
const refusal = (status, name) => [
  status,
  { detail: { error_class: name, message: expect.any(String) } },
];

test('events are accepted, recorded with secrets masked, and given to custom scorers', async () => {
  const code = `${POST}
    return JSON.stringify([
      await post('/traces/handoff', { from: 'desk', to: 'billing', key: process.env.SHOP_KEY }),
      await post('/tools/look', {}, { 'X-Pipelines-Actor-Id': 'billing' }),
      await post('/telemetry', { kind: 'note', payload: { text: 'hi' }, occurred_at: '2027-01-01T00:00:00Z', actor_id: 'desk' }),
      await post('/traces/gossip', {}),
      await post('/traces/custom', 'text'),
      await post('/telemetry', {}),
      await post('/data', {}),
      await post('/tools/delete_all', {}),
    ]);`;
  const files = project(
    {
      agent: { entrypoint_file: 'agent.mjs', pass_env: 'SHOP_KEY' },
      tools: [{ name: 'look', response: 1 }],
      scenarios: [
        { name: 'one', user_instruction: 'hi', scorers: { type: 'custom', module: 'check.mjs' } },
      ],
    },
    {
      'agent.mjs': agent(code),
      'check.mjs': "export default ({ events }) => events[0].payload.to === 'billing';",
    },
  );
  const { review, cases } = await reviewWithCli(new Repo(files), ['--head-only'], {
    SHOP_KEY: 'hunter2-hunter2',
  });
  const [trace] = cases.one.traces.head;
  expect(JSON.parse(trace.turns[0].reply)).toEqual([
    [200, { accepted: true, sequence: 1, event_type: 'handoff' }],
    [200, { tool_name: 'look', response: 1, source: 'response', latency_ms: expect.any(Number) }],
    [200, { accepted: true, sequence: 2, kind: 'note' }],
    refusal(400, 'trace_event_type_invalid'),
    refusal(400, 'invalid_event'),
    refusal(400, 'invalid_event'),
    refusal(404, 'not_supported'),
    refusal(404, 'tool_not_executable'),
  ]);
  expect(trace.events).toEqual([
    {
      turn: 0,
      after_calls: 0,
      route: 'traces',
      kind: 'handoff',
      payload: { from: 'desk', to: 'billing', key: '***' },
    },
    {
      turn: 0,
      after_calls: 1,
      route: 'telemetry',
      kind: 'note',
      actor: 'desk',
      payload: { text: 'hi' },
    },
  ]);
  expect(trace.tool_calls).toMatchObject([
    { actor: 'billing' },
    { name: 'delete_all', via: 'refused' },
  ]);
  expect([review.pass_rate.head, review.notes]).toEqual([
    1,
    [
      expect.stringContaining('called delete_all, which is not declared'),
      expect.stringContaining('/data route is not supported'),
    ],
  ]);
});

test('the token of a trial that has ended is expired', async () => {
  const code = `${POST}
    first ??= context.runToken;
    return \`echo \${said} \${JSON.stringify(await post('/telemetry', { kind: 'note' }, { 'X-Pipelines-Run-Token': first }))}\`;`;
  const { cases } = await reviewWithCli(
    new Repo(project({}, { 'agent.mjs': agent(code, 'let first;') })),
    ['--head-only', '--concurrency', '1'],
  );
  expect(cases.two.traces.head[0].turns[0].reply).toMatch(/401.*run_token_expired/);
});

test('an agent that takes a broken tool for an outage does not earn a green skip', async () => {
  const code = `${POST} const [status] = await post('/tools/loop', {}); throw Object.assign(new Error('failed'), { status });`;
  const files = { 'agent.mjs': agent(code), 'tools.mjs': 'export const loop = () => null.length;' };
  const { review } = await reviewWithCli(
    new Repo(project({ tools: [{ name: 'loop', handler: 'tools.mjs' }] }, files)),
    ['--head-only'],
  );
  expect([review.status, review.error]).toEqual([
    'error',
    expect.stringContaining('The tool "loop" broke'),
  ]);
});

describe('an MCP command', () => {
  const MODES = ['legacy', 'auto'];
  let cases;
  beforeAll(async () => {
    const client = `import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: process.argv[2] } });
    await client.connect(new StreamableHTTPClientTransport(new URL(process.env.SERVER)));
    const results = [(await client.listTools()).tools];
    for (const [name, args] of [['count', { by: 2 }], ['count', { by: 'x' }], ['hours', undefined], ['missing', {}]])
      results.push(await client.callTool({ name, arguments: args }));
    console.log(JSON.stringify(results));
    await client.close();`;
    const harness = (description) =>
      config({
        agent: { run_command: 'SERVER=$DYSTOPIC_MCP_URL node client.mjs $(cat)' },
        world: { counter: { c: { n: 0 } } },
        tools: [
          {
            name: 'count',
            description,
            handler: 'tools.mjs',
            input_schema: { properties: { by: { type: 'number' } } },
          },
          { name: 'hours', response: '9 to 5' },
        ],
        scenarios: MODES.map((mode) =>
          echoScenario(mode, { must_say: '9 to 5', must_call: 'count' }),
        ),
      });
    const repo = pullRequestRepo(
      {
        'dystopic.yaml': harness('Old.'),
        'client.mjs': client,
        'tools.mjs':
          'export const count = ({ by }, { world }) => ({ n: (world.counter.c.n += by) });',
      },
      { 'dystopic.yaml': harness('New.') },
    );
    const TMPDIR = newFolder();
    symlinkSync(join(projectRoot, 'node_modules'), join(TMPDIR, 'node_modules'));
    ({ cases } = await reviewWithCli(repo, [], { TMPDIR }));
  });

  test.each(MODES)('gets its own side’s descriptions and its own world (%s handshake)', (mode) => {
    const { traces } = cases[mode];
    for (const [[trace], description] of [
      [traces.base, 'Old.'],
      [traces.head, 'New.'],
    ]) {
      expect(JSON.parse(trace.turns[0].reply)).toMatchObject([
        [{ name: 'count', description, inputSchema: { type: 'object' } }, { name: 'hours' }],
        { isError: false, structuredContent: { n: 2 }, content: [{ text: '{"n":2}' }] },
        { isError: true, content: [{ text: expect.stringContaining('Invalid arguments') }] },
        { isError: false, content: [{ text: '9 to 5' }] },
        { isError: true },
      ]);
      expect(trace.tool_calls.map(({ via }) => via)).toEqual([
        'handler',
        'refused',
        'response',
        'refused',
      ]);
    }
  });
});

test('a stateful JS agent has a process for each conversation', async () => {
  const conversation = { memory_mode: 'stateful', scripted_user_turns: ['then'] };
  const scenarios = ['a', 'b'].map((name) => echoScenario(name, { conversation, must_say: name }));
  const code =
    "heard.push(said); ids.add(task.session_id); return `${heard} ${ids.size} ${'messages' in task}`;";
  const { review } = await reviewWithCli(
    new Repo(
      project({ scenarios }, { 'agent.mjs': agent(code, 'const heard = [], ids = new Set();') }),
    ),
    ['--head-only'],
  );
  expect(review.cases.map((each) => each.traces.head[0].turns[1].reply)).toEqual([
    'a,then 1 false',
    'b,then 1 false',
  ]);
});
