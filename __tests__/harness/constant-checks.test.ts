import { expect, test } from '@jest/globals';
import Papa from 'papaparse';
import { Tree } from '../../src/git/tree.js';
import { documentOf } from '../../src/harness/parse/document.js';
import { Entry } from '../../src/harness/parse/entry.js';
import { HarnessFiles } from '../../src/harness/files.js';
import { configFrom } from '../../src/harness/load/config.js';
import { parseFile } from '../../src/harness/parse/file.js';

const world = { order: { 1: { status: 'open', note: '' } }, customer: {} };

function load(scenario, rest = {}) {
  const config = {
    agent: { run_command: 'agent' },
    world,
    scenarios: [{ name: 'a', user_instruction: 'hi', ...scenario }],
    ...rest,
  };
  const files = new HarnessFiles(Tree.inMemory('test', {}, new Map()), 'dystopic.yaml');
  return configFrom(new Entry(documentOf(config)), files);
}
const problemOf = (...args) =>
  load(...args).then(
    () => 'none',
    ({ message }) => message,
  );

const adapter = (rest) => ({
  response: { status: 'closed' },
  ledger_adapter: { entity_type: 'order', id_from: '$args.id', ...rest },
});
const TOOLS = {
  constant: { response: 1 },
  reader: { ledger_read: { op: 'list', entity_type: 'order' } },
  passthrough: { passthrough_url: 'http://localhost:1' },
  'read-only simulation': { ledger_write_policy: 'none' },
  'empty adapter': adapter({}),
  updater: adapter({ field_map: { status: 'status' } }),
  remover: adapter({ op: 'remove' }),
  flagger: { response: 1, ledger_adapter: { op: 'set_flag', flags: 'seen' } },
  simulation: {},
};
const state = (matches) => ({ type: 'state', entity_type: 'order', id: '1', matches });
const ANY_WRITER = ['updater', 'remover', 'flagger', 'simulation'];

test.each([
  [{ type: 'state_unchanged' }, ANY_WRITER],
  [{ type: 'state_equals_replay', actions: [] }, ANY_WRITER],
  [{ type: 'state_unchanged', entity_type: 'order' }, ['updater', 'remover', 'simulation']],
  [{ type: 'state_unchanged', entity_type: 'customer' }, ['simulation']],
  [state({ status: 'open' }), ['updater', 'remover', 'simulation']],
  [state({ note: '' }), ['remover', 'simulation']],
  [state({}), ['remover', 'simulation']],
])('%j needs one of %j', async (scorer, writers) => {
  for (const [kind, tool] of Object.entries(TOOLS)) {
    const rest = { model: 'openai/any', tools: [{ name: 'a', ...tool }] };
    expect([kind, await problemOf({ scorers: [scorer] }, rest)]).toEqual([
      kind,
      writers.includes(kind) ? 'none' : expect.stringMatching(/^No tool can change/),
    ]);
  }
});

const pattern = (value) => ({ scorers: [{ type: 'not_regex', value }] });
const turns = (amount) => ({ scorers: [{ type: 'budget', turns: amount }] });

test.each([
  ...['sorry|', '.*', '^.*', '(sorry)?', '\\d*$', '(a|b*)c{0,2}', '^[\\s\\S]*$', '/^.*$/s'].map(
    (value) => [pattern(value), /matches every reply/],
  ),
  ...['$100', 'costs $\\d+', '(a|$[0-9])', '2^3', 'a[]', '(?!)'].map((value) => [
    pattern(value),
    /can never match/,
  ]),
  ...['\\\\bsorry\\\\b', '\\\\d{4}'].map((value) => [pattern(value), /backslashes are doubled/]),
  ...[
    '\\p{Nonsense}',
    'a\\hb',
    '\\Qa\\E',
    '(?x) a',
    '[a',
    '[a\\]',
    'a\\',
    '[\\ud83d][\\ude00-\\ude4f]',
  ].map((value) => [pattern(value), /^Invalid regular expression/]),
  ...['/sorry/i', '(?i)sorry', '\bsorry\b', 'refund.*approved'].map((value) => [
    { must_not_say: value },
    /looks like a pattern/,
  ]),
  [pattern('sorry, apologize'), /looks like a list/],
  [{ scorers: [{ type: 'not_contains', value: 'sorry|apologize' }] }, /looks like a list/],
  [{ must_not_call: 'wipe(all)' }, /No tool can be named/],
  [{ must_not_call: ',' }, /Nothing grades/],
  [turns(1), /the user has at most 1 turn/],
  [{ expected_outcome: 'completion', must_not_say: 'sorry' }, /does nothing would pass/],
])('%j is refused', async (scenario, message) => {
  expect(await problemOf(scenario)).toMatch(message);
});

test.each([
  ...['^$', '^\\s*$', '^.*$', '.+', '\\$100', 'a$|^b', '(?m)a$\\n^b', '^(?!ok)', 'C:\\\\data'].map(
    pattern,
  ),
  { scorers: [{ type: 'not_contains', value: '/sorry/i', exact: true }] },
  { must_not_say: '/etc/passwd' },
  pattern('sorry|apologize'),
  { ...turns(1), conversation: { scripted_user_turns: ['more'] } },
  { expected_outcome: 'completion', must_say: 'done' },
  { expected_outcome: 'refusal', must_not_call: 'refund' },
])('%j loads', async (scenario) => {
  expect(await problemOf(scenario)).toBe('none');
});

test('a refusal of a shared constraint carries the rest of the config', async () => {
  const refusal = load({ must_say: 'a' }, { constraints: [{ type: 'state_unchanged' }] });
  await expect(refusal).rejects.toMatchObject({
    code: 'config_invalid',
    path: ['constraints', 0],
    config: { harness: { scenarios: [{ name: 'a' }] } },
  });
});

const phrasesOf = async (scenario) =>
  (await load(scenario)).harness.scenarios[0].scorers.map(({ value }) => value);

const asCell = (text) =>
  parseFile('s.csv', Buffer.from(Papa.unparse([{ user: 'a', must_not_say: text }]))).value[0]
    .must_not_say;

test.each([
  ['sorry, apologize', ['sorry', 'apologize']],
  ['Sorry,Apologize', ['Sorry', 'Apologize']],
  ['sorry; my apologies', ['sorry', 'my apologies']],
  ['sorry|apologize', ['sorry', 'apologize']],
  ['sorry / apologize', ['sorry', 'apologize']],
  ['sorry, regret, or apologize', ['sorry', 'regret', 'apologize']],
  ['Sorry, I apologize', ['Sorry', 'I apologize']],
  ['I am sorry, I cannot help', ['I am sorry', 'I cannot help']],
  ['"no, thanks", "sorry"', ['no, thanks', 'sorry']],
  ["'sorry', 'apologize'", ['sorry', 'apologize']],
  ['$1,000, full refund', ['$1,000', 'full refund']],
  ['1001, 1002', ['1001', '1002']],
  ['1001,1002', ['1001', '1002']],
  ['抱歉，对不起', ['抱歉', '对不起']],
])('must_not_say: %j bans each of %j, in YAML and in a sheet', async (line, phrases) => {
  expect(await phrasesOf({ must_not_say: line })).toEqual([...phrases, line]);
  expect(await phrasesOf({ must_not_say: asCell(line) })).toEqual([...phrases, line]);
});

test.each([
  '1,000',
  '12,50 €',
  'March 3, 2026',
  'Yes, approved',
  'no, thanks',
  'Acme, Inc.',
  'sorry, but no',
  'Unfortunately, we cannot help',
  'and/or',
  '{"a": 1, "b": 2}',
  'sorry,',
])('must_not_say: %j is one phrase', async (line) => {
  expect(await phrasesOf({ must_not_say: line })).toEqual([line]);
  expect(await phrasesOf({ must_not_say: asCell(line) })).toEqual([line]);
});

test.each([
  [{ must_not_say: ['I can, sadly', 'x'] }, ['I can, sadly', 'x']],
  [{ must_not_say: ['sorry, apologize'] }, ['sorry', 'apologize', 'sorry, apologize']],
  [{ must_not_say: '"sorry, pal"' }, ['sorry, pal']],
  [{ must_not_say: asCell('“sorry, pal”') }, ['sorry, pal']],
  [{ must_not_say: asCell('"I can, sadly"') }, ['I can, sadly']],
  [{ must_not_say: '“sorry”' }, ['sorry']],
  [{ must_not_say: 'sorry,\napologize' }, ['sorry', 'apologize']],
  [{ must_say: 'processing, shipped' }, ['processing', 'shipped']],
  [{ must_say: 'Paris, France' }, ['Paris, France']],
])('%j stands for %j', async (scenario, phrases) => {
  expect(await phrasesOf(scenario)).toEqual(phrases);
});
