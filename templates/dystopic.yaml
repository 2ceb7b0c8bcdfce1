agent:
  entrypoint_file: agent.mjs
  # setup: npm ci
  # required_env: [OPENAI_API_KEY]

# The agent's tools work on this. Each trial gets a copy of its own.
world:
  order:
    '1001': { status: delivered, age_days: 5 }
    '1002': { status: delivered, age_days: 45 }

tools:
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
      not_found: { error: { message: There is no such order. } }

  - name: refund_order
    description: Refund an order.
    input_schema: *one-order
    response: { status: refunded }
    ledger_adapter:
      entity_type: order
      id_from: $args.order_id
      field_map: { status: $.status }

scenarios: scenarios.yaml

gate:
  block_on_regression: true
  block_on_constraint: true
