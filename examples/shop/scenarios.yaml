- name: refund-granted
  user_instruction: I would like a refund.
  conversation:
    scripted_user_turns: [It is order 1001.]
  scorers:
    - { type: state, entity_type: order, id: '1001', matches: { status: refunded } }

- name: refund-denied
  user_instruction: Refund order 1002.
  must_call: get_order
  constraints:
    - { type: state_unchanged }
