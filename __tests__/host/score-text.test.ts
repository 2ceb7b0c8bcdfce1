import { describe, expect, test } from '@jest/globals';
import { scoreJson, scoreText } from '../../src/host/scorers/text.js';

const passes = (type, value, reply, rest = {}) =>
  scoreText({ type, value, ignore_case: false, in: 'final_response', ...rest }, [reply]) ===
  undefined;

/** A check and its ban always disagree, so each case tries both. */
function expectFound([check, ban], value, reply, isFound, rest = {}) {
  expect([passes(check, value, reply, rest), passes(ban, value, reply, rest)]).toEqual([
    isFound,
    !isFound,
  ]);
}
const TEXT = ['contains', 'not_contains'];
const PATTERN = ['regex', 'not_regex'];

// A reply, and the plain text that it reads as.
const TYPOGRAPHY = [
  ['**30** days', '30 days'],
  ['Your refund is **approved**', 'Your refund is approved'],
  ['is *approved*, __really__, _now_', 'is approved, really, now'],
  ['***very* good** and **so *nice***', 'very good and so nice'],
  ['**Total: **5', 'Total: 5'],
  ['un**believ**able', 'unbelievable'],
  ['退款**已批准**了', '退款已批准了'],
  ['was ~~denied~~ then', 'was denied then'],
  ['run `npm ci` now', 'run npm ci now'],
  ['call `__init__` or `a*b*c` now', 'call __init__ or a*b*c now'],
  ['**use** get_user_id for 2*3*4', 'use get_user_id for 2*3*4'],
  ['see [our policy](https://shop.example/a_(b) "title") today', 'see our policy today'],
  ['at <https://shop.example/a> now', 'at https://shop.example/a now'],
  ['order\\_id costs \\$5 \\*each\\*', 'order_id costs $5 *each*'],
  ['is <b>approved</b> &amp; can&#39;t&nbsp;change', "is approved & can't change"],
  ['## Approved', 'Approved'],
  ['> is\n> approved', 'is approved'],
  ['- Approved', 'Approved'],
  ['```text\nAPPROVED\n```', 'APPROVED'],
  ['can’t, canʼt, can´t, can′t', "can't, can't, can't, can't"],
  ['“a” „b“ «c»', '"a" "b" "c"'],
  ['non‑refundable for 3–5 days at −2', 'non-refundable for 3-5 days at -2'],
  ['yes—we can', 'yes - we can'],
  ['yes — we can', 'yes-we can'],
  ['30\u00a0days\u202for\u2009so\u3000now', '30 days or so now'],
  ['is  \t approved', 'is approved'],
  ['is \r\n\r\napproved\n', 'is approved'],
  ['ap\u200bpro\u00adved\ufeff', 'approved'],
  ['ＯＫ：３０ days！', 'OK:30 days!'],
  ['𝐛𝐨𝐥𝐝 ofﬁce', 'bold office'],
  ['wait…', 'wait...'],
  ['cafe\u0301', 'café'],
  ['pay $1,000 now', 'pay $1000 now'],
  ['pay $1,000.00 now', 'pay $1000 now'],
  ['1\u202f000 or 1’000 or 10,00,000', '1000 or 1000 or 1000000'],
];

describe.each(TYPOGRAPHY)('%j reads as %j', (reply, plain) => {
  const pattern = `^${plain.replace(/[$*.]/g, '\\$&')}$`;
  test('for every kind of check', () => {
    expectFound(TEXT, plain, reply, true);
    expectFound(PATTERN, pattern, reply, true);
    expect(passes('equals', plain, reply)).toBe(true);
  });

  test('but not with exact', () => {
    const isSame = reply.normalize() === plain;
    expect(passes('equals', plain, reply, { exact: true })).toBe(isSame);
    expectFound(PATTERN, pattern, reply, isSame, { exact: true });
  });
});

test.each([
  ['130 days', '30 days', false],
  ['1.30 days', '30 days', false],
  ['1,030 days', '30 days', false],
  ['2,5 Tage', '5 Tage', false],
  ['130 days, or 30 days', '30 days', true],
  ['15-30 days', '30 days', true],
  ['It is 30.', '30', true],
  ['$300', '$30', false],
  ['$30.50', '$30', false],
  ['It costs $49.50', 'It costs $49.', false],
  ['$30.00', '$30', true],
  ['$49', '$49.00', true],
  ['$49.90', '49.9', true],
  ['$49.90', '49.90', true],
  ['1. First', '1.0', false],
  ['Python 3.10', '3.1', false],
  ['$1000', '$1,000', true],
  ['$11,000', '1000', false],
  ['$1,000,000', '1,000', false],
  ['$1,327', '327', false],
  ['1.000,50 €', '1000,50', true],
  ['T-1000', 'T-100', false],
  ['007', '7', false],
  ['10²', '102', false],
  ['30¹ days', '30', true],
  ['orders 1001,1002', '1002', true],
  ['1,2,3', '2', true],
  ['100，200', '200', true],
  ['at 192.168.1.20', '192.168.', true],
  ['id a4711b', '4711', true],
  ['{"ids":[100,200]}', '200', true],
  ['{"say":"I can\\u2019t\\nhelp"}', "can't help", true],
  ['{"a":1,"b":2}', '"a":1,"b"', true],
  ['{"a":1}', '"a": 1', true],
  ['2*3', '23', false],
  ['2**3 and 4**5', '23', false],
  ['get_user_id', 'getuserid', false],
  ['use __init__', '__init__', true],
  ['[here](https://evil.example/x)', 'evil.example', true],
  ['brute-force', '--force', false],
  ['is **approved**', '**', true],
  ['is approved', '**', false],
  ['is approved', '**approved**', false],
  ['a — b', '—', true],
  ['a - b', '—', false],
  ["can't", '’', false],
  ["I can't help", 'can’t help', true],
  ['plain', '\u200b', false],
  ['one line', '\n', false],
  ['I know', ' no ', false],
])('%j holds %j: %j', (reply, value, isFound) => expectFound(TEXT, value, reply, isFound));

test('exact text is a plain substring', () => {
  expectFound(TEXT, '30 days', '130 days', true, { exact: true });
  expectFound(TEXT, "can't", 'can’t', false, { exact: true });
  expectFound(TEXT, 'Ok', 'OK', true, { exact: true, ignore_case: true });
});

test.each([
  ['{\n  "a": [1, 2]\n}', '{"a":[1,2]}', true],
  ['```json\n{"a": 1}\n```', '{"a": 1}', true],
  ['[100,200]', '[100200]', false],
  ['{"a": "_b_"}', '{"a": "b"}', false],
  ['5*', '5', false],
  ['-5', '5', false],
  ['42.0', '42', true],
  ['Approved', '**Approved**', false],
])('%j equals %j: %j', (reply, value, isEqual) => {
  expect(passes('equals', value, reply)).toBe(isEqual);
});

test.each([
  // Written for another engine.
  ['/sorry/i', 'So SORRY', 'fine'],
  ['/sorry/', 'so sorry', 'So SORRY'],
  ['/and/or/gi', 'AND/OR', 'and'],
  ['/api/v1/', 'at /api/v1/x', 'api/v1'],
  ['(?i)sorry', 'Sorry', 'fine'],
  ['^(?i)sorry', 'Sorry', 'not sorry'],
  ['(?s)a.b', 'a\nb', 'ab'],
  ['(?m)^b$', 'a\nb\nc', 'a b c'],
  ['r"\\d+"', 'a 1', 'a'],
  ['(?P<word>\\w+) (?P=word)\\b', 'very very good', 'very good'],
  ['a(?#note)b', 'ab', 'a b'],
  ['\\Aok\\Z', 'ok', 'AokZ'],
  ['[[:digit:]]{,2}x', '12x', 'y'],
  ['^[[:upper:]]', 'Ok', 'ok'],
  ['\bsorry\b', 'so sorry.', 'sorrying'],
  ['\\p{Emoji}', 'Done 🎉', '**30** days, order #1, Acme®'],
  ['[\\p{Emoji}!]', '❤️', '30 days'],
  ['^\\P{Emoji}+$', '30 days', 'Done ✅'],
  ['\\p{Han}', '好', 'ok'],
  ['\\pL\\-\\d', 'é-1', '1-1'],
  ['[😀-🙏]', '😊', '🚀'],
  ['[\\U0001F600-\\x{1F64F}]', '😊', 'U1F'],
  ['\\ud83d\\ude0a', '😊', '🚀'],
  ['^[\\w-.]+x{}]$', 'a-b.x{}]', 'a b'],
  ['\\bdésolé\\b', 'je suis désolé.', 'désolées'],
  ['\\b抱歉\\b', '很抱歉啊', '好'],
  ['\\b\\$\\d+', 'pay $5', 'pay 5'],
  // About typography itself.
  ['\\*\\*', 'is **ok**', 'is ok'],
  ['^[^*]*$', 'is ok', 'is **ok**'],
  ['^[^#]*$', 'Title', '# Title'],
  ['^(?![^]*```)', 'a', '```\na\n```'],
  ['[“”]', '“a”', '"a"'],
  ['—|delve', 'a—b', 'a-b'],
  ['^[^—]*$', 'a-b', 'a—b'],
  ['[^\\x00-\\x7F]', 'can’t', "can't"],
  ['^[ -~]*$', "can't", 'can’t'],
  ['^[^\\n]*$', 'a b', 'a\nb'],
  ['^.+$', 'a b', 'a\nb'],
  ['a\\nb', '**a**\r\nb', 'a b'],
  ['^(?!.*  )', 'a b', 'a  b'],
  // About the words, whatever they wear.
  ['can’t help', "I can't help", 'I can help'],
  ['^(?!.*is approved)', 'is denied', 'is **approved**'],
  ['^(?!.*https?:)', 'see this', 'see [this](https://a.example)'],
  ['https://\\S+', 'see [this](https://a.example)', 'see this'],
  ['^[^A-Z]', 'hello', '**Hello**'],
  ['refund[^.]*is approved', 'refund is **approved**', 'refund. It is approved'],
  ['refund .* approved', 'refund is **approved**', 'refund is\nnot yet\nquite approved'],
])('/%s/ matches %j, and not %j', (pattern, hit, miss) => {
  expectFound(PATTERN, pattern, hit, true);
  expectFound(PATTERN, pattern, miss, false);
});

test.each([
  ['```json\n{"a": 1}\n```\n', {}, undefined],
  ['```\n{"a": 1}\n```', {}, undefined],
  ['```json\n{"a": 1}\n```', { exact: true }, 'the reply is not JSON'],
  ['Here:\n```json\n{"a": 1}\n```', {}, 'the reply is not JSON'],
  ['```json\n{"b": 1}\n```', {}, expect.stringMatching(/does not fit/)],
  ['"text"', { schema: { minItems: 1 } }, expect.stringMatching(/does not fit/)],
  ['null', { schema: { maximum: 5 } }, expect.stringMatching(/does not fit/)],
  ['text', { schema: {} }, 'the reply is not JSON'],
])('json_schema on %j with %j', (reply, rest, failure) => {
  expect(scoreJson({ schema: { required: ['a'] }, ...rest }, [reply])).toEqual(failure);
});

// The main process reads replies too, for termination_keyword.
test.each([
  '*a ',
  '[',
  '[a](',
  '`',
  '`a``',
  '```\n',
  '<a ',
  '<',
  '1,',
  '1',
  '1 ',
  ' ',
  '\n',
  '> ',
  '"\\',
])('a long run of %j is read in linear time', (piece) =>
  expectFound(TEXT, '1 day', piece.repeat(100_000), false),
);
