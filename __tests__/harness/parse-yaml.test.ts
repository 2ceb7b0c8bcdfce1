import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { parseYamlFile } from '../../src/harness/parse/yaml.js';

test('it reads back whatever another library writes', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab07 #:-"\'\n.&*é', 'true', 'null') });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      text,
      fc.integer(),
      fc.boolean(),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(text, tie('value'), { maxKeys: 3 }),
    ),
  }));
  await fc.assert(
    fc.property(value, (written) => {
      expect(
        parseYamlFile('a.yaml', stringify({ written }, { blockQuote: false, lineWidth: 0 })).value,
      ).toEqual({ written });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('keys and spellings stay as typed, and lines follow aliases', () => {
  const document = parseYamlFile(
    'a.yaml',
    [
      'shared: &shared',
      '  price: 1.50',
      '007:',
      '  <<: *shared',
      '  true: *shared',
      'list:',
      '  - a',
      '  - b: 1',
    ].join('\n'),
  );
  expect(document.value).toEqual({
    shared: { price: 1.5 },
    '007': { price: 1.5, true: { price: 1.5 } },
    list: ['a', { b: 1 }],
  });
  expect(
    [
      ['007', 'price'],
      ['007', 'true', 'price'],
    ].map((path) => document.spellingOf(path)),
  ).toEqual(['1.50', '1.50']);
  expect(
    [['007'], ['007', 'true', 'price'], ['list', 1, 'absent']].map((path) => document.lineOf(path)),
  ).toEqual([3, 2, 8]);
});

test('pasted JSON may close under its key, and a block of text is left as it is', () => {
  const text =
    'a: {\n  "b": [\n    1\n  ]\n}\nc:\n  d: [\n    2\n  ]\ne: |\n  {\n  }\nf: [\n  3\n]\n';
  expect(parseYamlFile('a.yaml', text).value).toEqual({
    a: { b: [1] },
    c: { d: [2] },
    e: '{\n}\n',
    f: [3],
  });
});

test.each([
  ['a: 555-1234 #2', 1],
  ['a: 1\nb: #2', 2],
  ['- a # A note: one.\n- #2', 2],
  ['- b: 1\n-\n- #2', 3],
])('%j would lose its "#2"', (text, line) => {
  expect(() => parseYamlFile('a.yaml', text)).toThrow(
    expect.objectContaining({
      message: expect.stringContaining('as a comment'),
      location: { file: 'a.yaml', line },
    }),
  );
});

test('a no-break space after a key is named as the cause', () => {
  expect(() => parseYamlFile('a.yaml', '- name:\u00a0a\n  must_say: b\n')).toThrow(
    'no-break space',
  );
});

test.each([
  ...['02134', '00', '-007', '01.02', '0x1F', '0o17', '1e3', '12E45', '+49', '+4930123456'],
  ...['1_000', '12:30', '2024-05-01', '.inf', '.NaN'],
])('an unquoted %s stays as typed, as a key, a value and an item', (typed) => {
  expect(parseYamlFile('a.yaml', `${typed}: &a ${typed}\nlist: [${typed}, *a]\n`).value).toEqual({
    [typed]: typed,
    list: [typed, typed],
  });
});

test.each([
  ['total: 49.90', 49.9],
  ['paid: 1.10', 1.1],
  ['total: 0', 0],
  ['total: -3', -3],
  ['total: 0.5', 0.5],
  ['total: .5', 0.5],
  ['total: 1.5e3', 1500],
  ['total: 1e-3', 0.001],
  ['total: !!int 0x1F', 31],
  ['maximum: 1e6', 1_000_000],
  ['id: 10', 10],
  ['version: 1.10', '1.10'],
  ['apiVersions: [2.0, 3.10]', ['2.0', '3.10']],
  ['order_id: 7.50', '7.50'],
  ['id: 1234567890123456789', 1234567890123456789n],
  ['total: -9007199254740993', -9007199254740993n],
  ['total: 1000000000000000000', 1e18],
])('%s is read as %p', (line, value) => {
  expect(Object.values(parseYamlFile('a.yaml', line).value)).toEqual([value]);
});
