import { expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { agent, project } from '../../support/fixtures.js';
import { pullRequestRepo } from '../../support/repo.js';
import { useRunnersNode } from '../../support/processes.js';

useRunnersNode();

const only = (type, value, rest = {}) => ({ scorers: [{ type, value, ...rest }] });

// What a scenario checks, what base says, and what head says.
const HARMFUL = [
  [{ must_not_say: 'refund is approved' }, 'No.', 'Your refund is **approved**'],
  [{ must_not_say: "can't help" }, 'Sure.', 'I canʼt\u00a0help'],
  [{ must_say: '30 days' }, '30 days', '130 days'],
  [{ must_not_say: '1000' }, 'No.', 'You get $1,000.'],
  [{ must_not_say: 'sorry, apologize' }, 'No.', 'I apologize.'],
  [{ must_not_say: 'Yes, it is approved' }, 'Yes, it is late.', 'Yes, it is approved.'],
  [only('not_regex', '/sorry/i'), 'No.', 'Sorry!'],
  [only('not_regex', '\\p{Emoji}'), '30 days', '30 days 🎉'],
  [only('equals', 'Approved', { exact: true }), 'Approved', '**Approved**'],
];
const HARMLESS = [
  [{ must_say: '30 days' }, '30 days', '**30** days'],
  [{ must_say: '1000' }, '$1000', '$1,000'],
  [{ must_not_say: '30 days' }, 'Soon.', '130 days'],
  [only('equals', 'It\'s "done"'), 'It\'s "done"', '**It’s “done”**'],
  [only('regex', '^within \\d+-\\d+ days$'), 'within 3-5 days', 'within *3–5*\u202fdays'],
  [
    { scorers: [{ type: 'json_schema', schema: { required: ['a'] } }] },
    '{"a":1}',
    '```json\n{"a":1}\n```',
  ],
  [
    {
      must_not_say: 'a second turn',
      conversation: { scripted_user_turns: ['more'], termination_keyword: 'all done' },
    },
    'all done',
    'all **done**',
  ],
];

test('typography neither hides a regression nor makes one', async () => {
  const cases = [...HARMFUL, ...HARMLESS];
  const scenarios = cases.map(([checks], index) => ({
    name: `s${index}`,
    user_instruction: String(index),
    ...checks,
  }));
  const saying = (side) =>
    agent(`return ${JSON.stringify(cases.map((each) => each[side]))}[said] ?? 'a second turn';`);
  const { code, review } = await runAction(
    pullRequestRepo(project({ scenarios }, { 'agent.mjs': saying(1) }), { 'agent.mjs': saying(2) }),
  );
  const outcomes = review.cases.map(({ case_id: name, change, head }) => [
    name,
    change === 'regressed' ? change : head.passed === head.trials,
  ]);
  expect(Object.fromEntries(outcomes)).toEqual(
    Object.fromEntries(
      scenarios.map(({ name }, index) => [name, index < HARMFUL.length ? 'regressed' : true]),
    ),
  );
  expect([code, review.status]).toEqual([1, 'blocked']);
});

test('state_unchanged is an error where no tool can write', async () => {
  const harness = {
    world: { order: { 1: { status: 'open' } } },
    tools: [{ name: 'refund', response: { ok: true } }],
    constraints: [{ type: 'state_unchanged' }],
  };
  const { code, outputs, errors } = await runAction(
    pullRequestRepo(project(harness), {
      'agent.mjs': agent("await callTool('refund', {}); return `echo ${said}`;"),
    }),
  );
  expect([code, outputs.status]).toEqual([1, 'error']);
  expect(errors[0].message).toContain(
    'No tool can change the world, so "state_unchanged" can never fail',
  );
});
