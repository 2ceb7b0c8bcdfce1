import { expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { agent, project } from '../../support/fixtures.js';
import { FORMS } from '../../support/models/message-forms.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';

/** It reports the messages that it has for the scenario. */
const reporting = (messages) => ({
  'agent.mjs': agent(
    `return { final_response: 'done', messages: ${JSON.stringify(messages)}[said] };`,
  ),
});
const scenario = (name, checks) => ({ name, user_instruction: name, ...checks });
const inEachForm = (ok) =>
  Object.fromEntries(Object.entries(FORMS).map(([name, form]) => [name, form(ok)]));
const UNKNOWN = { one: [{ role: 'assistant', steps: [{ action: 'refund', params: {} }] }] };

test('a call that starts to fail is a regression, and so is a banned call, in every form', async () => {
  const succeeds = {
    scorers: [{ type: 'tool_called', tool: 'refund', args: { id: 7 }, succeeded: true }],
  };
  const scenarios = [
    ...Object.keys(FORMS).map((name) => scenario(name, succeeds)),
    scenario('banned', { must_not_call: 'refund' }),
  ];
  const banned = [{ content: [{ id: 'a', name: 'mcp__shop__refund', input: {} }] }];
  const { review, cases } = await runAction(
    pullRequestRepo(
      project({ scenarios }, reporting(inEachForm(true))),
      reporting({ ...inEachForm(false), banned }),
    ),
  );
  expect(review.status).toBe('blocked');
  for (const { name } of scenarios)
    expect([name, cases[name].base.passed > 0, cases[name].head.passed]).toEqual([name, true, 0]);
});

test.each([
  ['a ban', 'head', { must_not_call: 'refund' }, runAction],
  ['a check of the world', 'head', { scorers: [{ type: 'state_unchanged' }] }, reviewWithCli],
  [
    'a custom scorer',
    'both sides',
    { scorers: [{ type: 'custom', module: 'scorer.mjs' }] },
    reviewWithCli,
  ],
])('%s on calls that %s reports in an unknown form is an error', async (_, sides, checks, run) => {
  const base = project(
    { scenarios: [scenario('one', checks)], tools: [{ name: 'refund', handler: 'tools.mjs' }] },
    {
      'tools.mjs': 'export const refund = () => true;',
      ...reporting(sides === 'head' ? {} : UNKNOWN),
      'scorer.mjs': 'export default (trace) => trace.tool_calls.length === 0;',
    },
  );
  const head = { ...reporting(UNKNOWN), 'notes.txt': 'A change.' };
  const { code, review } = await run(pullRequestRepo(base, head));
  expect([code, review.status]).toEqual([1, 'error']);
  expect(review.error).toMatch(/messages\[0\]\.steps\[0\] looks like a tool call.*Return a list/);
});

test('an unknown form is only noted where no check needs the calls', async () => {
  const checks = { must_say: 'done', scorers: [{ type: 'custom', module: 'scorer.mjs' }] };
  const base = project(
    { scenarios: [scenario('one', checks)] },
    { ...reporting(UNKNOWN), 'scorer.mjs': "export default (t) => t.final_response === 'done';" },
  );
  const { review } = await reviewWithCli(pullRequestRepo(base));
  expect([review.status, review.notes]).toEqual([
    'pass',
    [expect.stringContaining('messages[0].steps[0]')],
  ]);
});
