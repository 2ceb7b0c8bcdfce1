# How to start the agent. Uncomment setup to install packages, and required_env to pass API keys.
agent:
  entrypoint_file: agent.mjs
  # setup: npm ci
  # required_env: [OPENAI_API_KEY]

# The simulated data that the tools read and change. Each run of a scenario gets a fresh copy.
world:
  order:
    '1001': { status: delivered, age_days: 5 }
    '1002': { status: delivered, age_days: 45 }

# The simulated tools that the agent can call.
tools:
  - name: get_order
    description: Look up an order.
    input_schema: &one-order
      type: object
      required: [order_id]
      properties:
        order_id: { type: string }
    # Answers the call by looking up the order in the world.
    ledger_read:
      op: get
      entity_type: order
      where: { field: id, value: { param: order_id } }
      not_found: { error: { message: There is no such order. } }

  - name: refund_order
    description: Refund an order.
    input_schema: *one-order
    response: { status: refunded }
    # Writes the response's status to the order in the world.
    ledger_adapter:
      entity_type: order
      id_from: $args.order_id
      field_map: { status: $.status }

scenarios: scenarios.yaml

# Block a pull request if it makes a scenario fail, or newly breaks a constraint.
gate:
  block_on_regression: true
  block_on_constraint: true
