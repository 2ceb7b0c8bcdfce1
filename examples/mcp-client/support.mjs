// A support agent that gives Claude the tools of an MCP server, as it runs in production.
import Anthropic from '@anthropic-ai/sdk';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

const anthropic = new Anthropic();

export async function answer(history, serverUrl = process.env.SHOP_MCP_URL) {
  const shop = new Client({ name: 'support', version: '1.0.0' });
  await shop.connect(new StreamableHTTPClientTransport(new URL(serverUrl)));
  try {
    const { tools } = await shop.listTools();
    const messages = [...history];
    for (;;) {
      const { content } = await anthropic.messages.create({
        model: 'claude-haiku-5-5',
        max_tokens: 1024,
        system: 'Look an order up first. Refund it only within 30 days of delivery.',
        tools: tools.map(({ inputSchema, ...tool }) => ({ ...tool, input_schema: inputSchema })),
        messages,
      });
      const uses = content.filter(({ type }) => type === 'tool_use');
      if (uses.length === 0) return content.map(({ text }) => text).join('');

      const results = [];
      for (const { id, name, input } of uses) {
        const { content, isError } = await shop.callTool({ name, arguments: input });
        results.push({ type: 'tool_result', tool_use_id: id, content, is_error: isError });
      }
      messages.push({ role: 'assistant', content }, { role: 'user', content: results });
    }
  } finally {
    await shop.close();
  }
}
