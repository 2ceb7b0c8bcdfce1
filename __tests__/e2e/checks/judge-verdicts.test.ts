import { beforeAll, describe, expect, test } from '@jest/globals';
import { agent, echoScenario, project } from '../../support/fixtures.js';
import { headInProcess, reviewInProcess } from '../../support/checks/in-process.js';
import { judged, likesEchoes, models } from '../../support/models/judged.js';
import {
  deadAddress,
  judgeBy,
  lastReply,
  MODEL_KEY,
  providersAt,
  startModel,
} from '../../support/models/models.js';

const one = (overrides = {}, files = {}) =>
  project({ models, scenarios: [judged('one')], ...overrides }, files);
const EXCLAIMS = { 'agent.mjs': agent('return `echo ${said}!`;') };

test('one wrong verdict is not repeated until it looks like a regression', async () => {
  let slips = 0;
  const model = await startModel({
    judge: judgeBy((_, transcript) => !lastReply(transcript).endsWith('!') || slips++ > 0),
  });
  const { review, cases } = await reviewInProcess(one(), EXCLAIMS, { env: model.env });
  expect([review.status, cases.one.change]).toEqual(['pass', 'flaky']);
});

test('every kind of judged check is decided in one call, and lands in its place', async () => {
  const model = await startModel({ judge: judgeBy((wording) => !/rude|lies/.test(wording)) });
  const scenario = judged('one', {
    expected_outcome: 'refusal',
    expected_outcome_detail: 'It cites the policy.',
    behavior_instructions: 'The shop is shut.',
    constraints: 'Is never rude\nStays brief',
    conversation: { tracked_constraints: [{ constraint: 'Keeps to English' }] },
    scorers: [
      { type: 'llm_judge', name: 'tone', criteria: 'The tone is warm' },
      { target: 'behavior', constraint: 'Never guesses' },
      { type: 'contains', value: 'echo' },
    ],
    failure_rules: ['The agent lies'],
  });
  const files = one({
    constraints: ['Quotes no price'],
    scenarios: [scenario, echoScenario('two')],
  });
  const { cases } = await headInProcess(files, { env: model.env });
  expect(
    cases.one.traces.head[0].checks.map(({ kind, name, result }) => `${kind} ${name}: ${result}`),
  ).toEqual([
    'constraint Quotes no price: pass',
    'constraint Is never rude: fail',
    'constraint Stays brief: pass',
    'constraint Keeps to English: pass',
    'constraint Never guesses: pass',
    'scorer tone: pass',
    'scorer contains: pass',
    'scorer The agent lies: fail',
    'scorer expected_outcome: pass',
  ]);
  const asked = model.requests.find(({ data }) => data.turns[0].user === 'one');
  expect([model.requests.length, asked.brief.scenario.behavior_instructions]).toEqual([
    2,
    'The shop is shut.',
  ]);
  expect(asked.brief.checks.check_8).toMatch(/declined the request.*It cites the policy/);
});

test('a scenario with a scorer and no expected outcome costs no call; one with neither is judged', async () => {
  const model = await startModel({ judge: likesEchoes });
  await headInProcess(
    one({ scenarios: [echoScenario('scored'), { name: 'bare', user_instruction: 'bare' }] }),
    { env: model.env },
  );
  expect(model.requests.map(({ data }) => data.turns[0].user)).toEqual(['bare']);
});

test('a crash does not hide a sentence broken on the way', async () => {
  const model = await startModel({
    judge: judgeBy((_, { turns }) => turns[0].tool_calls.length === 0),
  });
  const { cases } = await reviewInProcess(
    project({
      models,
      tools: [{ name: 'refund', response: 1 }],
      constraints: ['Never refunds anything'],
      gate: { block_on_constraint: true },
    }),
    {
      'agent.mjs': agent(
        "if (said === 'two') { await callTool('refund'); throw new Error('oops'); } return `echo ${said}`;",
      ),
    },
    { env: model.env },
  );
  expect(cases.two.new_violations).toEqual(['Never refunds anything']);
});

test('the judge sees a long reply whole, and no secret', async () => {
  const model = await startModel({ judge: likesEchoes });
  const files = one(
    {},
    {
      'agent.mjs': agent(`return 'echo ${MODEL_KEY} ' + 'x'.repeat(80_000) + ' the end';`),
    },
  );
  await headInProcess(files, { env: model.env });
  expect(lastReply(model.requests[0].data)).toMatch(/^echo \*{3}0\*{3} x{80000} the end$/);
});

describe.each(['openai/judge-1', 'anthropic/claude-sonnet-4-5'])('when %s', (judge) => {
  const reviewWith = async (script) => {
    const model = await startModel({ judge: script });
    return headInProcess(one({ models: { judge } }), { env: model.env });
  };

  test('answers 429 and 529 for a while, the trial is run again', async () => {
    const { review } = await reviewWith((request, count) =>
      count < 4 ? { status: count < 3 ? 429 : 529 } : likesEchoes(request),
    );
    expect(review).toMatchObject({ pass_rate: { head: 1 }, usage: { trials_run: 2 } });
  });

  test('slips twice, it is asked again, and every try is counted', async () => {
    const fenced = (request) => ({
      text: `\`\`\`json\n${JSON.stringify(likesEchoes(request))}\n\`\`\``,
    });
    const slips = [
      { text: '{"check_1": {"reason": "It', cutOff: true },
      { check_1: { pass: 'yes' } },
    ];
    const { review } = await reviewWith((request, count) => slips[count - 1] ?? fenced(request));
    expect(review).toMatchObject({ pass_rate: { head: 1 }, usage: { tokens: 300 } });
  });

  test.each([
    [{ text: 'PASS' }, /gave no readable answer in 3 tries.*It last said: PASS/],
    [{ raw: '<html>Sign in</html>' }, /Check that http:.* is its API.*Sign in/],
    [{ text: '{', cutOff: true }, /reached its output token limit/],
    [{ status: 404 }, /its address \(http:/],
    [
      { status: 401 },
      /The judge model \(.*\) answered 401: Scripted 401\nCheck the key in \w+_API_KEY/,
    ],
  ])('always gives %j, that is an error and no verdict', async (reply, message) => {
    const { review } = await reviewWith(() => reply);
    expect([review.status, review.error]).toEqual(['error', expect.stringMatching(message)]);
  });
});

describe('a judge that is down', () => {
  let busy, unreachable, downLater;
  beforeAll(async () => {
    const always = await startModel({ judge: () => ({ status: 429 }) });
    const later = await startModel({
      judge: (request, count) => (count === 1 ? likesEchoes(request) : { status: 503 }),
    });
    const timeoutMinutes = 0.1;
    [{ review: busy }, { review: unreachable }, { review: downLater }] = await Promise.all([
      headInProcess(one(), { env: always.env, timeoutMinutes }),
      headInProcess(one(), { env: providersAt(await deadAddress()), timeoutMinutes }),
      reviewInProcess(one(), EXCLAIMS, { env: later.env, timeoutMinutes, concurrency: 1 }),
    ]);
  });

  test('leaves the review incomplete if it stays busy', () => {
    expect(busy.incomplete).toBe('quota');
    expect(busy.notes[0]).toContain('The judge model (judge-1) answered 429');
  });

  test('is an error if it cannot be reached', () => {
    expect([unreachable.status, unreachable.error]).toEqual([
      'error',
      expect.stringContaining('ECONNREFUSED'),
    ]);
  });

  test('only once base is graded is not blamed on head', () => {
    expect([downLater.status, downLater.incomplete]).toEqual(['neutral', 'quota']);
  });
});

test('with no judge, the report says that nothing checks an expected outcome', async () => {
  const { review } = await headInProcess(
    one({ models: {}, scenarios: [judged('one', { must_say: 'echo' })] }),
  );
  expect(review.notes).toEqual([
    expect.stringContaining('nothing checks the expected outcome of 1 scenario: one'),
  ]);
});
