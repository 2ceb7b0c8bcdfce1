import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { unescape } from 'node:querystring';
import { writeJson } from '../../schema/json/integers.js';
import { nestsDeeperThan, parseJson } from '../../schema/json/json.js';
import { LIMITS, megabytes } from '../../schema/limits.js';
import { messageOf } from '../../text/errors.js';
import { type Answer, failure, route } from './routes.js';
import type { Session } from '../session.js';

const BASE_PATH = '/api/odyssey-proxy';
const ROUTE = new RegExp(`^${BASE_PATH}/+(\\w+)(?:/([^/?]+))?/?(?:\\?.*)?$`);

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

type Sessions = ReadonlyMap<string, Session | 'ended'>;

/** Serves the tools on loopback, and returns the URL that agents are given. */
export async function startProxy(sessions: Sessions): Promise<string> {
  const server = createServer((request, response) => {
    void answer(request, response, sessions)
      .catch((error: unknown) => failure(500, 'internal_error', messageOf(error)))
      .then((reply) => {
        if (!reply || response.headersSent) return;
        response.statusCode = reply.status;
        response.setHeader('content-type', 'application/json').end(writeJson(reply.body));
      });
  });
  // An agent can pause for long between calls. Closing an idle connection could fail its next call.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1', 4096), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE_PATH}`;
}

/** Returns undefined for an MCP request, since the MCP handler writes the response itself. */
async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  sessions: Sessions,
): Promise<Answer | undefined> {
  if (isFromAnotherSite(request))
    return failure(
      403,
      'origin_not_allowed',
      'The proxy takes no request from a web page of another site. Send no Origin header, or one on localhost.',
    );
  const [, area = '', encodedName] = ROUTE.exec(request.url ?? '') ?? [];
  const name = encodedName && unescape(encodedName);
  const {
    authorization,
    'x-pipelines-run-token': header,
    'x-pipelines-actor-id': actor,
  } = request.headers;
  // Not every MCP client can be given a header, so there the token is part of the URL.
  const token =
    (area === 'mcp' ? name : undefined) ?? header ?? authorization?.replace(/^Bearer\s+/i, '');
  const text = await readBody(request);
  const session = sessions.get(String(token));
  if (session === 'ended')
    return failure(
      401,
      'run_token_expired',
      'That trial has ended. Use the token that each call of the agent is given.',
    );
  if (!session)
    return failure(
      401,
      'run_token_invalid',
      'Send the token of a running trial as "Authorization: Bearer <token>".',
    );
  if (text === undefined) {
    const excess = `over the limit of ${megabytes(LIMITS.proxyRequestBytes)}`;
    // Fail the trial, because the call that we could not read might be a banned one.
    if (area === 'tools' || area === 'mcp')
      session.failOverLimit(`made a tool call that is ${excess}`);
    return failure(413, 'request_too_large', `The request is ${excess}.`);
  }

  // A body that is not JSON, or nests too deep, is kept as text so that the trace shows it.
  const parsed = text.trim() === '' ? {} : parseJson(text);
  const body = nestsDeeperThan(LIMITS.nesting, parsed) ? text : (parsed ?? text);
  if (area !== 'mcp')
    return route(session, { method: request.method, area, name, body, actor: actor?.toString() });
  const { serveMcp } = await import('./mcp.js');
  await serveMcp(session, request, response, body);
  return undefined;
}

/**
 * A web page open on this machine can reach loopback too. MCP requires this check, against DNS
 * rebinding.
 */
function isFromAnotherSite({ headers: { origin } }: IncomingMessage): boolean {
  return origin !== undefined && !LOOPBACK.includes(URL.parse(origin)?.hostname ?? '');
}

async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= LIMITS.proxyRequestBytes) chunks.push(chunk);
    else chunks.length = 0;
  }
  return size > LIMITS.proxyRequestBytes ? undefined : Buffer.concat(chunks).toString();
}
