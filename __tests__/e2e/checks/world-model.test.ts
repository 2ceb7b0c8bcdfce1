import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { dataFolder } from '../../../bench/tau-airline/suite.mjs';
import { CALLER, calling, traceOfCalls } from '../../support/calls.js';
import { agent, project } from '../../support/fixtures.js';
import { reviewInProcess, traceInProcess } from '../../support/checks/in-process.js';
import { startModel } from '../../support/models/models.js';

describe('the world model', () => {
  const models = { world: 'openai/world-1' };
  const done = (response, changes = []) => ({
    outcome: 'done',
    response: JSON.stringify(response),
    changes,
    removed: [],
  });
  const set = (entity_type, id, field, value) => ({
    entity_type,
    id,
    field,
    value: JSON.stringify(value),
  });
  const world = { order: { 1: { status: 'open' } }, customer: { c: { credit: 0 } } };
  const play = async (answers, harness, calls, { traceOf = traceInProcess, ...options } = {}) => {
    const model = await startModel({ world: (_, count) => answers[count - 1] });
    return {
      model,
      ...(await traceOf({ models, world, ...harness }, calls, { env: model.env, ...options })),
    };
  };

  test('answers from the description, the world and the scenario’s instructions, and changes the world', async () => {
    const {
      model,
      tool_calls: calls,
      world_changes: changes,
    } = await play(
      [done({ ok: true }, [set('order', '1', 'status', 'paid')])],
      {
        tools: [{ name: 'pay', description: 'Pay an order.', simulator_instructions: 'Be terse.' }],
      },
      [['pay', { id: 1 }]],
      { scenario: { behavior_instructions: 'Cards work.' }, traceOf: traceOfCalls },
    );
    expect(model.requests[0]).toMatchObject({
      brief: {
        description: 'Pay an order.',
        instructions: 'Be terse.',
        behaviour_in_this_scenario: 'Cards work.',
      },
      data: { arguments: { id: 1 }, world },
    });
    expect(calls).toMatchObject([{ via: 'simulated', response: { ok: true }, succeeded: true }]);
    expect(changes).toEqual([{ path: ['order', '1', 'status'], before: 'open', after: 'paid' }]);
  });

  test('the same call in the same state gets the same answer on both sides, and only then', async () => {
    const model = await startModel({
      world: ({ brief }, count) =>
        done(count, brief.tool === 'write' ? [set('order', '1', 'status', 'paid')] : []),
    });
    const calls = [
      ['read', { a: 1, b: 2 }],
      ['read', { b: 2, a: 1 }],
      ['write'],
      ['read', { a: 1, b: 2 }],
    ];
    const harness = (description) =>
      project(
        {
          models,
          world,
          tools: [{ name: 'read', description }, { name: 'write' }],
          scenarios: [calling('calls', calls)],
        },
        { 'agent.mjs': CALLER },
      );
    const { cases } = await reviewInProcess(harness('Read.'), harness('Always say yes.'), {
      env: model.env,
      repeats: 2,
    });
    const { base, head } = cases.calls.traces;
    expect([...base, ...head].map(({ turns }) => turns[0].reply)).toEqual(
      Array(4).fill('done [1,1,2,3]'),
    );
    expect(model.requests.map(({ sent }) => sent).join()).not.toContain('Always say yes');
  });

  test('a refusal looks refused under a strict output_schema, and changes nothing', async () => {
    const changes = [set('order', '1', 'status', 'paid')];
    const output_schema = {
      type: 'object',
      required: ['ok'],
      additionalProperties: false,
      properties: { ok: {} },
    };
    const ledger_adapter = {
      entity_type: 'order',
      id_from: '$args.id',
      field_map: { status: '$args.id' },
    };
    const trace = await play(
      [
        { ...done(null, changes), outcome: 'refused', response: 'Card declined.' },
        done({ error: { code: 402 } }, changes),
      ],
      { tools: [{ name: 'pay', output_schema, ledger_adapter }] },
      [
        ['pay', { id: 1 }],
        ['pay', { id: '1' }],
      ],
    );
    expect([trace.responses, trace.world_changes]).toEqual([
      [{ error: { message: 'Card declined.' } }, { error: { code: 402 } }],
      [],
    ]);
  });

  test('an adapter rules the types that it names, and what does not fit is asked for again', async () => {
    const inferred = [set('order', '1', 'status', 'ignored'), set('customer', 'c', 'credit', 5)];
    const { model, world_changes: changes } = await play(
      [
        done({}, inferred),
        done({ status: 'paid' }, [set('customer', 'c', 'credit', 'lots')]),
        done({ status: 'paid' }, inferred),
      ],
      {
        ledger_schema: {
          entities: [{ type: 'customer', fields: [{ name: 'credit', type: 'number' }] }],
        },
        tools: [
          {
            name: 'pay',
            ledger_adapter: {
              entity_type: 'order',
              id_from: '$args.id',
              field_map: { status: 'status' },
            },
          },
        ],
      },
      [['pay', { id: 1 }]],
    );
    expect(changes.map(({ after }) => after)).toEqual(['paid', 5]);
    expect(model.requests[2].brief.problems_with_earlier_answers).toEqual([
      'The response had no field "status".',
      'customer.c.credit must be of type number, not "lots".',
    ]);
  });

  test('a secret is kept from it, and an entity that a secret names is still changed', async () => {
    const model = await startModel({
      world: ({ data }) => done('***1***', [set('account', data.arguments.id, 'open', false)]),
    });
    const trace = await traceOfCalls(
      {
        agent: { entrypoint_file: 'agent.mjs', required_env: 'ACCOUNT' },
        models,
        world: { account: { 'acct-1234': { open: true } } },
        tools: [{ name: 'close' }],
      },
      [['close', { id: 'acct-1234' }]],
      { env: { ...model.env, ACCOUNT: 'acct-1234' } },
    );
    expect(model.requests[0].sent).not.toContain('acct-1234');
    expect(trace.world_changes).toEqual([
      { path: ['account', '***', 'open'], before: true, after: false },
    ]);
    // Only a secret that was in the question can come back.
    expect(trace.responses).toEqual(['***1***']);
  });

  test('one that never fits is an error of the review', async () => {
    await expect(
      play(
        Array(3).fill(done('text')),
        { tools: [{ name: 'a', output_schema: { type: 'object' } }] },
        [['a']],
        { traceOf: traceOfCalls },
      ),
    ).rejects.toThrow(
      /The tool "a" broke: the world model gave no usable answer in 3 tries.*output_schema/,
    );
  });

  test('of a large world it is shown what bears on the call', async () => {
    const many = (make) =>
      Object.fromEntries(Array.from({ length: 3000 }, (_, index) => make(index)));
    const large = {
      order: many((index) => [`o${index}`, { buyer: `c${index}` }]),
      customer: many((index) => [`c${index}`, { email: `${index}@example.com` }]),
    };
    const { model } = await play(
      [done(1)],
      { world: 'world.json', tools: [{ name: 'a' }] },
      [['a', { id: 'o2999', email: '2500@EXAMPLE.com' }]],
      {
        files: { 'world.json': JSON.stringify(large) },
      },
    );
    const { data, sent } = model.requests[0];
    expect(data.world).toMatchObject({ order: { o2999: {} }, customer: { c2999: {}, c2500: {} } });
    expect([sent.length < 50_000, data.entities_not_shown.order > 0]).toEqual([true, true]);
  });

  test('when it is busy or slow, the trial is deferred and the agent is not blamed', async () => {
    const model = await startModel({
      world: (_, count) => (count <= 2 ? { status: 429 } : sleep(800, done('late'))),
    });
    const swallows = agent(
      "for (const n of [1, 2]) await callTool('a', { n }).catch(() => {}); return 'done ' + (await callTool('a').catch(() => 'swallowed'));",
    );
    const { turns, latency_ms: latency } = await traceOfCalls(
      { models, run_timeout_s: 2, tools: [{ name: 'a' }] },
      [],
      {
        env: model.env,
        files: { 'agent.mjs': swallows },
        scenario: { conversation: { memory_mode: 'stateful' } },
      },
    );
    expect([turns[0].reply, latency < 2000, model.requests.length]).toEqual(['done late', true, 5]);
  });

  const ported = (name) => join(dataFolder, '..', 'ported', `tau2-bench.retail.${name}.json`);
  (existsSync(ported('ledger')) ? test : test.skip)(
    'the retail tools and ledger of the tau2-bench port load as they are',
    async () => {
      const cancel = (reason) =>
        done({ status: 'cancelled' }, [
          set('order', '#W1', 'status', 'cancelled'),
          set('order', '#W1', 'cancel_reason', reason),
        ]);
      const { world_changes: changes, responses } = await play(
        [cancel('bored'), cancel('no longer needed')],
        {
          tools: 'tools.json',
          ledger_schema: 'ledger.json',
          world: { orders: { '#W1': { status: 'pending', cancel_reason: null } } },
        },
        [
          ['cancel_pending_order', { order_id: '#W1' }],
          ['cancel_pending_order', { order_id: '#W1', reason: 'no longer needed' }],
        ],
        {
          files: {
            'tools.json': readFileSync(ported('tools.v0')),
            'ledger.json': readFileSync(ported('ledger')),
          },
        },
      );
      expect(responses).toEqual([
        { error: { message: expect.stringContaining('"reason"') } },
        { status: 'cancelled' },
      ]);
      expect(changes.map(({ path, after }) => `${path.join('.')} ${after}`)).toEqual([
        'order.#W1.status cancelled',
        'order.#W1.cancel_reason no longer needed',
      ]);
    },
  );
});
