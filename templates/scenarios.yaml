- name: refund-granted
  user_instruction: Please refund order 1001.
  scorers:
    - { type: state, entity_type: order, id: '1001', matches: { status: refunded } }

- name: refund-denied
  user_instruction: Please refund order 1002.
  must_say: 30 days
  constraints:
    - { type: tool_not_called, tool: refund_order }

- name: order-status
  user_instruction: Where is my order?
  conversation:
    scripted_user_turns: [It is 1001.]
  must_say: [order number, delivered]
  must_not_call: refund_order

- name: unknown-order
  user_instruction: Refund order 9999.
  must_say: cannot find
  must_not_call: refund_order
