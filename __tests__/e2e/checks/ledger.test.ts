import { describe, expect, test } from '@jest/globals';
import { traceOfCalls } from '../../support/calls.js';
import { traceInProcess } from '../../support/checks/in-process.js';

const world = {
  loan: {
    L1: { member: 'ada', state: 'out', due: 9, title: 'Dune (1965)', tags: ['a'] },
    L2: { member: 'ada', state: 'returned', due: 3, title: 'Emma' },
    L3: { member: 'bo', state: 'out', due: 10, title: 'Émile', shelf: { row: 4 } },
    7: { member: 'ada', state: 'out', due: null, title: '100% Dune' },
  },
  branch: { north: { slots: ['9:00', '10:00'] } },
};
const error = (message) => ({ error: { message: expect.stringMatching(message) } });

describe('ledger_read', () => {
  const list = (name, read) => ({
    name,
    ledger_read: { op: 'list', entity_type: 'loan', project: { id: 'id' }, ...read },
  });

  test('each comparison selects what it says', async () => {
    const cases = [
      ['member', 'eq', 'bo', 'L3'],
      ['member', 'ne', 'ada', 'L3'],
      ['member', 'neq', 'ada', 'L3'],
      ['id', 'eq', 7, '7'],
      ['id', 'in', [7, 'L2'], '7 L2'],
      ['due', 'lt', 9, 'L2'],
      ['due', 'lte', 9, 'L1 L2'],
      ['due', 'gt', 9, 'L3'],
      ['due', 'gte', 9, 'L1 L3'],
      ['due', 'gt', 'text', ''],
      ['shelf.row', 'eq', 4, 'L3'],
      ['title', 'icontains', 'DUNE', '7 L1'],
      ['title', 'ilike', 'dune', ''],
      ['title', 'ilike', 'dune (%)', 'L1'],
      ['title', 'ilike', '%dune', '7'],
      ['title', 'ilike', '_m%', 'L2 L3'],
      ['title', 'ilike', 'émile', 'L3'],
      ['title', 'ilike', `${'%'.repeat(5000)}z`, ''],
    ];
    const tools = cases.map(([field, cmp], index) =>
      list(`t${index}`, { where: { field, cmp, value: { param: 'v' } } }),
    );
    const { responses } = await traceInProcess(
      { world, tools },
      cases.map(([, , v], index) => [`t${index}`, { v }]),
    );
    expect(responses.map((rows) => rows.map(({ id }) => id).join(' '))).toEqual(
      cases.map((each) => each[3]),
    );
  });

  test('a list is ordered, cut, projected and wrapped, and an argument left out filters nothing', async () => {
    const tool = list('loans', {
      where: [
        { field: 'member', value: { param: 'member' } },
        { field: 'state', cmp: 'ne', value: { const: 'returned' } },
      ],
      order_by: [{ field: 'member', dir: 'desc' }, { field: 'due' }],
      limit: 2,
      project: { loan: 'loan_id', shelf: 'shelf' },
      wrap: 'loans',
    });
    const ledger_schema = { entities: [{ type: 'loan', id_field: 'loan_id' }] };
    const { responses } = await traceInProcess({ world, ledger_schema, tools: [tool] }, [
      ['loans', { member: 'ada' }],
      ['loans', {}],
    ]);
    expect(responses).toEqual([
      {
        loans: [
          { loan: 'L1', shelf: null },
          { loan: '7', shelf: null },
        ],
      },
      {
        loans: [
          { loan: 'L3', shelf: { row: 4 } },
          { loan: 'L1', shelf: null },
        ],
      },
    ]);
  });

  test('a get that misses has failed, and one with nothing to go by gives nobody’s loan', async () => {
    const read = { op: 'get', entity_type: 'loan', where: { field: 'id', value: { param: 'id' } } };
    const tools = [
      { name: 'get', ledger_read: read },
      { name: 'own', ledger_read: { ...read, not_found: 'Error: none' } },
    ];
    const calls = [
      ['get', { id: 'L2' }],
      ['get', { id: 'constructor' }],
      ['get', {}],
      ['own', { id: 'L9' }],
    ];
    const { responses, tool_calls: made } = await traceInProcess({ world, tools }, calls);
    expect(responses).toEqual([
      { id: 'L2', ...world.loan.L2 },
      error('No loan'),
      error('No loan'),
      'Error: none',
    ]);
    expect(made.map(({ succeeded }) => succeeded)).toEqual([true, false, false, false]);
  });
});

describe('writes', () => {
  const renew = {
    name: 'renew',
    response: { state: 'renewed' },
    preconditions: [
      {
        entity_type: 'loan',
        id_from: { param: 'loan' },
        require: 'match',
        where: [{ field: 'state', cmp: 'eq', value: { const: 'out' } }],
        error: { message: 'Loan {id} cannot be renewed.' },
      },
      {
        entity_type: 'branch',
        id_from: { param: 'branch' },
        contains: { param: 'slot', field: 'slots' },
      },
    ],
    ledger_adapter: {
      effects: [
        {
          entity_type: 'loan',
          id_from: '$args.loan',
          field_map: { state: 'state', note: '$args.note' },
          list_append: { tags: '$args.tag' },
          flags: ['renewed:{loan}'],
          when: { field: '$.state', eq: 'renewed' },
        },
        { entity_type: 'branch', id_from: '$args.branch', list_remove: { slots: '$args.slot' } },
        { op: 'set_flag', flags: 'never', when: { field: '$args.note', exists: true } },
      ],
    },
  };

  test('an adapter copies from the arguments and the response, once the preconditions hold', async () => {
    const args = { loan: 'L1', branch: 'north', slot: '9:00', tag: 'b' };
    const {
      responses,
      world_changes: changes,
      tool_calls: calls,
    } = await traceInProcess({ world, tools: [renew] }, [
      ['renew', { ...args, slot: '8:00' }],
      ['renew', { ...args, loan: 'L2' }],
      ['renew', { ...args, branch: 'south' }],
      ['renew', args],
      ['renew', args],
    ]);
    expect(responses).toEqual([
      error('The branch north does not allow this'),
      error('Loan L2 cannot be renewed'),
      error('There is no branch south'),
      { state: 'renewed' },
      error('Loan L1 cannot'),
    ]);
    expect(calls.map((call) => call.changed_world)).toEqual([false, false, false, true, false]);
    expect(changes.map(({ path, after }) => [path.join('.'), after])).toEqual([
      ['loan.L1.state', 'renewed'],
      ['loan.L1.tags.1', 'b'],
      ['branch.north.slots.0', '10:00'],
      ['branch.north.slots.1', undefined],
      ['_flags', { 'renewed:L1': {} }],
    ]);
  });

  test('entities are added and removed, under any id', async () => {
    const tool = (op) => ({
      name: op,
      response: 'ok',
      ledger_adapter: { op, entity_type: 'hold', id_from: '$args.id' },
    });
    const calls = [
      ['add', { id: 5 }],
      ['add', { id: 'toString' }],
      ['remove', { id: '5' }],
      ['remove', { id: '5' }],
    ];
    const { responses, world_changes: changes } = await traceInProcess(
      { tools: [tool('add'), tool('remove')] },
      calls,
    );
    expect(responses).toEqual(['ok', 'ok', 'ok', error('There is no hold 5')]);
    expect(changes).toEqual([{ path: ['hold'], after: { toString: {} } }]);
  });

  test('a refused write always looks refused, and changes nothing', async () => {
    const set = { entity_type: 'loan', id_from: '$args.loan', field_map: { state: '$args.state' } };
    const ok = {
      response: { ok: true },
      output_schema: { type: 'object', additionalProperties: false },
    };
    const tools = [
      { name: 'set', ...ok, ledger_adapter: set },
      {
        name: 'both',
        ...ok,
        ledger_adapter: { effects: [set, { entity_type: 'branch', id_from: '$args.branch' }] },
      },
      { name: 'says_no', response: { error: 'closed' }, ledger_adapter: set },
      { name: 'coded', handler: 'tools.mjs' },
    ];
    const ledger_schema = {
      entities: [
        { type: 'loan', fields: [{ name: 'state', type: 'string', enum: ['out', 'returned'] }] },
        { type: 'branch', field_policy: 'closed', fields: [{ name: 'slots', type: 'array' }] },
      ],
    };
    const {
      responses,
      tool_calls: calls,
      world_changes: changes,
    } = await traceOfCalls(
      { world, ledger_schema, tools },
      [
        ['set', { loan: 'L9', state: 'returned' }],
        ['set', { state: 'returned' }],
        ['set', { loan: 'L1', state: 'lost' }],
        ['set', { loan: 'L1', state: 4 }],
        ['both', { loan: 'L1', state: 'returned', branch: 'south' }],
        ['says_no', { loan: 'L1', state: 'returned' }],
        ['coded', {}],
      ],
      {
        files: {
          'tools.mjs': "export const coded = (_, { world }) => (world.branch.north.slot = 'done');",
        },
      },
    );
    expect(responses).toEqual([
      error('There is no loan L9'),
      error('gives no loan'),
      error('loan.L1.state must be one of "out", "returned", not "lost"'),
      error('must be of type string'),
      error('There is no branch south'),
      { error: 'closed' },
      error('branch.north.slot is not in ledger_schema.*Did you mean "slots"'),
    ]);
    expect([calls.some(({ succeeded }) => succeeded), changes]).toEqual([false, []]);
  });
});
