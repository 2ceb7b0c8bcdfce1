import { describe, expect, test } from '@jest/globals';
import * as z from 'zod';
import { ModelClient } from '../../src/model/client.js';
import { namedModelSchema, servedModelSchema } from '../../src/schema/config/model.js';
import { WIRES } from '../support/models/wire.js';
import { MODEL_KEY, providersAt, startServer } from '../support/models/models.js';
import {
  failure,
  LOW_BALANCE,
  NO_QUOTA,
  OVERLOADED,
  RATE_LIMIT,
} from '../support/models/provider-failures.js';

const PASS = '{"reason":"Fine.","pass":true}';
const FAIL = '{"reason":"Rude.","pass":false}';
const SOON = { 'retry-after-ms': '1' };

const served = (path) => (url) =>
  servedModelSchema.parse({ id: 'm', base_url: url + path, api_key_env: 'OPENAI_API_KEY' });
const named = (name) => () => namedModelSchema.parse(name);
const MODELS = [
  ['a compatible server', served('/v1')],
  ['openai', named('openai/m')],
];

const saying = (text) => ({ body: WIRES['/v1/chat/completions'].write({ text }, { model: 'm' }) });
function choosing(choice) {
  const { body } = saying('');
  return { body: { ...body, choices: [{ ...body.choices[0], ...choice }] } };
}

/** Asks a judge that gives `replies` in turn, and the last of them from then on. */
async function ask(modelAt, replies, envAt = () => ({})) {
  const requests = [];
  const { url } = await startServer(
    (request) => replies[requests.push(request) - 1] ?? replies.at(-1),
  );
  const newMask = () => ({ hide: (text) => text, reveal: (text) => text });
  const env = { ...providersAt(url), ...envAt(url) };
  const schema = z.object({ reason: z.string(), pass: z.boolean() });
  return new ModelClient(env, newMask, new AbortController().signal)
    .ask(
      { role: 'judge', brief: {}, data: {}, schema },
      { models: { judge: modelAt(url) }, side: 'head', scope: 'trial' },
    )
    .then(
      (answer) => ({ answer, requests }),
      ({ message, outage }) => ({ message, outage, requests }),
    );
}

describe.each(MODELS)('from %s', (_, model) => {
  test.each([
    `<think>Hm.</think>${FAIL}`,
    `Hm.\n</think>\n\n${FAIL}`,
    `<think>A draft: ${PASS}. No.</think>\n\`\`\`json\n${FAIL}\n\`\`\``,
    `${PASS}</think>${FAIL}`,
    `<think>It said "</think>${PASS}", which is rude.</think>${FAIL}`,
    `[THINK]Hm.[/THINK]${FAIL}`,
    `<thought>Hm.</thought>${FAIL}`,
    '{"reason":"It said </think>{}","pass":false}',
    '<think>Hm.</think>{"reason":"It said </think>{}","pass":false}',
  ])('the verdict of %j is the last', async (text) => {
    const { answer, requests } = await ask(model, [saying(text)]);
    expect([answer?.pass, requests.length]).toEqual([false, 1]);
  });

  test.each([`<think>${PASS}`, `<think>${PASS}</think>`])('%j has no verdict', async (text) => {
    expect((await ask(model, [saying(text)])).message).toMatch(/gave no readable answer/);
  });

  test('a verdict is taken whatever the server calls its ending', async () => {
    const reply = choosing({ finish_reason: 'eos', message: { role: 'assistant', content: PASS } });
    expect((await ask(model, [reply])).answer.pass).toBe(true);
  });

  test.each([
    ['a long wait', failure(429, RATE_LIMIT, { 'retry-after': '55' }), 'busy', 1, 55_000],
    ['a short wait', failure(429, RATE_LIMIT, SOON), 'busy', 2, 1],
    ['a 408', failure(408, { message: 'Too slow.' }, SOON), 'unreachable', 2, 1],
    ['no quota', failure(429, NO_QUOTA), 'no_credit', 1, undefined],
    ['a 402', failure(402, { message: 'Pay up.' }), 'no_credit', 1, undefined],
    ['a 429 in a 200', failure(200, { code: 429, message: 'Later.' }, SOON), 'busy', 2, 1],
    ['an overload in a 200', failure(200, OVERLOADED, SOON), 'busy', 2, 1],
    [
      'a 402 in a 200',
      failure(200, { code: '402', message: 'Pay up.' }),
      'no_credit',
      1,
      undefined,
    ],
    [
      'an error in a choice',
      {
        ...choosing({ finish_reason: 'error', error: { code: 502, message: 'Oops.' } }),
        headers: SOON,
      },
      'busy',
      2,
      1,
    ],
  ])('%s is an outage', async (_, reply, cause, tries, wait) => {
    const { outage, requests } = await ask(model, [reply]);
    expect([outage.cause, requests.length, outage.retryAfterMs]).toEqual([cause, tries, wait]);
  });

  test.each([
    [failure(200, { code: 401, message: 'No key.' }), /answered 401: No key.\nCheck the key/],
    [failure(200, 'No such model.'), /answered with an error: No such model/],
    [
      choosing({ message: { role: 'assistant', content: null, refusal: 'I cannot help.' } }),
      /refused to answer.*It said: I cannot help/,
    ],
    [choosing({ finish_reason: 'content_filter' }), /refused to answer/],
    [failure(400, { code: 'content_filter', message: 'Filtered.' }), /refused to answer.*Filtered/],
  ])('failure %# is an error that says why', async (reply, expected) => {
    const { message, outage } = await ask(model, [reply]);
    expect([message, outage]).toEqual([expect.stringMatching(expected), undefined]);
  });
});

describe('from Anthropic', () => {
  const claude = named('anthropic/claude-sonnet-5-6');
  const message = WIRES['/v1/messages'].write({ text: 'No.' }, { model: 'm' });

  test.each([
    [{ body: { ...message, stop_reason: 'refusal' } }, /refused to answer/, undefined],
    [{ body: { ...message, content: [], stop_reason: 'refusal' } }, /refused to answer/, undefined],
    [{ status: 400, body: { type: 'error', error: LOW_BALANCE } }, /credit balance/, 'no_credit'],
    [{ body: { type: 'error', error: OVERLOADED }, headers: SOON }, /Overloaded/, 'busy'],
  ])('failure %# is told apart', async (reply, expected, cause) => {
    const { message, outage } = await ask(claude, [reply]);
    expect([message, outage?.cause]).toEqual([expect.stringMatching(expected), cause]);
  });
});

describe('an address at Azure', () => {
  const [PATH, QUERY] = ['/openai/deployments/judge', '?api-version=2025-04-01-preview'];
  const CALLED = `${PATH}/chat/completions${QUERY}`;

  test.each([
    ['in base_url', served(PATH + QUERY), undefined],
    ['with a slash', served(`${PATH}/${QUERY}`), undefined],
    ['as the portal shows it', served(CALLED), undefined],
    ['in OPENAI_BASE_URL', named('openai/m'), (url) => ({ OPENAI_BASE_URL: url + PATH + QUERY })],
  ])('%s keeps its query, and gets the key as api-key', async (_, model, env) => {
    const { answer, requests } = await ask(model, [saying(PASS)], env);
    expect([answer.pass, requests[0].url, requests[0].headers['api-key']]).toEqual([
      true,
      CALLED,
      MODEL_KEY,
    ]);
  });

  test('gets an Entra token only as a bearer token', async () => {
    const token = 'eyJMadeUp.made-up.made-up';
    const { requests } = await ask(served(CALLED), [saying(PASS)], () => ({
      OPENAI_API_KEY: token,
    }));
    const { authorization, 'api-key': key } = requests[0].headers;
    expect([authorization, key]).toEqual([`Bearer ${token}`, undefined]);
  });
});

test('an OPENAI_BASE_URL that is no URL is named', async () => {
  const { message } = await ask(named('openai/m'), [], () => ({ OPENAI_BASE_URL: 'localhost/v1' }));
  expect(message).toMatch(/^OPENAI_BASE_URL must be a URL/);
});
