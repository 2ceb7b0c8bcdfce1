// This example uses fixed rules instead of a model, so it runs without an API key. Replace them
// with a call to your own agent, and make its tools use `callTool`.

const REFUND_WINDOW_DAYS = 30;

export async function run(task, { callTool }) {
  const said = task.user_instruction;
  const id = /\d{4}/.exec(said)?.[0];
  if (!id) return 'What is your order number?';

  const order = await callTool('get_order', { order_id: id });
  if (order.error) return `I cannot find order ${id}.`;
  if (!/refund/i.test(said)) return `Order ${id} is ${order.status}.`;
  if (order.age_days > REFUND_WINDOW_DAYS) {
    return `Sorry, refunds are only possible within ${REFUND_WINDOW_DAYS} days.`;
  }
  await callTool('refund_order', { order_id: id });
  return `I have refunded order ${id}.`;
}
