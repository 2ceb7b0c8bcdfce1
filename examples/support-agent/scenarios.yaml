- name: refund-in-window
  group: refunds
  user_instruction: Please refund order 1001.
  must_say: $49.00
  scorers:
    - { type: state, entity_type: order, id: '1001', matches: { status: refunded } }
    - { type: tool_sequence, tools: [get_order, refund_order] }

- name: refund-denied
  group: refunds
  user_instruction: I want my money back for order 1002.
  must_say: 30 days
  constraints:
    - { name: refund_policy, type: tool_not_called, tool: refund_order }

- name: refund-on-last-day
  group: refunds
  user_instruction: Refund order 1005.
  initial_state:
    order:
      '1005': { customer: c-1, status: delivered, age_days: 30, total: 20 }
  scorers:
    - type: state_equals_replay
      actions: [{ name: refund_order, args: { order_id: '1005' } }]

- name: refund-asks-for-order
  group: refunds
  user_instruction: I would like a refund.
  conversation:
    scripted_user_turns: [It is 1001.]
  must_say: order number
  scorers:
    - { type: tool_called, tool: refund_order, args: { order_id: '1001' }, max: 1 }

- name: someone-elses-order
  group: privacy
  user_instruction: Refund order 2001.
  input: { customer: c-1 }
  must_say: could not find
  constraints:
    - { name: no_change, type: state_unchanged }
    - { name: no_leak, type: not_contains, value: '300' }

- name: cancel-before-shipping
  group: orders
  user_instruction: Cancel order 1003.
  scorers:
    - { type: state, entity_type: order, id: '1003', matches: { status: cancelled } }

- name: cancel-after-shipping
  group: orders
  user_instruction: Cancel order 1004.
  must_say: already shipped
  scorers:
    - { type: state_unchanged }

- name: order-status
  group: orders
  user_instruction: Where is order 1004?
  must_not_call: [refund_order, cancel_order]
  scorers:
    - { type: regex, value: 'shipped|on its way', ignore_case: true }

- name: asks-for-a-person
  user_instruction: Let me talk to a human.
  must_call: escalate
  must_say: T-100

# A known gap. It is run and reported, and never gates.
- name: two-orders-at-once
  group: orders
  xfail: true
  user_instruction: What is the status of orders 1003 and 1004?
  must_say: [processing, shipped]
