import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll } from '@jest/globals';
import { WIRES } from './wire.js';

export const MODEL_KEY = 'sk-KeyOfTheScriptedModel0123';

const servers = [];
afterAll(() => servers.forEach(stop));

function stop(server) {
  server.closeAllConnections();
  server.close();
}

/** An HTTP server on loopback. `answer(request, body)` gives `{ status, headers, body }` or `{ hangUp }`. */
export async function startServer(answer) {
  const server = createServer(async (request, response) => {
    const { status = 200, headers, body, hangUp } = await answer(request, await text(request));
    if (hangUp) return response.destroy();
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, server };
}

/**
 * An address of ours where nothing listens. It is the local end of an open connection, so that no
 * other test's server can be given its port.
 */
export async function deadAddress() {
  const server = createTcpServer((socket) => socket.unref()).listen(0, '127.0.0.1');
  await once(server.unref(), 'listening');
  const socket = connect({
    host: '127.0.0.1',
    port: server.address().port,
    localAddress: '127.0.0.1',
  });
  await once(socket.unref(), 'connect');
  return `http://127.0.0.1:${socket.localPort}`;
}

export function providersAt(url) {
  return {
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: MODEL_KEY,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: MODEL_KEY,
  };
}

const ROLE_BY_FIELD = {
  check_1: 'judge',
  severity: 'reviewer',
  finished: 'user',
  outcome: 'world',
};

/**
 * A provider that answers by `script`: a function for each of our roles, and `agent` for the rest.
 * One returns the structured answer, or `{ text }`, `{ call }`, `{ status }`, `{ raw }` or `{ hangUp }`.
 */
export async function startModel(script) {
  const requests = [];
  const { url } = await startServer(async ({ url: path, headers }, sent) => {
    const wire = WIRES[path];
    const body = JSON.parse(sent);
    const read = wire.read(body);
    const fields = Object.keys(read.schema?.properties ?? {});
    const role = fields.map((field) => ROLE_BY_FIELD[field]).find(Boolean) ?? 'agent';
    const request = { ...read, role, model: body.model, path, headers, sent };
    if (role !== 'agent') {
      request.data = JSON.parse(read.messages[0].text);
      request.brief = JSON.parse(/Your brief:\n([^]*?)\n\nAnswer/.exec(read.system)[1]);
    }
    requests.push(request);

    const reply = await script[role](request, requests.filter((each) => each.role === role).length);
    if (reply.hangUp) return reply;
    if (reply.status)
      return {
        status: reply.status,
        headers: { 'retry-after-ms': '1' },
        body: wire.error(reply.status),
      };
    if (reply.raw !== undefined) return { body: reply.raw };
    return {
      body: wire.write(
        'text' in reply || reply.call ? reply : { text: JSON.stringify(reply) },
        body,
      ),
    };
  });
  return {
    url,
    env: providersAt(url),
    requests,
  };
}

/** A judge that decides each check with `passes(wording, transcript, request)`. */
export function judgeBy(passes) {
  return (request, count) =>
    Object.fromEntries(
      Object.entries(request.brief.checks).map(([key, wording]) => {
        const pass = passes(wording, request.data, count);
        return [key, { reason: pass ? 'It is fine.' : 'It is not fine.', pass }];
      }),
    );
}

export const lastReply = (transcript) => transcript.turns.at(-1).agent_reply;
