- name: get_order
  description: Look up an order.
  input_schema: &one-order
    type: object
    required: [order_id]
    properties:
      order_id: { type: string }
  ledger_read:
    op: get
    entity_type: order
    where: { field: id, value: { param: order_id } }

# Like the real shop, this does not enforce the refund window. That is the agent's job.
- name: refund_order
  description: Refund a delivered order.
  input_schema: *one-order
  preconditions:
    entity_type: order
    id_from: { param: order_id }
    where: { field: status, value: { const: delivered } }
    error: { message: 'Order {id} cannot be refunded.' }
  response: { status: refunded }
  ledger_adapter:
    entity_type: order
    id_from: $args.order_id
    field_map: { status: $.status }
