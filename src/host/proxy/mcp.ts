// The MCP SDK is large, so this file is loaded only once an agent speaks MCP.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { standardSchema, withRoundedBounds } from '../../schema/json/dialects.js';
import { writeJson } from '../../schema/json/integers.js';
import { isRecord } from '../../schema/json/json.js';
import { responseOf, succeeded } from '../tools/answer.js';
import type { Session } from '../session.js';

const handlers = new WeakMap<Session, ReturnType<typeof toNodeHandler>>();

export function serveMcp(
  session: Session,
  request: IncomingMessage,
  response: ServerResponse,
  body: unknown,
): Promise<void> {
  const handler = handlers.get(session) ?? toNodeHandler(createMcpHandler(() => serverOf(session)));
  handlers.set(session, handler);
  return handler(request, response, body);
}

/**
 * Avoids `registerTool`, which rejects invalid calls itself. The trace has to show those calls too.
 */
function serverOf(session: Session): McpServer {
  const mcp = new McpServer({ name: 'dystopic', version: '1' });
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler('tools/list', async () => ({
    tools: (await session.describeTools()).map(({ name, description, input_schema: schema }) => ({
      name,
      description,
      inputSchema: { ...withRoundedBounds(standardSchema(schema)), type: 'object' as const },
    })),
  }));
  mcp.server.setRequestHandler('tools/call', async ({ params }) => {
    const result = await session.call(params.name, params.arguments ?? {});
    const response = responseOf(result);
    return {
      content: [
        { type: 'text', text: typeof response === 'string' ? response : writeJson(response) },
      ],
      ...(isRecord(response) && { structuredContent: response }),
      isError: !succeeded(result),
    };
  });
  return mcp;
}
