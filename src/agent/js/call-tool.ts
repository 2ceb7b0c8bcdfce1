import { once } from 'node:events';
import type { Agent, IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { readJson, writeJson } from '../../schema/json/integers.js';
import { messageOf } from '../../text/errors.js';
import type { ToolAccess } from '../agent.js';

// Uses node:http with our own pool, so that an agent's proxy settings and patches to `fetch` do not
// affect tool calls.
let connections: Agent | undefined;

interface ProxyBody {
  response?: unknown;
  detail?: { error_class: string; message: string };
}

/**
 * Calls a tool through the proxy. A mistake that the model could correct resolves to `{error}`, as
 * a handler's refusal does.
 */
export async function callTool(
  { proxyUrl, runToken }: ToolAccess,
  name: string,
  args: unknown = {},
): Promise<unknown> {
  const { response, detail } = await post(
    `${proxyUrl}/tools/${encodeURIComponent(name)}`,
    runToken,
    writeJson(args),
  );
  if (!detail) return response;
  if (['invalid_args', 'tool_not_executable'].includes(detail.error_class))
    return { error: { message: detail.message } };
  throw new Error(detail.message);
}

async function post(url: string, token: string, body: string): Promise<ProxyBody> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  // Loaded on first use, so that the process starts faster.
  const { Agent, request } = process.getBuiltinModule('node:http');
  connections ??= new Agent({ keepAlive: true });
  try {
    const sent = request(url, { method: 'POST', headers, agent: connections }).end(body);
    const [received] = (await once(sent, 'response')) as [IncomingMessage];
    return readJson(await text(received)) as ProxyBody;
  } catch (error) {
    // Rethrowing the connection error would make it look like a provider outage.
    return {
      detail: {
        error_class: 'unreachable',
        message: `The tool proxy did not answer: ${messageOf(error)}`,
      },
    };
  }
}
