import { expect, test } from '@jest/globals';
import * as z from 'zod';
import { documentOf } from '../../src/harness/parse/document.js';
import { Entry } from '../../src/harness/parse/entry.js';
import { loadTools } from '../../src/harness/load/tools.js';
import { parseYamlFile } from '../../src/harness/parse/yaml.js';
import { refuseImpossibleArgs } from '../../src/harness/load/checks/possible-args.js';
import { compileSchema, compileToolSchema } from '../../src/host/json-schema/compile.js';
import { compilePattern } from '../../src/schema/json/pattern.js';

const SETTING = { models: { world: {} } };
const load = (tools) => loadTools(new Entry(documentOf(tools)), SETTING);
const takes = (schema, value) => compileToolSchema(schema)(value) === undefined;
const text = (format) => ({ type: 'string', format });

const SCHEMA = { type: 'object', properties: { id: { type: 'string' } } };
const NAMED = { name: 'find', description: 'Finds it.' };

test.each(
  Object.entries({
    Anthropic: {
      ...NAMED,
      type: null,
      input_schema: SCHEMA,
      input_examples: [{ id: 'a' }],
      allowed_callers: ['direct'],
      cache_control: { type: 'ephemeral' },
      defer_loading: true,
      eager_input_streaming: null,
      strict: true,
    },
    'OpenAI Responses': {
      ...NAMED,
      type: 'function',
      parameters: SCHEMA,
      strict: null,
      async: true,
    },
    'OpenAI Chat Completions': { type: 'function', function: { ...NAMED, parameters: SCHEMA } },
    'an OpenAI namespace': {
      type: 'namespace',
      name: 'shop',
      tools: [{ ...NAMED, parameters: SCHEMA }],
    },
    Gemini: {
      functionDeclarations: [{ ...NAMED, parametersJsonSchema: SCHEMA, behavior: 'BLOCKING' }],
    },
    "a dump from Gemini's Python SDK": {
      function_declarations: [
        {
          ...NAMED,
          parameters: SCHEMA,
          parameters_json_schema: null,
          response: null,
          response_json_schema: null,
          behavior: null,
        },
      ],
    },
    Bedrock: {
      tools: [
        { toolSpec: { ...NAMED, inputSchema: { json: SCHEMA } } },
        { cachePoint: { type: 'default' } },
      ],
      toolChoice: { auto: {} },
    },
    MCP: { ...NAMED, title: 'Find', inputSchema: SCHEMA, icons: [], execution: {}, _meta: {} },
  }),
)('a definition loads from %s', (_, definition) => {
  expect(load([definition])).toEqual([
    { ...NAMED, input_schema: SCHEMA, simulation: { readOnly: false } },
  ]);
});

test('what a provider says of the answer informs the simulator', () => {
  const response = { type: 'OBJECT', properties: { ok: { type: 'BOOLEAN' } } };
  const tools = load([
    { name: 'shop:find', response },
    { name: '3d_view', outputSchema: SCHEMA, annotations: { readOnlyHint: true } },
    { name: 'kind', response: { type: 'OBJECT', id: 1 } },
  ]);
  expect(tools.map(({ simulation, response }) => simulation ?? response)).toEqual([
    { outputSchema: response, readOnly: false },
    { outputSchema: SCHEMA, readOnly: true },
    { type: 'OBJECT', id: 1 },
  ]);
});

test('a misspelt key or type is still an error', () => {
  expect(() => load([{ name: 'a', input_example: [] }])).toThrow('Did you mean "input_examples"');
  expect(() => load([{ name: 'a', parameters: { type: 'OBJEKT' } }])).toThrow(
    'Did you mean "object"',
  );
});

test('null is a type among the types, and no value for a keyword', () => {
  const written = 'name: a\nparameters: { items: { type: [string, null], enum: null } }';
  const [tool] = loadTools(new Entry(parseYamlFile('a.yaml', written)), SETTING);
  expect(tool.input_schema.items).toEqual({ type: ['string', 'null'] });
});

test.each([
  [{ type: 'string', nullable: true }, [null, 'a'], [1]],
  [{ type: 'string', nullable: false }, ['a'], [null]],
  [{ type: 'string', enum: ['a'], nullable: true }, [null, 'a'], ['b']],
  [{ type: ['string', 'null'], enum: ['a'] }, [null, 'a'], ['b']],
  [{ anyOf: [{ type: 'string' }], nullable: true }, [null, 'a'], [1]],
  [{ $ref: '#/$defs/a', nullable: true, $defs: { a: { type: 'string' } } }, [null, 'a'], [1]],
  [{ properties: { nullable: { type: 'boolean' } } }, [{ nullable: true }], [{ nullable: 1 }]],
  [{ type: 'ARRAY', items: { type: 'STRING' }, maxItems: '1' }, [['a']], [[1], ['a', 'b']]],
  [{ type: 'INTEGER', format: 'enum', enum: ['101'] }, [101], [102]],
  [{ any_of: [{ type: 'STRING', min_length: 2, enum: null }], type: null }, ['ab'], ['a', 1]],
  [{ items: { ref: '#/defs/a' }, defs: { a: { type: 'NUMBER' } } }, [[1]], [['a']]],
  [{ minimum: 0, exclusiveMinimum: true, maximum: 5, exclusiveMaximum: false }, [0.5, 5], [0, 6]],
  [{ items: [{ type: 'string' }], additionalItems: false }, [['a']], [[1], ['a', 'b']]],
  [{ $schema: 'http://json-schema.org/draft-06/schema#', type: 'string' }, ['a'], [1]],
  [{ items: { $schema: 'http://json-schema.org/draft-07/schema#', const: 1 } }, [[1]], [[2]]],
  [{ dependencies: { a: ['b'] } }, [{ a: 1, b: 1 }], [{ a: 1 }]],
  [
    { properties: { a: { $id: 'T', const: 1 }, b: { $id: 'T', const: 1 } } },
    [{ b: 1 }],
    [{ b: 2 }],
  ],
  [{ $defs: { a: { $id: 'T', const: 1 } }, items: { $ref: 'T' } }, [[1]], [[2]]],
  [
    text('date-time'),
    ['2027-01-05T10:00:00', '2027-01-05 10:00', '2027-01-05T10:00:00.5+0100', '2027-01-05'],
    ['tomorrow', '2027-02-30T10:00:00', '2027-01-05T25:00:00'],
  ],
  [text('date'), ['2027-01-05'], ['05/01/2027']],
  [text('time'), ['10:00', '10:00:00', '10:00:00Z'], ['noon']],
  [text('duration'), ['PT1.5S', 'P1Y2D', 'PT1H30S', '3.5s'], ['P', 'an hour']],
  [text('email'), ['josé@example.com'], ['josé']],
  [text('uri'), ['https://example.com/ä b'], ['no address']],
  [text('uuid'), ['0'.repeat(32)], ['0']],
  [text('made-up'), ['anything'], [1]],
  [{ pattern: '^\\w+$' }, ['José', 'a_1'], ['a b']],
  [{ patternProperties: { '^(?P<key>x)\\-': { const: 1 } } }, [{ 'x-a': 1 }], [{ 'x-a': 2 }]],
])('%j', (schema, valid, invalid) => {
  expect([...valid, ...invalid].filter((value) => takes(schema, value))).toEqual(valid);
});

test.each(['draft-4', 'draft-7', 'draft-2020-12', 'openapi-3.0'])(
  'what zod writes for %s takes what zod takes',
  (target) => {
    const shape = z.object({
      note: z.enum(['a', 'b']).nullable(),
      amount: z.number().positive(),
      at: z.iso.datetime({ local: true }),
      mail: z.email(),
      pair: z.tuple([z.string(), z.int()]),
    });
    const good = {
      note: null,
      amount: 1,
      at: '2027-01-05T10:00:00',
      mail: 'a@example.com',
      pair: ['a', 1],
    };
    const values = [{}, { amount: 0 }, { note: 'c' }, { pair: ['a', 0.5] }, { mail: 'a' }].map(
      (change) => ({ ...good, ...change }),
    );
    const [{ input_schema: schema }] = load([
      { name: 'a', parameters: z.toJSONSchema(shape, { target }) },
    ]);
    expect(values.filter((value) => takes(schema, value))).toEqual([good]);
  },
);

test.each([
  [String.raw`^\d{3}\-\d{4}\_\@$`, '555-0100_@', '5550100_@'],
  [String.raw`^[\w-.]+$`, 'a-b.c', 'a,b'],
  [String.raw`^(?P<pair>\d\d)(?P=pair)$`, '1212', '1213'],
  ['(?i)^abc$', 'ABC', 'abd'],
  [String.raw`\Aab\z`, 'ab', 'xab'],
  [String.raw`^ab\Z`, 'ab', 'abZ'],
  ['^[[:alpha:]]+[[:digit:][:punct:]]$', 'ab!', 'abc'],
  ['^[[:digit:]]$', '1', 'd]'],
  [String.raw`^\p{Alnum}\pL\p{Han}\p{IsGreek}$`, '1é中α', '1éaα'],
  ['^a++(?>b|c)d{2}+$', 'aabdd', 'aabd'],
  ['^a{,2}{x}]$', 'aa{x}]', 'aaa{x}]'],
  ['^[]a]+$', 'a]', 'b'],
  [String.raw`^\Qa.b\E\h\x{1F600}\U0001F600$`, 'a.b 😀😀', 'axb 😀😀'],
  ['(?x) ^ a \\  b # a remark\n [ ]c (?#another) $', 'a b c', 'abc'],
])('the pattern %j is read', (pattern, match, other) => {
  expect([match, other].map((each) => compilePattern(pattern).test(each))).toEqual([true, false]);
});

test('a pattern that cannot be read lets a call through, and is reported', () => {
  const unreadable = [];
  const check = compileToolSchema({ pattern: '(a)(?(1)b)' }, (each) => unreadable.push(each));
  expect([check('c'), unreadable]).toEqual([undefined, ['(a)(?(1)b)']]);
});

test('a scorer keeps to the standard', () => {
  expect(compileSchema(text('date-time'))('2027-01-05T10:00:00')).toContain('date-time');
  expect(() => compileSchema({ pattern: '(a)(?(1)b)' })('c')).toThrow('Invalid');
});

test('a ban is checked against a schema in any dialect', () => {
  const schema = { properties: { id: { type: 'STRING', enum: ['a'], nullable: true } } };
  const ban = (args) => () => refuseImpossibleArgs(new Entry(documentOf(args)), args, schema);
  expect(ban({ id: null })).not.toThrow();
  expect(ban({ id: 1 })).toThrow('can never match');
});
