import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { readReview } from '../../../src/store/review-history.js';
import { github, runAction } from '../../support/action.js';
import { inChromium, openPage, textsOf } from '../../support/browser.js';
import { CALLER, calling } from '../../support/calls.js';
import { agent, project } from '../../support/fixtures.js';
import { reviewWithCli } from '../../support/processes.js';
import { pythonAgent, pythonTest } from '../../support/python.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

const [ID, NEXT] = ['1234567890123456789', '1234567890123456790'];

const shop = (recipe, scenarios) => `
agent: ${recipe}
gate: { block_on_regression: true }
world:
  order:
    ${ID}: { number: ${ID}, status: paid }
    ${NEXT}: { number: ${NEXT}, status: paid }
tools:
  - name: refund
    handler: tools.mjs
    input_schema: { properties: { id: { type: integer, maximum: 9223372036854775807 } } }
  - name: find
    ledger_read: { op: get, entity_type: order, where: { field: number, value: { param: id } } }
  - name: cancel
    response: { status: cancelled }
    ledger_adapter: { entity_type: order, id_from: $args.id, field_map: { status: status } }
scenarios:
${Object.entries(scenarios)
  .map(
    ([name, scorer]) =>
      `  - { name: ${name}, input: { how: ${name}, id: ${ID} }, scorers: [${scorer}] }`,
  )
  .join('\n')}
`;

const TOOLS = `export function refund({ id }, { world }) {
  const order = Object.values(world.order).find(({ number }) => number === id);
  if (!order) throw new Error('No such order.');
  order.status = 'refunded';
  return order;
}
export const isRight = ({ tool_calls: [call] }) => call.args.id === ${ID}n;`;

const CALLED = `{ type: tool_called, tool: refund, args: { id: ${ID} } }`;
const hasStatus = (status) =>
  `{ type: state, entity_type: order, id: ${ID}, matches: { status: ${status}, number: ${ID} } }`;

const refunder = (offset) =>
  agent(`const { how } = task.input;
  const id = task.input.id + ${offset}n;
  const mcp = async (method, params) => {
    const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    return (await fetch(context.mcpUrl, { method: 'POST', headers, body })).text();
  };
  if (how === 'mcp')
    return (await mcp('tools/list', {})) + (await mcp('tools/call', { name: 'refund', arguments: { id } }));
  if (how === 'reported') {
    const call = { id: 'a', function: { name: 'refund', arguments: '{"id": ' + id + '}' } };
    return { final_response: 'done', messages: [{ role: 'assistant', tool_calls: [call] }] };
  }
  if (how === 'rounded') return JSON.stringify(await callTool('refund', { id: Number(id) }));
  return JSON.stringify(await callTool(['find', 'cancel'].includes(how) ? how : 'refund', { id }));`);

const SCENARIOS = {
  called: CALLED,
  banned: `{ type: tool_not_called, tool: refund, args: { id: ${NEXT} } }`,
  state: hasStatus('refunded'),
  replay: `{ type: state_equals_replay, actions: [{ name: refund, args: { id: ${ID} } }] }`,
  custom: '{ type: custom, module: tools.mjs#isRight }',
  find: `{ type: json_schema, schema: { properties: { number: { const: ${ID} } } } }`,
  cancel: hasStatus('cancelled'),
  mcp: CALLED,
  reported: CALLED,
};

let reportPath;

test('a refund of the order next to the right one is blocked, however it is made or checked', async () => {
  const repo = pullRequestRepo(
    {
      'dystopic.yaml': shop('{ entrypoint_file: agent.mjs }', { ...SCENARIOS, rounded: CALLED }),
      'tools.mjs': TOOLS,
      'agent.mjs': refunder(0),
    },
    { 'agent.mjs': refunder(1) },
  );
  const { code, review, cases, outputs, summary } = await runAction(repo);
  expect([code, review.status]).toEqual([1, 'blocked']);
  expect(
    Object.keys(SCENARIOS).map((name) => [name, cases[name].base.passed, cases[name].head.passed]),
  ).toEqual(Object.keys(SCENARIOS).map((name) => [name, cases[name].base.trials, 0]));

  const { reply } = cases.mcp.traces.head[0].turns[0];
  expect(reply).toContain('"name":"refund"');
  expect(reply).toContain(`"structuredContent":{"number":${NEXT}`);
  expect(review.notes).toContainEqual(expect.stringMatching(/looks like \d+ rounded/));
  for (const text of [summary, github.ownComments.at(-1).body])
    expect([text.includes(ID), text.includes(NEXT)]).toEqual([true, true]);
  expect(readFileSync(outputs['review-json'], 'utf8')).toContain(`"id": ${NEXT}`);
  const stored = readReview(outputs['review-json']).cases[0].traces.head[0];
  expect(stored.tool_calls[0].args).toEqual({ id: BigInt(NEXT) });
  reportPath = outputs['report'];
});

inChromium('the report of that review', () => {
  test('shows every digit', async () => {
    const page = await openPage(pathToFileURL(reportPath).href);
    await page.getByText('called', { exact: true }).first().click();
    await page.getByText(`"number": ${NEXT}`).first().waitFor({ state: 'attached' });
    expect((await textsOf(page, 'body'))[0]).toContain(`"id": ${ID}`);
  });
});

pythonTest('a Python agent gets and sends every digit', async () => {
  const code = `request = urllib.request.Request(f"{proxy_url}/tools/refund", json.dumps({"id": task["input"]["id"]}).encode(), {"authorization": f"Bearer {run_token}"})
return str(json.load(urllib.request.urlopen(request))["response"]["number"])`;
  const repo = new Repo({
    'dystopic.yaml': shop('{ entrypoint_file: agent.py }', {
      one: `${CALLED}, { type: equals, value: ${ID} }`,
    }),
    'tools.mjs': TOOLS,
    'agent.py': pythonAgent(code, 'import urllib.request'),
  });
  const { review } = await reviewWithCli(repo, ['--head-only']);
  expect(review.pass_rate.head).toBe(1);
});

const BUGGY = `export function refund(_, { world }) {
  world.order.a.status = 'refunded';
  return world.order.a.payment.id;
}`;
const REFUND = { name: 'refund', handler: 'tools.mjs' };
const UNCHANGED = {
  world: { order: { a: { status: 'paid' } } },
  scenarios: [{ name: 'one', user_instruction: 'Hello.', scorers: [{ type: 'state_unchanged' }] }],
};
const NOTE = { name: 'note', handler: 'note.mjs' };

test.each([
  ['that both sides have', [NOTE, REFUND], runAction],
  ['that the pull request adds', [NOTE], reviewWithCli],
])('a bug in a handler %s is an error of the review', async (_, baseTools, run) => {
  const base = project(
    { ...UNCHANGED, tools: baseTools },
    { 'note.mjs': 'export const note = () => 1;', ...(baseTools[1] && { 'tools.mjs': BUGGY }) },
  );
  const head = project(
    { ...UNCHANGED, tools: [NOTE, REFUND] },
    {
      'tools.mjs': BUGGY,
      'agent.mjs': agent("await callTool('refund').catch(() => undefined); return 'done';"),
    },
  );
  const { code, review } = await run(pullRequestRepo(base, head));
  expect([code, review.status]).toEqual([1, 'error']);
  expect(review.error).toMatch(/"refund" broke: its handler threw TypeError: .*\(at tools.mjs:3\)/);
});

test('real definitions load, and take the calls that providers let through', async () => {
  const tools = String.raw`
- name: book
  input_examples: [{ zip: 02134 }]
  input_schema:
    type: object
    properties:
      note: { type: string, nullable: true }
      at: { type: string, format: date-time }
      zip: { type: string, pattern: '(?i)\A(?P<zip>\d{5})(\-\d{4})?\Z' }
  response: { zip: 02134 }
- functionDeclarations:
    - name: shop:find
      parameters: { type: OBJECT, properties: { zip: { type: STRING } } }
      ledger_read: { op: get, entity_type: place, where: { field: zip, value: { param: zip } } }
`;
  const scenarios = `
- name: booked
  input: [[book, { note: null, at: 2027-01-05T10:00:00, zip: 02134 }], ['shop:find', { zip: 02134 }]]
  must_say: ['[{"zip":"02134"},{"id":"007","zip":"02134"}]']
  scorers: { type: tool_called, tool: book, args: { note: null, zip: 02134 }, max: 01 }
`;
  const refused = calling('refused', [['book', { zip: '2134' }]], {
    must_say: 'Invalid arguments',
  });
  const files = {
    'tools.yaml': tools,
    'world.yaml': 'place: { 007: { zip: 02134 } }',
    'booked.yaml': scenarios,
    'agent.mjs': CALLER,
  };
  const harness = { tools: 'tools.yaml', world: 'world.yaml', scenarios: ['booked.yaml', refused] };
  const repo = pullRequestRepo(project(harness, files), { 'agent.mjs': `${CALLER}\n` });
  const { code, review } = await runAction(repo);
  expect([code, review.error, review.pass_rate.head]).toEqual([0, null, 1]);
});

test('the proxy and its MCP endpoint refuse a page of another site', async () => {
  const code = `const statuses = [];
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'hours' } });
    for (const origin of task.input)
      for (const url of [context.mcpUrl, context.proxyUrl + '/tools/hours']) {
        const headers = { origin, authorization: 'Bearer ' + context.runToken, 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
        const response = await fetch(url, { method: 'POST', headers, body });
        await response.text();
        statuses.push(response.status);
      }
    return 'done ' + statuses;`;
  const scenarios = [
    calling('foreign', ['https://site.example', 'http://localhost.site.example', 'null']),
    calling('local', ['http://localhost:6274', 'http://127.0.0.1']),
  ];
  const tools = [{ name: 'hours', response: '9 to 5' }];
  const repo = pullRequestRepo(project({ tools, scenarios }), { 'agent.mjs': agent(code) });
  const { cases } = await runAction(repo);
  expect(
    [cases.foreign, cases.local].map(({ traces: { head } }) => [
      head[0].turns[0].reply,
      head[0].tool_calls.length,
    ]),
  ).toEqual([
    ['done 403,403,403,403,403,403', 0],
    ['done 200,200,200,200', 4],
  ]);
});
