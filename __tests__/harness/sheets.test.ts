import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import Papa from 'papaparse';
import { stringify } from 'yaml';
import { Entry } from '../../src/harness/parse/entry.js';
import { loadScenarios } from '../../src/harness/load/scenarios.js';
import { parseFile } from '../../src/harness/parse/file.js';
import { describeFailure } from '../../src/schema/preflight.js';

const scope = {
  models: { judge: {}, user: {} },
  tools: [],
  toolNames: ['refund_order'],
  entityTypes: [],
  world: {},
  checkErrors: [],
};

function load(content, file = 's.csv') {
  try {
    const entry = new Entry(parseFile(file, Buffer.from(content)));
    const loaded = loadScenarios(entry.items(), scope, false);
    return {
      scenarios: loaded.map((each) => ({ ...each, location: undefined })),
      lines: loaded.map(({ location }) => location.line),
      note: entry.note,
    };
  } catch (error) {
    return { problem: describeFailure(error) };
  }
}
const asYaml = (list) => load(stringify(list), 's.yaml').scenarios;

const CLEAN = [
  { name: '007', user_instruction: 'Où est "ça", alors; 返金?', must_say: ['livré', '30, days'] },
  { name: 'b', user_instruction: 'Hi', must_say: ['1.50'], xfail: true },
];
const ROWS = [
  ['name', 'user_instruction', 'must_say', 'xfail'],
  ['007', 'Où est "ça", alors; 返金?', 'livré\n30, days', ''],
  ['b', 'Hi', '1.50', 'true'],
];
const [HEADER, FIRST, SECOND] = ROWS;
const csv = (rows, options = {}) => Papa.unparse(rows, { newline: '\n', ...options });
const flagged = (yes, no) => csv([HEADER, FIRST.with(3, no), SECOND.with(3, yes)]);

test.each([
  ['clean', csv(ROWS)],
  ['a byte-order mark and CRLF', `\ufeff${csv(ROWS, { newline: '\r\n' })}\r\n`],
  ['CR alone', csv(ROWS).replaceAll('\n', '\r')],
  ...[';', '\t', '|'].map((delimiter) => [delimiter, csv(ROWS, { delimiter })]),
  ["Excel's sep line", `sep=;\n${csv(ROWS, { delimiter: ';' })}`],
  ['every cell quoted', csv(ROWS, { quotes: true })],
  ['spaces after commas', csv(ROWS, { delimiter: ', ', quotes: true })],
  ['other titles', csv([['ID', ' User ', 'Must-Say', 'X Fail'], FIRST, SECOND])],
  ['camel case', csv([['caseId', 'userInstruction', 'mustSay', 'XFAIL'], FIRST, SECOND])],
  ['another order', csv(ROWS.map((row) => row.toReversed()))],
  ['empty rows', csv([[''], HEADER, ['', '', '', ''], FIRST, [' '], SECOND, ['', '']])],
  [
    'titles above',
    `Refunds, returns, and more\nExported by;Ops\n\n${csv(ROWS, { delimiter: ';' })}`,
  ],
  ['a repeated header', csv([HEADER, FIRST, ['Name', 'User', 'Must say', 'Xfail'], SECOND])],
  [
    'a heading, and a setting filled down',
    csv([HEADER, ['Refunds'], FIRST, SECOND, ['', '', '', 'FALSE']]),
  ],
  ['empty columns', csv(ROWS.map((row) => ['', ...row, '', '']))],
  ['a separator after each row', csv([HEADER, [...FIRST, ''], [...SECOND, '']])],
  ['a short row', csv([HEADER, FIRST.slice(0, 3), SECOND])],
  ['TRUE', flagged('TRUE', 'FALSE')],
  ['yes', flagged('Yes', 'no')],
  ['1', flagged('1', '0')],
  ['WAHR', flagged('WAHR', 'FALSCH')],
])('a sheet with %j reads as its YAML does', (_, text) => {
  const { scenarios, problem } = load(text);
  expect([problem, scenarios]).toEqual([undefined, asYaml(CLEAN)]);
});

test('so does JSON Lines, with a byte-order mark, CRLF and empty lines', () => {
  const [one, two] = CLEAN.map((each) => JSON.stringify(each));
  expect(load(`\ufeff${one}\r\n\r\n{}\r\n${two}\r\n`, 's.jsonl')).toEqual({
    scenarios: asYaml(CLEAN),
    lines: [1, 4],
  });
});

test('every kind of cell', () => {
  const rule = { type: 'tool_not_called', tool: 'refund_order' };
  const cells = {
    name: 'a',
    Group: 'g',
    user: 'Hi',
    state: '{"order": {"1": {"total": 2}}}',
    input: '{"plan": "pro"}',
    behavior: 'Be slow.',
    'Expected outcome': 'Refusal',
    expected_tool_sequence: 'look_up, refund_order',
    must_say: '["a", "b"]',
    must_not_say: '[end]',
    must_call: 'refund_order; look_up',
    constraints: `Never swears.\n${JSON.stringify(rule)}`,
    scorers: JSON.stringify([rule], null, 2),
    'Turn mode': 'Model as user',
    max_turns: '3,0',
    scripted_user_turns: 'Yes, please.\nThanks',
  };
  expect(load(csv([cells])).scenarios).toEqual(
    asYaml([
      {
        name: 'a',
        group: 'g',
        user_instruction: 'Hi',
        initial_state: { order: { 1: { total: 2 } } },
        input: { plan: 'pro' },
        behavior_instructions: 'Be slow.',
        expected_outcome: 'refusal',
        expected_tool_sequence: ['look_up', 'refund_order'],
        must_say: ['a', 'b'],
        must_not_say: '[end]',
        must_call: ['refund_order', 'look_up'],
        constraints: ['Never swears.', rule],
        scorers: [rule],
        conversation: {
          turn_mode: 'model_as_user',
          max_turns: 3,
          scripted_user_turns: ['Yes, please.', 'Thanks'],
        },
      },
    ]),
  );
});

test('any text comes back from a cell as it went in', async () => {
  const text = fc
    .string({ unit: fc.constantFrom(...',;\t|"\n a=é', 'name', 'user'), minLength: 1 })
    .map((each) => each.trim())
    .filter(Boolean);
  await fc.assert(
    fc.property(
      fc.array(text, { minLength: 1 }),
      fc.constantFrom(',', ';', '\t'),
      (said, delimiter) => {
        const rows = said.map((user, index) => ({ name: `n${index}`, user, must_say: 'x' }));
        const { scenarios, problem } = load(csv(rows, { delimiter }));
        // Such a cell is also what a quote that was left open looks like.
        fc.pre(!problem?.includes('closes in a later row'));
        expect(scenarios?.map(({ turns }) => turns[0])).toEqual(said);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['- refunded\n• I can, sadly', ['refunded', 'I can, sadly']],
  ['“refunded”\n"Sorry, no"', ['refunded', 'Sorry, no']],
  ['refunded, approved', ['refunded', 'approved', 'refunded, approved']],
  ['[1001, 1002]', ['1001', '1002']],
])('%j bans %j', (cell, phrases) => {
  expect(
    load(csv([{ user: 'a', must_not_say: cell }])).scenarios[0].scorers.map(({ value }) => value),
  ).toEqual(phrases);
});

test('a cell that lists our columns is no header', () => {
  expect(load('user;must_say\nWhich fields?;name, id, state').scenarios).toHaveLength(1);
});

test('rows with no name are named by what the user says', () => {
  const { scenarios } = load('user\nHello\nBye\nHello');
  expect(scenarios.map(({ name }) => name)).toEqual(['Hello', 'Bye', 'Hello (2)']);
});

test('what is ignored is named, and a scenario keeps its line', () => {
  const text =
    'ID,Name,User,Max turns,Owner,Status,Date,Empty\n1,a,"x\ny",n/a,Ops,done,today,\n,Refunds\n2,b,z';
  expect(load(text)).toMatchObject({
    lines: [2, 5],
    note: 'In s.csv, ignored these columns: "ID", "Owner", "Status", "Date"; and these rows, which hold no scenario: 3; and non-numeric values in row 2, column "Max turns".',
  });
});

const BEFORE = 'name,user,must_say\na,"two\nlines",x\n';

test.each([
  ['name,user,Must sya\na,b,c', '1: Row 1: Unknown column "Must sya". Did you mean "must_say"?'],
  ['nmae,user\na,b', '1: Row 1: Unknown column "nmae". Did you mean "name"?'],
  [
    'name,user,Should not say\na,b,c',
    '1: Row 1: Unknown column "Should not say". Did you mean "must_not_say"?',
  ],
  ['user,User instruction\na,b', '1: Row 1: The columns "user" and "User instruction" are both'],
  ['question,answer\na,b', '1: Row 1: No header'],
  ['Test,Prompt,Must say\na,b,c', '1: Row 1: No header has a column for what the user says'],
  [
    'user,Forbidden tools\na,b',
    '1: Row 1: Unknown column "Forbidden tools". Did you mean "must_not_call"?',
  ],
  [
    'user,must_say\na,b\n\nuser,must_say,must_not_call\nc,d,e',
    '4: Row 4: This looks like a second header, with different columns',
  ],
  [
    'user,must_say,must_not_say\na,b,c\nuser,must_not_say,must_say',
    '3: Row 3: This looks like a second header, with different columns',
  ],
  ['a,b\nuser,must_say\nc,d', '1: Row 1: This looks like a scenario'],
  ['name,user,must_say,xfail\na;b;c', '2: Row 2: This row uses a different separator'],
  [
    'name,user,must_say\na,"Refund it,30 days\nb,Hi,x\nc,Is it 15",inch',
    '2: Row 2: A quote opens here',
  ],
  ...['[a, b]', '["a", "b"', '["a", "b"],'].map((cell) => [
    csv([{ user: 'a', must_not_say: cell }]),
    '2: Row 2, column "must_not_say": This is not valid JSON',
  ]),
  [
    'user,must_not_say\na,#NAME?',
    '2: Row 2, column "must_not_say": #NAME? is a spreadsheet formula error',
  ],
  [
    csv([{ user: 'a', state: '{"a": {}, "a": {}}' }]),
    '2: Row 2, column "state": "a" is written twice',
  ],
  ['user,workspace_seed\na,b', '1: "workspace_seed" is not supported'],
  [`${BEFORE}b,Hello, you,x`, '4: Row 3: It has 4 cells, and the header has 3.'],
  [`${BEFORE}b,Hello, you,`, '4: Row 3: It has 4 cells'],
  [`${BEFORE}b;Hello;x`, '4: Row 3: This row uses a different separator from'],
  [`${BEFORE}b,"open,x\nc,"Hi",x`, '4: Row 3: A quote is not closed'],
  [`${BEFORE}b, "one, two",x`, '4: Row 3: A space comes before an opening quote'],
  [`${BEFORE}b,,x`, '4: Row 3: The scenario gives the agent nothing to do'],
  [`${BEFORE}a,again,x`, '4: Row 3: The scenario at s.csv:2 is also named "a"'],
  [Buffer.from(`${BEFORE}b,café,x`, 'latin1'), '4: Row 3: This is not UTF-8 text'],
  [Buffer.from(`\ufeff${BEFORE}`, 'utf16le'), '1: Row 1: This is not UTF-8 text'],
  [`z,sorted above,x\n${BEFORE}`, '1: Row 1: This looks like a scenario, but is above the header'],
  ['user,State\na,Draft', '2: Row 2, column "State": This is not valid JSON'],
  ['user,must_not_say\na,"[“x”, “y”]"', '2: Row 2, column "must_not_say": This is not valid JSON'],
  ['user,xfail\na,maybe', '2: Row 2, column "xfail": xfail must be true or false'],
  [
    'user,Max turns\na,2-3',
    '2: Row 2, column "Max turns": conversation.max_turns must be a number',
  ],
  ['user,Must not call\na,refund_ordr', '2: Row 2, column "Must not call": There is no tool'],
])('%s is refused', (text, message) => {
  expect(load(text).problem).toContain(`s.csv:${message}`);
});

test.each([
  ['{"name": "a"}\n\n{"name":', 's.jsonl', '3: This is not valid JSON'],
  ['\n[{"name": "a"}]', 's.jsonl', '2: Each line must hold one JSON object'],
  ['\n{"name": "a", "must_sya": 1}', 's.ndjson', '2: Row 2: Unknown key "must_sya". Did you mean'],
  ['\n{"must_say": "a:", "must_say": "b"}', 's.jsonl', '2: "must_say" is written twice'],
  ['[{"a": {"b": 1},\n"b": 1, "a": 2}]', 's.json', '2: "a" is written twice'],
  ['PK', 's.xlsx', '1: A workbook cannot be read'],
])('%s in %s is refused', (text, file, message) => {
  expect(load(text, file).problem).toContain(`${file}:${message}`);
});
