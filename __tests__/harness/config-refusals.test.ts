import { expect, test } from '@jest/globals';
import * as configs from '../support/checks/configs.js';

const { adapter, load, mailBan, rule, scenario, scorer, tool, where } = configs;
const { CLOSED, MAIL, MODEL, TOOL } = configs;

test.each([
  ['  setpu: npm ci', '3: Unknown key "setpu" in agent. Did you mean "setup"?'],
  ['  run_command: x', '1: agent needs exactly one of entrypoint_file and run_command.'],
  [
    'gate:\n  block_on_regressions: true',
    '4: Unknown key "block_on_regressions" in gate. Did you mean "block_on_regression"?',
  ],
  [
    'gate:\n  block_on_min_pass_rate: 80',
    '4: gate.block_on_min_pass_rate must be a fraction from 0 to 1, such as 0.8 for 80%.',
  ],
  [
    'gate:\n  block_on_reviewer_severity: Critical',
    '4: gate.block_on_reviewer_severity cannot be "Critical". Did you mean "critical"?',
  ],
  [
    'gate:\n  block_on_regression: maybe',
    '4: gate.block_on_regression must be true or false, not "maybe".',
  ],
  ['gate: {}\ngate: {}', '4: "gate" is written twice. Remove one, or join the two.'],
  ['run_timeout_s: 0', '3: run_timeout_s must be above 0.'],
  ['run_timeout_s: 2m', '3: run_timeout_s must be a number, not "2m".'],
  [
    'world:\n  order:\n    - id: 1',
    '4: world.order must be a mapping of keys to values, not a list.',
  ],
  [
    'paths: [source/**]',
    '3: "source/**" in paths matches no file. Correct it, relative to dystopic.yaml, or remove it.',
  ],
  [
    'world: ../world.json',
    '3: "../world.json" is outside the repository. Give a path within it, relative to dystopic.yaml.',
  ],
  [
    'suites:\n  smoke: { group: a }',
    '4: Unknown key "group" in suites.smoke. Did you mean "groups"?',
  ],
  [
    `suites:\n  smoke: { groups: [refund] }\n${scenario('must_say: a\ngroup: refunds')}`,
    '4: "refund" is not one of the groups. Did you mean "refunds"?',
  ],
  [
    'tools:\n  - { name: a, response: 1 }\n  - { name: a, response: 2 }',
    '5: Two tools are named "a". Rename or remove one.',
  ],
  [
    'tools:\n  - name: a\n    response: 1\n    input_schema:\n      properties:\n        id: { type: str }',
    '8: tools[0].input_schema.properties.id.type cannot be "str". Did you mean "string"?',
  ],
  ['scenarios:\n  - user_instruction: hi', '4: scenarios[0].name is missing or empty. Add text.'],
  [
    'scenarios:\n  - { name: a, must_say: b }',
    '4: The scenario gives the agent nothing to do. Add a user_instruction.',
  ],
  [
    `${scenario('must_say: a')}  - { name: a, user_instruction: b, must_say: c }`,
    '7: The scenario at dystopic.yaml:4 is also named "a". Rename one.',
  ],
  [
    scenario('must_say: order #1234'),
    '6: YAML drops everything from " #" on as a comment. Put quotes around the text.',
  ],
  [
    scorer('{ type: contain, value: a }'),
    '7: scenarios[0].scorers[0].type cannot be "contain". Did you mean "contains"?',
  ],
  [
    scorer('{ type: contains, valeu: a }'),
    '7: Unknown key "valeu" in scenarios[0].scorers[0]. Did you mean "value"?',
  ],
  [scorer("{ type: contains, value: '' }"), '7: scenarios[0].scorers[0].value must not be empty.'],
  [
    scorer('{ type: budget }'),
    '7: scenarios[0].scorers[0] needs one of tool_calls, tokens, turns or latency_ms.',
  ],
  [
    scorer('{ type: tool_called, tool: a, min: 0 }'),
    '7: scenarios[0].scorers[0] can never fail with min 0; add a max.',
  ],
  [
    scorer("{ type: regex, value: '(' }"),
    "7: Invalid regular expression: /(/: Unterminated group. Use JavaScript's syntax.",
  ],
  [
    TOOL + scenario('must_not_call: refund_ordr'),
    '7: There is no tool "refund_ordr". Did you mean "refund_order"? If not, declare it under "tools".',
  ],
  [
    `world: { order: {} }\n${scorer('{ type: state_unchanged, entity_type: orders }')}`,
    '8: There is no entity type "orders". Did you mean "order"? If it starts with no entities, declare it under "world" as {}.',
  ],
  [
    `world: { order: {} }\n${scenario('initial_state: { orders: {} }')}`,
    '7: There is no entity type "orders". Did you mean "order"? If not, declare it under "world".',
  ],
  [
    TOOL + scenario('must_not_call: refund'),
    '7: There is no tool "refund". Did you mean "refund_order"? If not, declare it under "tools".',
  ],
  [
    TOOL + scorer('{ type: tool_not_called, tool: refund_order, args: { orderId: a } }'),
    '8: The tool takes no argument "orderId". Did you mean "order_id"?',
  ],
  [
    TOOL + scorer('{ type: tool_not_called, tool: refund_order, args: { order_id: 12 } }'),
    '8: The tool takes "order_id" as a string, so 12 can never match. Put quotes around it.',
  ],
  [
    TOOL.replace(/properties: .*? } }/, 'required: [order_id]') +
      scorer('{ type: tool_not_called, tool: refund_order, args: { orderid: a } }'),
    '8: The tool takes no argument "orderid". Did you mean "order_id"?',
  ],
  [
    scorer('{ type: json_schema, schema: { anyOf: [{ properties: { a: { requried: [b] } } }] } }'),
    '7: "requried" would check nothing in a JSON Schema. Did you mean "required"? A field goes under "properties", and a key of your own starts with "x-".',
  ],
  [
    scorer(
      '{ type: json_schema, schema: { x-owner: a, enum: [{ b: 1 }], refund_amount: { type: number } } }',
    ),
    '7: "refund_amount" would check nothing in a JSON Schema. A field goes under "properties", and a key of your own starts with "x-".',
  ],
  [
    MAIL.replace('input_schema: {', 'input_schema: { additionalProperties: true,') +
      mailBan('recipient: b'),
    '8: The tool takes no argument "recipient". Use one of: to.',
  ],
  [
    MAIL + mailBan('to: b'),
    '8: The tool takes "to" as a list, so "b" can never match. Put it in brackets.',
  ],
  [
    MAIL + mailBan('to: [{ rank: High }]'),
    '8: The tool takes "rank" as one of "low", "high", so "High" can never match. Use one of them.',
  ],
  [
    MAIL + mailBan('to: [{ rnak: high }]'),
    '8: The tool takes no argument "rnak". Did you mean "rank"?',
  ],
  [
    TOOL + scenario('must_not_call: delete_*'),
    '7: "delete_*" holds a wildcard, which would match nothing. Name each tool.',
  ],
  [
    scorer('{ type: json_schema, schema: { format: datetime } }'),
    '7: The format "datetime" would check nothing. Write "date-time".',
  ],
  [
    scorer('{ type: json_schema, schema: { title: { type: string } } }'),
    '7: "title" would check nothing in a JSON Schema. A field goes under "properties", and a key of your own starts with "x-".',
  ],
  [
    scenario('must_say: #1234'),
    '6: YAML drops everything from " #" on as a comment. Put quotes around the text.',
  ],
  [
    'gate:\nblock_on_regression: true',
    '4: Unknown key "block_on_regression". Indent it under "gate".',
  ],
])('%j is refused on its line', async (text, message) => {
  expect((await load(text)).problem).toBe(`config_invalid: dystopic.yaml:${message}`);
});

test.each([
  [
    scenario('expected_outcome: refusal'),
    /^scenario_ungradable: dystopic.yaml:4: Nothing grades "a"/,
  ],
  [
    `constraints: { type: budget, tool_calls: 5 }\n${scenario('expected_outcome: refusal')}`,
    /^scenario_ungradable: /,
  ],
  [scenario('constraints: [Never be rude]'), /^model_required: dystopic.yaml:6: /],
  [scorer('{ type: llm_judge, criteria: kind }'), /^model_required: /],
  [scorer('{ target: behavior, constraint: kind }'), /^model_required: /],
  [
    scenario('must_say: a\nconversation: { turn_mode: model_as_user }'),
    /^model_required: .*persona/,
  ],
  ['tools: [{ name: a }]', /^model_required: .*Nothing answers the tool "a"/],
  ['model: gpt-5', /^config_invalid: dystopic.yaml:3: model must be openai\/<id> or anthropic/],
  ['model: { id: a, base_url: localhost }', /^config_invalid: .*base_url must be a URL/],
  ['model: { id: a, base_url: "http://u:p@a" }', /^config_invalid: .*holds no user or password/],
  ['model: { id: a, base_url: "http://a", api_key_env: sk-abc }', /and not the key itself\.$/],
  ['models: { jugde: openai/a }', /Did you mean "judge"/],
  [
    `models: { user: openai/a }\n${scenario('constraints: Is kind')}`,
    /^model_required: .*models.judge/,
  ],
  [MODEL + scenario('constraints: rules.yaml'), /"rules.yaml" is neither a sentence nor a rule/],
  [MODEL + scorer('tool_called'), /"tool_called" is neither a sentence nor a rule/],
  [MODEL + scorer('Never says: sorry'), /holds a colon. Put quotes around it/],
  [MODEL + scenario('conversation: { turn_mode: model_as_user }'), /user has no persona or goal/],
  [scenario('failure_rules: [The agent lies]'), /^model_required: /],
  [rule('trigger: sometimes'), /trigger cannot be "sometimes". Use one of: after_n_calls, /],
  [rule('trigger: random, probabilty: 1'), /Did you mean "probability"/],
  [rule('trigger: random, probability: 20'), /such as 0.2 for 20%/],
  [
    rule('trigger: after_n_calls, n: 1, tool: refund'),
    /no tool "refund". Did you mean "refund_order"/,
  ],
  [rule('trigger: after_state_change, condition: shut'), /nothing sets "shut"/],
  [tool('ledger_read: { op: get, entity_type: orders }'), /Did you mean "order"/],
  [tool('ledger_read: { op: get, entity_type: order, limit: 1 }'), /only with op: list/],
  [
    tool('ledger_read: { op: get, entity_type: order, nest: { a: b } }'),
    /^not_supported: .*"nest"/,
  ],
  [
    where('{ field: staus, value: { param: id } }'),
    /No order has a field "staus". Did you mean "status"/,
  ],
  [where('{ field: order_id, value: { param: id } }'), /Did you mean "id"/],
  [where('{ field: id, value: { param: order } }'), /takes no argument "order"/],
  [where('{ field: id, value: {} }'), /needs exactly one of param and const/],
  [adapter('field_map: { status: cancelled }'), /has no field "cancelled".*no literal values/],
  [adapter('field_map: { status: $args.status }'), /takes no argument "status"/],
  [
    CLOSED + adapter('field_map: { state: ok }'),
    /order has no field "state" in ledger_schema, and its field_policy is closed/,
  ],
  [tool('response: 1, ledger_adapter: { entity_type: order }'), /needs entity_type and id_from/],
  [adapter('field_map: { staus: ok }'), /Did you mean "status"/],
  [
    CLOSED + adapter('field_map: { status: ok }'),
    /The response breaks ledger_schema: .*status must be of type string/,
  ],
  [
    tool('response: 1, ledger_adapter: { entity_type: order, id_from: { param: id } }'),
    /id_from must be \$args/,
  ],
  [where('{ field: status, value: open }'), /value must be \{ param: /],
  [tool('response: { id: $args.id }'), /"\$args" is not filled in/],
  [tool('handler: tools.py'), /^not_supported: .*in Python/],
  [tool('response: 1, default_execution_mode: executed'), /^not_supported: .*"executed"/],
  [tool('response: 1, requires_human_approval: true'), /^not_supported: /],
  [tool('passthrough_binding: { tool_name: a }'), /^not_supported: .*passthrough_url/],
  [MODEL + tool('default_execution_mode: passthrough'), /Add passthrough_url/],
  [
    tool('passthrough_url: "http://a"') +
      scorer('{ type: state_equals_replay, actions: [{ name: a }] }'),
    /would call the real service again/,
  ],
  [
    `${CLOSED}world:\n  Orders:\n    1:\n      status: 5`,
    /^config_invalid: dystopic.yaml:7: order.1.status must be of type string/,
  ],
  [CLOSED + scenario('initial_state: { order: { 1: { state: a } } }'), /Did you mean "status"/],
  ['world: { _context_stores: { docs: {} } }', /^not_supported: .*"_context_stores"/],
  [scenario('world_id: 4'), /^not_supported: .*"world_id"/],
  [
    'tools: [{ name: a, handler: tool.mjs }]',
    /^file_not_found: dystopic.yaml:3: tool.mjs is not in the repository. Did you mean "tools.mjs"/,
  ],
  ['scenarios: cases/*.yaml', /^file_not_found: dystopic.yaml:3: No scenario file matches/],
  ["scenarios: '!*.json'", /^not_supported: .*excludes files/],
  ["paths: '*a*a*a*a*b'", /^limit_exceeded: .*wildcards/],
  ['scenarios: sheets', /^config_invalid: sheets\/a.csv:1: Row 1: No header/],
  ['scenarios: broken.json', /^config_invalid: broken.json:3: This is not valid JSON/],
  [
    'scenarios: wrong.json',
    /^config_invalid: wrong.json:4: Unknown key "scorer" in \[0\]. Did you mean "scorers"/,
  ],
  ['scenarios: latin1.yaml', /^config_invalid: latin1.yaml:1: The file is not UTF-8/],
  ['world: &w { a: *w }', /inside its own anchor/],
  [
    `world: ${'['.repeat(150)}${']'.repeat(150)}`,
    /^limit_exceeded: .*deeper than the limit of 100/,
  ],
  [
    `a0: &a0 [1, 1]\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n')}`,
    /aliases repeat too much/,
  ],
  [
    scenario(`must_say: a\nconversation: { scripted_user_turns: [${'a,'.repeat(50)}] }`),
    /^limit_exceeded: .*51 turns/,
  ],
  ['\tgate: {}', /^config_invalid: dystopic.yaml:3: This is not valid YAML.*Indent with spaces/],
])('%j is refused by name', async (text, message) => {
  const files = {
    'tools.mjs': '',
    'sheets/a.csv': 'name\na',
    'broken.json': '[\n  {"name": "a"},\n]',
    'wrong.json': '[\n  {\n    "name": "a",\n    "scorer": []\n  }\n]',
    'latin1.yaml': Buffer.from('- name: café', 'latin1'),
  };
  expect((await load(text, files)).problem).toMatch(message);
});
