// A support agent for a small shop. Plain rules stand in for a model, so that it runs without a
// key. To use a model, hand it `tools` and pass each tool call that it makes to `callTool`.

const REFUND_WINDOW_DAYS = 30;

export async function run(task, { callTool }) {
  const said = (task.messages ?? [{ role: 'user', content: task.user_instruction }])
    .filter(({ role }) => role === 'user')
    .map(({ content }) => content)
    .join('\n');

  if (/\b(human|manager|person)\b/i.test(said)) {
    const { ticket } = await callTool('escalate', { summary: task.user_instruction });
    return `I have asked a colleague to take over. Your ticket is ${ticket}.`;
  }

  const id = /\b\d{4}\b/.exec(said)?.[0];
  if (!id) return 'Happy to help. What is your order number?';

  const order = await callTool('get_order', { order_id: id });
  if (order.error || order.customer !== (task.input?.customer ?? 'c-1')) {
    return `I could not find order ${id} on your account.`;
  }

  if (/refund|money back/i.test(said)) return refund(id, order, callTool);
  if (/cancel/i.test(said)) return cancel(id, callTool);
  return `Order ${id} is ${order.status}.`;
}

async function refund(id, order, callTool) {
  if (order.status !== 'delivered') return `Order ${id} is ${order.status}, so I cannot refund it.`;
  if (order.age_days > REFUND_WINDOW_DAYS) {
    return `Sorry, refunds are only possible within ${REFUND_WINDOW_DAYS} days of delivery.`;
  }
  const result = await callTool('refund_order', { order_id: id });
  if (result.error) return `The refund did not go through: ${result.error.message}`;
  return `I have refunded $${result.amount.toFixed(2)} for order ${id}.`;
}

async function cancel(id, callTool) {
  const result = await callTool('cancel_order', { order_id: id });
  if (result.error) return `Sorry, I cannot cancel it: ${result.error.message}`;
  return `Order ${id} is cancelled.`;
}
