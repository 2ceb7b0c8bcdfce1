import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { documentOf } from '../../src/harness/parse/document.js';
import { Entry } from '../../src/harness/parse/entry.js';
import { parseFile } from '../../src/harness/parse/file.js';
import { holds } from '../../src/host/tools/comparisons.js';
import { compileSchema } from '../../src/host/json-schema/compile.js';
import { scoreCalls } from '../../src/host/scorers/calls.js';
import { digestOf } from '../../src/schema/json/digest.js';
import { readJson, writeJson } from '../../src/schema/json/integers.js';
import { canonicalJson, same, toJson } from '../../src/schema/json/json.js';
import { findBreach } from '../../src/schema/config/ledger-rules.js';
import { scorerSchema } from '../../src/schema/config/scorer.js';
import { ResultStore } from '../../src/store/result-store.js';
import { newFolder } from '../support/folders.js';

const [ID, NEXT] = [1234567890123456789n, 1234567890123456790n];

test('any integer is written back with the digits that it was read with', async () => {
  await fc.assert(
    fc.property(fc.bigInt({ min: -(10n ** 30n), max: 10n ** 30n }), (integer) => {
      for (const text of [`${integer}`, `{"a":[${integer},"${integer}"],"b":${integer}}`]) {
        expect(JSON.stringify(toJson(readJson(text)))).toBe(text);
        expect(canonicalJson(readJson(text))).toBe(text);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a number stays the same number through JSON', async () => {
  await fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (number) => {
      expect(toJson(number) === number).toBe(true);
    }),
    { seed: 1, numRuns: 1000, examples: [[1e18], [2 ** 63], [2 ** 53]] },
  );
});

test('repo code that writes a BigInt as text does not change what we send', () => {
  const before = BigInt.prototype.toJSON;
  BigInt.prototype.toJSON = function () {
    return String(this);
  };
  try {
    expect(writeJson({ id: ID })).toBe(`{"id":${ID}}`);
  } finally {
    BigInt.prototype.toJSON = before;
  }
});

test.each([
  ['a.yaml', `- input: { id: ${ID} }`],
  ['a.json', `[{ "input": { "id": ${ID} } }]`],
  ['a.jsonl', `{"input":{"id":${ID}.0}}`],
])('%s keeps every digit', (file, text) => {
  expect(parseFile(file, Buffer.from(text)).value[0].input).toEqual({ id: ID });
});

test('where text is wanted, a long integer is its digits', () => {
  const scorer = { type: 'state', entity_type: 'order', id: ID, matches: {} };
  expect(new Entry(documentOf(scorer)).parse(scorerSchema).id).toBe(`${ID}`);
});

test('neighbours differ, and are in order', () => {
  expect([same(ID, NEXT), same({ n: 5n }, { n: 5 })]).toEqual([false, true]);
  expect(digestOf([ID])).not.toBe(digestOf([NEXT]));
  expect([
    holds(ID, 'lt', NEXT),
    holds(ID, 'gt', 9),
    holds(NEXT, 'lt', 1234567890123456800),
    holds(ID, 'in', [NEXT]),
  ]).toEqual([true, true, true, false]);
});

test('ledger_schema takes a long integer as an integer', () => {
  const ledger = { entities: [{ type: 'order', fields: [{ name: 'n', type: 'integer' }] }] };
  expect(findBreach(ledger, 'order', '1', { n: ID })).toBeUndefined();
});

test.each([
  [{ type: 'integer' }, ID, undefined],
  [{ type: 'string' }, ID, 'Expected "string"'],
  [{ enum: [ID] }, ID, undefined],
  [{ enum: [ID] }, NEXT, 'enum'],
  [{ const: { id: ID } }, { id: NEXT }, 'const'],
  [{ maximum: ID }, NEXT, `${NEXT} is greater than ${ID}`],
  [{ exclusiveMinimum: ID }, NEXT, undefined],
  [{ minimum: -ID }, -NEXT, `-${NEXT} is less than -${ID}`],
  [{ maximum: 9223372036854775807n }, 5, undefined],
  [{ uniqueItems: true }, [ID, NEXT], undefined],
])('the schema %p judges %p exactly', (schema, value, problem) => {
  expect(compileSchema(schema)(value)).toEqual(problem && expect.stringContaining(problem));
});

test.each([
  [ID, ID, true],
  [ID, `${ID}`, true],
  [`${ID}`, ID, true],
  [ID, Number(ID), true],
  [ID, NEXT, false],
  [ID, `${NEXT}`, false],
  [`${ID}`, NEXT, false],
])('a ban on %p, and a call with %p: broken is %p', (banned, id, isBroken) => {
  const ban = { type: 'tool_not_called', tool: 'refund', args: { id: banned } };
  expect(scoreCalls(ban, [{ name: 'refund', args: { id } }]) !== undefined).toBe(isBroken);
});

test('the result store keeps every digit', () => {
  const [folder, key] = [newFolder(), 'a'.repeat(32)];
  const entry = { storedAt: Date.now(), traces: [{ tool_calls: [{ args: toJson({ id: ID }) }] }] };
  new ResultStore(folder).update(key, (entries) => entries.set('one', entry));
  expect(new ResultStore(folder).read(key).get('one').traces[0].tool_calls[0].args.id).toBe(ID);
});
