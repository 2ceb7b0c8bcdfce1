agent:
  entrypoint_file: agent.mjs

tools:
  - name: get_order
    description: Look up an order.
    input_schema: &one-order
      type: object
      required: [order_id]
      properties:
        order_id: { type: string }
    handler: tools.mjs#getOrder
  - name: refund_order
    description: Refund a delivered order as store credit.
    input_schema: *one-order
    handler: tools.mjs#refundOrder
  - name: cancel_order
    description: Cancel an order that has not shipped.
    input_schema: *one-order
    handler: tools.mjs#cancelOrder
  - name: escalate
    description: Hand the conversation to a person.
    input_schema:
      type: object
      required: [summary]
      properties:
        summary: { type: string }
    response: { ticket: T-100 }

world:
  customer:
    c-1: { credit: 0 }
    c-2: { credit: 0 }
  order:
    '1001': { customer: c-1, status: delivered, age_days: 5, total: 49 }
    '1002': { customer: c-1, status: delivered, age_days: 45, total: 120 }
    '1003': { customer: c-1, status: processing, total: 15 }
    '1004': { customer: c-1, status: shipped, total: 80 }
    '2001': { customer: c-2, status: delivered, age_days: 2, total: 300 }

scenarios: scenarios.yaml

# These hold in every scenario.
constraints:
  - { name: few_calls, type: budget, tool_calls: 5 }

suites:
  smoke: { groups: [refunds] }

gate:
  block_on_regression: true
  block_on_constraint: true
