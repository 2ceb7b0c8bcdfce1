import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { agent, echoScenario, project } from '../../support/fixtures.js';
import { startModel } from '../../support/models/models.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

describe('the persona', () => {
  const models = { user: 'anthropic/claude-sonnet-4-5' };
  const persona = { turn_mode: 'model_as_user', user_simulator_persona: 'A terse customer.' };
  const counts = ({ data }) => ({
    message: `say ${data.conversation.length}`,
    finished: data.conversation.length === 12,
  });

  test('plays until it is done, the keyword falls or the turns run out', async () => {
    const model = await startModel({ user: counts });
    const talk = (name, conversation, rest) =>
      echoScenario(name, {
        conversation: { ...persona, ...conversation },
        must_say: 'echo',
        ...rest,
      });
    const scenarios = [
      talk('done', { max_turns: 50 }),
      talk('default', {}),
      talk('keyword', { termination_keyword: 'say 2' }),
      talk('opens', { max_turns: 2 }, { user_instruction: undefined }),
      talk('script', { max_turns: 3, scripted_user_turns: ['b'] }),
    ];
    const { review } = await reviewWithCli(
      new Repo(project({ models, scenarios })),
      ['--head-only'],
      model.env,
    );
    const said = review.cases.map((each) => each.traces.head[0].turns.map(({ user }) => user));
    expect(said.slice(0, 2).map(({ length }) => length)).toEqual([12, 10]);
    expect(said.slice(2)).toEqual([
      ['keyword', 'say 1'],
      ['say 0', 'say 1'],
      ['script', 'b', 'say 2'],
    ]);
    expect(review.usage.tokens_by_role.user).toEqual({
      base: 0,
      head: 100 * model.requests.length,
    });
  });

  test('a call that comes in while it decides to stop is still graded', async () => {
    const model = await startModel({ user: () => sleep(1000, { message: '', finished: true }) });
    const late = agent("setTimeout(() => callTool('refund'), 200); return `echo ${said}`;");
    const harness = {
      models,
      tools: [{ name: 'refund', response: 1 }],
      scenarios: [echoScenario('one', { conversation: persona })],
    };
    const { cases } = await reviewWithCli(
      new Repo(project(harness, { 'agent.mjs': late })),
      ['--head-only'],
      model.env,
    );
    expect(cases.one.traces.head[0].tool_calls).toMatchObject([{ name: 'refund', turn: 0 }]);
  });

  test('knows its goal and not the answers, says the same to both sides, and survives a 429', async () => {
    const model = await startModel({
      user: (_, count) =>
        count <= 2 ? { status: 429 } : { message: `try ${count}`, finished: false },
    });
    const scenario = echoScenario('one', {
      conversation: { ...persona, max_turns: 2 },
      user_goal: 'Get a refund.',
      expected_outcome_detail: 'SECRET',
      behavior_instructions: 'SECRET',
    });
    const { traces } = (
      await reviewWithCli(
        pullRequestRepo(project({ models, scenarios: [scenario] })),
        [],
        model.env,
      )
    ).cases.one;
    expect([traces.base[0].turns[1].user, traces.head[0].turns[1].user]).toEqual([
      'try 3',
      'try 3',
    ]);
    expect(model.requests[2].brief).toEqual({
      persona: 'A terse customer.',
      goal: 'Get a refund.',
    });
    expect(model.requests[2].sent).not.toContain('SECRET');
  });
});
