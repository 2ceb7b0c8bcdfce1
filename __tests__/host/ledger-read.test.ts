import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { readLedger } from '../../src/host/tools/ledger-read.js';

test('a read by an index finds what a scan does', async () => {
  const value = fc.constantFrom(1, '1', 2, 'a', true);
  const entities = fc.dictionary(
    fc.constantFrom('1', '2', 'a'),
    fc.record({ id: value, size: value }, { requiredKeys: [] }),
  );
  await fc.assert(
    fc.property(entities, fc.constantFrom('id', 'size'), fc.array(value), (order, field, asked) => {
      const read = (cmp, wanted) =>
        readLedger(
          { op: 'list', entity_type: 'order', where: [{ field, cmp, value: { param: 'wanted' } }] },
          { wanted },
          { order },
          undefined,
        ).response;
      for (const wanted of asked) expect(read('eq', wanted)).toEqual(read('in', [wanted]));
    }),
    { seed: 1, numRuns: 300 },
  );
});
