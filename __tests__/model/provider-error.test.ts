import Anthropic from '@anthropic-ai/sdk';
import { describe, expect, test } from '@jest/globals';
import OpenAI from 'openai';
import { isProviderOutage } from '../../src/model/provider-error.js';
import { deadAddress, startModel } from '../support/models.js';

class APIConnectionError extends Error {}
const cyclic = new Error('loop');
cyclic.cause = cyclic;

test.each([
  [{ status: 429 }, true],
  [{ statusCode: 529 }, true],
  [{ status_code: 503 }, true],
  [new Error('wrapped', { cause: { lastError: { statusCode: 500 } } }), true],
  [new APIConnectionError('Connection error.'), true],
  [new TypeError('fetch failed', { cause: new AggregateError([{ code: 'ECONNREFUSED' }]) }), true],
  [{ status: 401 }, false],
  [{ errors: [{ statusCode: 429 }], lastError: { statusCode: 400 } }, false],
  [{ code: 'ENOENT' }, false],
  [new Error('429 Too Many Requests'), false],
  [cyclic, false],
  [null, false],
])('%p is an outage: %s', (error, expected) => {
  expect(isProviderOutage(error)).toBe(expected);
});

const messages = [{ role: 'user', content: 'hi' }];
const options = { apiKey: 'key', maxRetries: 0, timeout: 300 };

describe.each([
  [
    'openai',
    (url) =>
      new OpenAI({ ...options, baseURL: `${url}/v1` }).chat.completions.create({
        model: 'm',
        messages,
      }),
  ],
  [
    '@anthropic-ai/sdk',
    (url) =>
      new Anthropic({ ...options, baseURL: url }).messages.create({
        model: 'm',
        max_tokens: 9,
        messages,
      }),
  ],
])('what %s throws', (_, call) => {
  const isOutageAt = (url) => call(url).then(() => 'no error', isProviderOutage);

  test.each([
    [429, true],
    [529, true],
    [401, false],
    [400, false],
  ])('on a %i is an outage: %s', async (status, expected) => {
    expect(await isOutageAt((await startModel({ agent: () => ({ status }) })).url)).toBe(expected);
  });

  test('when the server is gone or hangs is an outage', async () => {
    const hung = await startModel({ agent: () => new Promise(() => {}) });
    expect([await isOutageAt(await deadAddress()), await isOutageAt(hung.url)]).toEqual([
      true,
      true,
    ]);
  });
});
