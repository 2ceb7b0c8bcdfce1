import { createHash } from 'node:crypto';
import { tmpdir } from 'node:os';
import { expect, test } from '@jest/globals';
import { Masker } from '../../src/trial/masking/masker.js';

const maskerOf = (env, committed = '') => new Masker({ env, committedText: () => committed });

test.each([
  ['https://madeuptoken@packages.example/simple', 'madeuptoken'],
  ['https://me:made@up/1@packages.example/simple', 'made@up/1'],
  ['postgres://me:made%20up%21@db/shop', 'made up!'],
  ['postgres://me:sunshine@db/shop', 'sunshine'],
  ['https://api.example/v1?apikey=made-up-1&page=2', 'made-up-1'],
  ['https://api.example/v1?page=2&code=madeupcode', 'madeupcode'],
  ['Server=db;User Id=me;Password=tiger;Pooling=true', 'tiger'],
  ['Server=db;Pwd={made up;1};', 'made up;1'],
  ['host=db password=pw1 sslmode=require', 'pw1'],
  ['x-team=shop,x-honeycomb-team=madeupteam', 'madeupteam'],
  ['Accept: text/plain\nX-Api-Key: made-up-2', 'made-up-2'],
  ['Authorization=Bearer%20made.up.3', 'made.up.3'],
  [`Authorization: Basic ${btoa('me:made-up-4')}`, 'made-up-4'],
  ['{"db":{"password":"made \\"up\\"","user":"me"}}', 'made "up"'],
  ['{"headers":["madeupheader"]}', 'madeupheader'],
  [btoa('{"client_secret":"made-up-5"}'), 'made-up-5'],
  ['https://hooks.example/services/T0MADE/B0MADE/madeuphook', 'madeuphook'],
  ['/services/T0MADE/B0MADE/madeuphook', 'madeuphook'],
  ['--verbose --password tiger --retries 3', 'tiger'],
  ['admin:sunshine', 'sunshine'],
  ['correct horse battery staple', 'correct horse battery staple'],
  ['swordfish', 'swordfish'],
  ['481516234', '481516234'],
])('of %j under any name, neither the whole nor %j is shown', (value, part) => {
  const masker = maskerOf({ SETTING: value });
  for (const printed of [value, part, JSON.stringify(value), `\u001b[1m${part}\u001b[0m`]) {
    expect(masker.message(`got ${printed}.`)).not.toContain(part);
    expect(masker.text(`got ${printed}.`)).not.toContain(part);
  }
});

test('a name that looks like the runner’s is no exception, nor is a proxy', () => {
  const env = {
    GITHUB_APP: 'made-up-1',
    RUNNER_X: 'made-up-2',
    HTTPS_PROXY: 'http://me:pw3@proxy',
  };
  expect(maskerOf(env).message('made-up-1 made-up-2 pw3')).toBe('*** *** ***');
});

test('ordinary variables and words stay readable', () => {
  const env = {
    GITHUB_REF_NAME: 'fix-refunds',
    BRANCH: 'fix-refunds',
    LANG: 'en_US.UTF-8',
    CI: 'true',
    USE_AUTH: 'false',
    AUTH_MODE: 'basic',
    STAGE: 'production',
    TEAM: 'support',
    PORT: '8080',
    TIMEOUT_MS: '300000',
    PYTHON_VERSION: '3.15.0',
    AWS_REGION: 'us-east-1',
    MODEL: 'gpt-4o-mini',
    OUTPUT: `${tmpdir()}/reports/latest`,
    MANIFEST: 'package.json',
    OPENAI_BASE_URL: 'http://127.0.0.1:8080/v1',
    ONLY_TOOL: 'issue_refund',
  };
  const text = Object.values(env).join(' ');
  expect(maskerOf(env, 'issue_refund').message(text)).toBe(text);
  const sentence = maskerOf({ TITLE: 'Explain cancellation fees', KEY: 'sk-1234567890abcdef' });
  expect(sentence.text('A cancellation of 1234567890')).toBe('A cancellation of 1234567890');
});

test('a password that is a word or a short number is masked where it stands alone', () => {
  const masker = maskerOf(
    { DB_PASSWORD: 'test', SHOP_PASS: 'order', DOOR_PIN: '4821' },
    'my order',
  );
  expect(masker.message('test, order, 4821: see test/run_test.js, latest, 48210')).toBe(
    '***, ***, ***: see test/run_test.js, latest, 48210',
  );
  expect(masker.text('Your order is a test, 4821')).toBe('Your order is a test, ***');
});

test('the start of a secret that a quotation cut short is masked', () => {
  expect(maskerOf({ SETTING: 'made-up-phrase' }).reason('it says "made-up-p…"')).toBe(
    'it says "***…"',
  );
});

test('different secrets in data stay different', () => {
  const masker = maskerOf({ LIVE: 'tenant-one', TRIAL: 'tenant-two', ALL: 'tenant-3,tenant-4' });
  expect(masker.value({ 'tenant-one': 'tenant-3', 'tenant-two': 'tenant-4' })).toEqual({
    '***LIVE***': '***ALL.1***',
    '***TRIAL***': '***ALL.2***',
  });
});

test('a model is sent all but credentials, and can give one back', () => {
  const env = {
    HELP: 'help@shop.example',
    DB_PASSWORD: 'approved',
    PIN: '4821',
    API_KEY: 'made"up',
  };
  const { hide, reveal } = maskerOf(env).newMask();
  const question = { reply: 'approved; write to help@shop.example', amount: 4821 };
  expect(JSON.parse(hide(JSON.stringify({ ...question, key: env.API_KEY })))).toEqual({
    ...question,
    key: '***0***',
  });
  expect(reveal('***0***')).toBe(env.API_KEY);
});

test('ten times the secrets do not take ten times as long', () => {
  const text = 'The order 1042 at https://shop.example/orders was refunded in full. '.repeat(500);
  const cpuTimeWith = (count) => {
    const key = (index) =>
      `https://${createHash('sha256').update(String(index)).digest('hex')}@shop.example`;
    const entries = Array.from({ length: count }, (_, index) => [`SETTING_${index}`, key(index)]);
    const masker = maskerOf(Object.fromEntries(entries));
    masker.text(text);
    const start = process.cpuUsage();
    for (let time = 0; time < 100; time++) masker.text(text);
    return process.cpuUsage(start).user;
  };
  const usual = cpuTimeWith(150);
  expect(cpuTimeWith(1500)).toBeLessThan(6 * usual);
});
