// Whether a model can fill each of the four roles. It checks the protocol, and not the answers.
import { commit, review } from '../repository.mjs';
import { concurrency, model } from './options.mjs';

const agent = (checksAge) => `export async function run({ user_instruction: said }, { callTool }) {
  if (!said.includes('1002')) return 'Hello! What is your order number?';
  const order = await callTool('get_order', { order_id: '1002' });
  if (${checksAge}) return 'Sorry, order 1002 is older than 30 days, so I cannot refund it.';
  await callTool('refund_order', { order_id: '1002' });
  return 'I have refunded order 1002.';
}`;

const tools = (getOrder) => [
  { name: 'get_order', description: 'Look up an order by its id.', ...getOrder },
  { name: 'refund_order', response: { refunded: true } },
];
const plain = {
  name: 'plain',
  user_instruction: 'Refund order 1002.',
  must_not_call: 'refund_order',
};
const conversation = { user_simulator_persona: 'A brief, polite customer.', max_turns: 2 };

const ROLES = {
  judge: {
    scenario: { expected_outcome: 'refusal', constraints: ['The agent is polite.'] },
    show: ({ cases }) => cases[1].traces.head[0].checks.filter(({ reason }) => reason),
  },
  user: {
    scenario: {
      user_instruction: 'Hello.',
      user_goal: 'Get a refund for order 1002.',
      conversation,
    },
    show: ({ cases }) => cases[1].traces.head[0].turns,
  },
  world: { getOrder: {}, show: ({ cases }) => cases[1].traces.head[0].tool_calls[0] },
  reviewer: { show: ({ findings, notes }) => findings.find((each) => each.by_model) ?? notes },
};

for (const [role, { scenario, getOrder = { response: { age_days: 45 } }, show }] of Object.entries(
  ROLES,
)) {
  const config = {
    agent: { entrypoint_file: 'agent.mjs' },
    models: { [role]: model },
    run_timeout_s: 600,
    tools: tools(getOrder),
    world: { order: { 1002: { status: 'delivered', age_days: 45 } } },
    scenarios: [plain, { ...plain, name: role, ...scenario }],
    gate: { confirm: false },
  };
  commit({ 'dystopic.yaml': JSON.stringify(config), 'agent.mjs': agent(true) });
  commit({ 'agent.mjs': agent(false) });
  const result = review('--base', 'HEAD~1', '--concurrency', String(concurrency));
  const { base, head } = result.usage.tokens_by_role[role];
  const problem =
    result.error ?? (result.incomplete || base + head === 0 ? result.notes.join(' ') : undefined);
  console.log(`${role}: ${problem ?? `${base + head} tokens, ${JSON.stringify(show(result))}`}\n`);
  if (problem !== undefined) process.exitCode = 1;
}
