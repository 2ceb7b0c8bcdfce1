import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterEach, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { agent, project } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { reviewWithCli, runCli } from '../../support/processes.js';
import { Repo } from '../../support/repo.js';
import { edit, readIn } from '../../support/starter.js';

const inputSchema = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };

/** A server with a page for each tool. Its text also runs as a program. */
function answer({ id, method, params }, tools) {
  const page = Number(params?.cursor ?? 0);
  const result = {
    initialize: {
      protocolVersion: '2025-06-18',
      capabilities: { tools: {} },
      serverInfo: { name: 'shop', version: '1' },
    },
    'tools/list': { tools: [tools[page]], nextCursor: tools[page + 1] && String(page + 1) },
  }[method];
  return JSON.stringify({
    jsonrpc: '2.0',
    id,
    ...(result ? { result } : { error: { code: -32601, message: 'Unknown' } }),
  });
}

const TOOLS = [
  {
    name: 'get_order',
    description: 'Look: an "order".',
    inputSchema,
    annotations: { readOnlyHint: true },
  },
  { name: 'refund_order', inputSchema },
];
const LISTED = [
  {
    name: 'get_order',
    description: 'Look: an "order".',
    input_schema: inputSchema,
    ledger_write_policy: 'none',
  },
  { name: 'refund_order', input_schema: inputSchema },
];

const stdioServer = (tools) => `
  for await (const line of (await import('node:readline')).createInterface(process.stdin))
    if ('id' in JSON.parse(line)) console.log((${answer})(JSON.parse(line), ${JSON.stringify(tools)}));`;

const mcp = (cwd, ...args) => runCli(cwd, ['odyssey', 'mcp', ...args]);

let server;
afterEach(() => server?.close());

test('a command’s tools, from every page, load as a tool list once they have answers', async () => {
  const repo = new Repo(
    project(
      { tools: 'tools.yaml' },
      {
        'server.mjs': stdioServer(TOOLS),
        'agent.mjs': agent("await callTool('get_order', { id: '1' }); return `echo ${said}`;"),
      },
    ),
  );
  const args = ['--out', 'tools.yaml', '--', 'node', '--no-warnings', 'server.mjs'];
  expect(await mcp(repo.path, ...args)).toMatchObject({ code: 0, stdout: '' });
  expect(parse(readIn(repo, 'tools.yaml'))).toEqual(LISTED);

  edit(repo, 'tools.yaml', /^- name: .*/gm, '$&\n  response: fine');
  expect(await mcp(repo.path, ...args)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^file_exists/),
  });
  const { cases } = await reviewWithCli(repo, ['--head-only']);
  expect(cases.one.traces.head[0].tool_calls).toMatchObject([
    { name: 'get_order', response: 'fine' },
  ]);
});

test('a URL’s tools, with a header', async () => {
  server = createServer(async (request, response) => {
    if (request.headers.authorization !== 'Bearer a:b') return response.writeHead(401).end();
    if (request.method !== 'POST') return response.writeHead(405).end();
    const message = await json(request);
    if (!('id' in message)) return response.writeHead(202).end();
    response.writeHead(200, { 'content-type': 'application/json' }).end(answer(message, TOOLS));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/mcp`;
  expect(
    JSON.parse(
      (await mcp(newFolder(), url, '--json', '--header', 'Authorization: Bearer a:b')).stdout,
    ),
  ).toEqual(LISTED);
  expect(await mcp(newFolder(), url)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^mcp_failed: .*401.*--header/),
  });
});

test('a server’s text cannot become a command in a log, and reads back the same', async () => {
  const tool = {
    name: 'shop.get',
    description: 'One\n::error::two ##[error] \x1b[2J',
    inputSchema,
  };
  const { stdout } = await mcp(
    new Repo({ 'server.mjs': stdioServer([tool]) }).path,
    'node',
    'server.mjs',
  );
  expect([
    parse(stdout)[0].description,
    stdout.includes('\x1b'),
    /^\s*::|##\[/m.test(stdout),
  ]).toEqual([tool.description, false, false]);
});

test('a name that a tool list cannot hold is pointed out', async () => {
  const repo = new Repo({ 'server.mjs': stdioServer([{ name: 'shop/get', inputSchema }]) });
  expect((await mcp(repo.path, 'node', 'server.mjs')).stderr).toContain('Rename shop/get');
});

test.each([[['no-such-program']], [['--', 'node', '-e', 'process.exit(3)']]])(
  '%j is no server',
  async (args) => {
    expect(await mcp(newFolder(), ...args)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/^mcp_failed: .*stdio/),
    });
  },
);
