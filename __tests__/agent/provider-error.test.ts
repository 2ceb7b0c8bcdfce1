import { expect, test } from '@jest/globals';
import { isProviderOutage } from '../../src/agent/provider-error.js';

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
