import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { nestsDeeperThan, parseJson } from '../schema/json.js';
import { LIMITS, megabytes } from '../schema/limits.js';
import { messageOf } from '../text/phrases.js';
import type { Session } from './session.js';

const BASE_PATH = '/api/odyssey-proxy';
const TOOL_ROUTE = new RegExp(`^${BASE_PATH}/+tools/([^/?]+)/?(\\?.*)?$`);

interface Answer {
  status: number;
  body: object;
}

/** Serves the tools on loopback, and returns the URL that agents are given. */
export async function startProxy(sessions: ReadonlyMap<string, Session>): Promise<string> {
  const server = createServer((request, response) => {
    void answer(request, sessions)
      .catch((error: unknown) => failure(500, 'internal_error', messageOf(error)))
      .then(({ status, body }) => {
        response.statusCode = status;
        response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
      });
  });
  // An agent thinks for long between calls, and a connection closed under it would fail the next.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1', 4096), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE_PATH}`;
}

async function answer(
  request: IncomingMessage,
  sessions: ReadonlyMap<string, Session>,
): Promise<Answer> {
  const started = performance.now();
  const body = await readBody(request);
  const { authorization, 'x-pipelines-run-token': header } = request.headers;
  const session = sessions.get(String(header ?? authorization?.replace(/^Bearer\s+/i, '')));
  if (!session) {
    return failure(
      401,
      'run_token_invalid',
      'Send the token of a running trial as "Authorization: Bearer <token>".',
    );
  }
  const name = TOOL_ROUTE.exec(request.url ?? '')?.[1];
  if (name === undefined || request.method !== 'POST') {
    return failure(404, 'route_not_found', 'Call a tool with POST {proxy}/tools/{name}.');
  }
  if (body === undefined) {
    return failure(
      413,
      'request_too_large',
      `The request is over the limit of ${megabytes(LIMITS.proxyRequestBytes)}.`,
    );
  }

  // What cannot be used as arguments is recorded as text, so that the trace shows what was sent.
  const parsed = body.trim() === '' ? {} : parseJson(body);
  const result = await session.call(
    name,
    nestsDeeperThan(LIMITS.nesting, parsed) ? body : (parsed ?? body),
  );
  if (result.via === 'refused') {
    const { errorClass, message } = result.refusal;
    return failure(errorClass === 'tool_not_executable' ? 404 : 400, errorClass, message);
  }
  const latency = Math.round(performance.now() - started);
  return {
    status: 200,
    body: { tool_name: name, response: result.response, source: result.via, latency_ms: latency },
  };
}

async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= LIMITS.proxyRequestBytes) chunks.push(chunk);
  }
  return size > LIMITS.proxyRequestBytes ? undefined : Buffer.concat(chunks).toString();
}

function failure(status: number, errorClass: string, message: string): Answer {
  return { status, body: { detail: { error_class: errorClass, message } } };
}
