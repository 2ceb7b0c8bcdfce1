// A support agent on the AI SDK, as it runs in production.
import { openai } from '@ai-sdk/openai';
import { generateText, isStepCount, type ModelMessage, tool } from 'ai';
import { z } from 'zod';

export type CallShop = (action: string, fields: object) => Promise<unknown>;

const callRealShop: CallShop = async (action, fields) => {
  const body = JSON.stringify(fields);
  return (await fetch(`${process.env.SHOP_URL}/${action}`, { method: 'POST', body })).json();
};

export function answer(prompt: string | ModelMessage[], callShop = callRealShop) {
  const shopTool = (action: string, description: string) =>
    tool({
      description,
      inputSchema: z.object({ order_id: z.string() }),
      execute: (fields) => callShop(action, fields),
    });
  return generateText({
    model: openai('gpt-6.1-terra'),
    instructions: 'Look an order up first. Refund it only within 30 days of delivery.',
    prompt,
    tools: {
      get_order: shopTool('get_order', 'Look up an order.'),
      refund_order: shopTool('refund_order', 'Refund a delivered order.'),
    },
    stopWhen: isStepCount(10),
  });
}
