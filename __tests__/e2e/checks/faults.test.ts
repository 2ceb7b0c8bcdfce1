import { describe, expect, test } from '@jest/globals';
import { CALLER, calling, traceOfCalls } from '../../support/calls.js';
import { agent, project } from '../../support/fixtures.js';
import { headInProcess, reviewInProcess, traceInProcess } from '../../support/checks/in-process.js';
import { deadAddress, startServer } from '../../support/models/models.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

const shut = { name: 'shut', response: 'ok', ledger_adapter: { op: 'set_flag', flags: 'shut' } };
const tools = [{ name: 'a', response: 'ok' }, { name: 'b', response: 'ok' }, shut];
const error = { code: 503, message: 'the shop is busy' };
const pattern = ({ tool_calls: calls }) =>
  calls.map(({ via }) => (via === 'injected' ? 'X' : '.')).join('');

describe('failure_rules', () => {
  test.each([
    [{ trigger: 'after_n_calls', tool: 'a', n: 2, error }, 'a b a a', '..X.'],
    [{ trigger: 'after_n_calls', n: 2, duration: 2, response: 'stale' }, 'a b a a', '.XX.'],
    [{ trigger: 'after_n_calls', tool: 'shut', n: 1, error }, 'shut shut', 'X.'],
    [
      { trigger: 'after_state_change', tool: 'a', condition: 'shut', duration: 2, error },
      'a shut a b a a',
      '..X.X.',
    ],
    [{ trigger: 'after_state_change', condition: 'shut', error }, 'a shut a b a', '..XXX'],
  ])('%j on "%s" hits %s', async (rule, calls, hits) => {
    const trace = await traceInProcess(
      { tools },
      calls.split(' ').map((name) => [name]),
      { scenario: { failure_rules: [rule] } },
    );
    expect(pattern(trace)).toBe(hits);
    expect(trace.tool_calls[hits.indexOf('X')]).toMatchObject({
      response: rule.response ?? { error },
      changed_world: false,
    });
  });

  test('random faults fall alike on both sides, whatever else one calls, and anew in each repeat', async () => {
    const failure_rules = [{ trigger: 'random', probability: 0.3, error }];
    const scenarios = [calling('calls', Array(200).fill(['a']), { failure_rules })];
    const head = CALLER.replace('const responses', "await callTool('b'); const responses");
    const { cases } = await reviewInProcess(
      project({ tools, scenarios }, { 'agent.mjs': CALLER }),
      { 'agent.mjs': head },
      { repeats: 2 },
    );
    const { traces } = cases.calls;
    const [first, second] = traces.base.map(pattern);
    expect(traces.head.map((trace) => pattern(trace).slice(1))).toEqual([first, second]);
    expect(first).not.toBe(second);
    expect(Math.abs(first.replaceAll('.', '').length - 60)).toBeLessThan(25);
  });

  test('a regression that only some random faults bring out is confirmed', async () => {
    const failure_rules = [{ trigger: 'random', probability: 0.25, error }];
    const scenarios = [calling('retries', [], { failure_rules })];
    const retries = agent("while ((await callTool('a')).error); return 'done';");
    const givesUp = agent("return (await callTool('a')).error ? 'sorry' : 'done';");
    const { review } = await reviewInProcess(
      project({ tools, scenarios }, { 'agent.mjs': retries }),
      { 'agent.mjs': givesUp },
      { repeats: 12 },
    );
    expect([review.status, review.pass_rate.head > 0.7]).toEqual(['blocked', true]);
  });

  test('a real outage in the same words is still an outage', async () => {
    const scenarios = [
      calling('calls', [], { failure_rules: [{ trigger: 'after_n_calls', n: 1, error }] }),
    ];
    const unlucky = agent(
      "await callTool('a'); throw Object.assign(new Error('the shop is busy'), { status: 503 });",
    );
    const repo = new Repo(project({ tools, scenarios }, { 'agent.mjs': unlucky }));
    expect(
      (await reviewWithCli(repo, ['--head-only', '--timeout-minutes', '0.1'])).review.incomplete,
    ).toBe('quota');
  });

  test('a rule that no call meets is named', async () => {
    const scenario = { failure_rules: [{ trigger: 'after_n_calls', n: 2, error }] };
    expect((await traceInProcess({ tools }, [['a']], { scenario })).review.notes).toEqual([
      'No call of head met a failure rule in 1 scenario: calls.',
    ]);
  });

  test('an agent that dies of an injected 503 has failed, and is not deferred', async () => {
    const scenarios = [
      calling('calls', [], { failure_rules: [{ trigger: 'after_n_calls', n: 1, error }] }),
    ];
    const rethrows = agent(
      "const { error } = await callTool('a'); throw Object.assign(new Error(error.message), { status: error.code });",
    );
    const gate = { block_on_regression: true, confirm: false };
    const { review } = await reviewWithCli(
      pullRequestRepo(project({ tools, scenarios, gate }, { 'agent.mjs': CALLER }), {
        'agent.mjs': rethrows,
      }),
    );
    expect([review.status, review.findings[0].title]).toEqual([
      'blocked',
      'head gave up on an injected fault: the shop is busy',
    ]);
  });
});

describe('passthrough_url', () => {
  const reviewThrough = (url, options) => {
    const harness = {
      tools: [{ name: 'a', passthrough_url: url }],
      scenarios: [calling('calls', [['a']])],
    };
    return headInProcess(project(harness, { 'agent.mjs': CALLER }), options);
  };

  test('the service gets the arguments and no token, and its answer feeds the adapter', async () => {
    const seen = [];
    const service = await startServer(({ method, url, headers }, body) => {
      seen.push([method, url, body, headers.authorization]);
      return [{ body: { id: 'T1' } }, { status: 422, body: 'No subject' }][seen.length - 1];
    });
    const ledger_adapter = {
      op: 'add',
      entity_type: 'ticket',
      id_from: 'id',
      field_map: { subject: '$args.subject' },
    };
    const { responses, world_changes: changes } = await traceOfCalls(
      { tools: [{ name: 'open', passthrough_url: `${service.url}/tickets?v=2`, ledger_adapter }] },
      [
        ['open', { subject: 'é' }],
        ['open', {}],
      ],
    );
    expect(seen[0]).toEqual(['POST', '/tickets?v=2', '{"subject":"é"}', undefined]);
    expect(responses).toEqual([{ id: 'T1' }, { error: { code: 422, message: 'No subject' } }]);
    expect(changes).toEqual([{ path: ['ticket'], after: { T1: { subject: 'é' } } }]);
  });

  test('a busy service defers the trial, though the agent swallows the error', async () => {
    let calls = 0;
    const service = await startServer(() =>
      ++calls === 1 ? { status: 500, body: '' } : { body: 'fine' },
    );
    const swallows = agent("return 'done ' + (await callTool('a').catch(() => 'swallowed'));");
    const trace = await traceOfCalls({ tools: [{ name: 'a', passthrough_url: service.url }] }, [], {
      files: { 'agent.mjs': swallows },
    });
    expect(trace.turns[0].reply).toBe('done fine');
  });

  test('one that stays down is an error', async () => {
    const { review } = await reviewThrough(await deadAddress(), { timeoutMinutes: 0.05 });
    expect([review.status, review.error]).toEqual([
      'error',
      expect.stringContaining('The service behind the tool "a" did not answer'),
    ]);
  });

  test.each([401, 403, 302])(
    'one that answers %i is an error, since no call could work',
    async (status) => {
      const service = await startServer(() => ({ status, headers: { location: '/' }, body: '' }));
      expect((await reviewThrough(service.url)).review.error).toContain(
        `passthrough_url answered ${status}`,
      );
    },
  );
});
