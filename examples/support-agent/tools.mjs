// The shop, as the agent's tools see it. Each trial gets a world of its own to change.
// A handler that throws changes nothing, and the agent gets { error: { message } }.

export function getOrder({ order_id: id }, { world }) {
  const order = world.order[id];
  if (!order) throw new Error(`there is no order ${id}.`);
  return order;
}

// Like the real shop, this does not enforce the refund window. That is the agent's job.
export function refundOrder(args, { world }) {
  const order = getOrder(args, { world });
  if (order.status === 'refunded') throw new Error('the order is already refunded.');
  order.status = 'refunded';
  world.customer[order.customer].credit += order.total;
  return { amount: order.total };
}

export function cancelOrder(args, { world }) {
  const order = getOrder(args, { world });
  if (order.status !== 'processing') throw new Error(`the order is already ${order.status}.`);
  order.status = 'cancelled';
  return { status: order.status };
}
