import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import Anthropic from '@anthropic-ai/sdk';
import { describe, expect, test } from '@jest/globals';
import { generateText } from 'ai';
import OpenAI from 'openai';
import { outageInLog } from '../../src/model/errors/logged-outage.js';
import { outageIn } from '../../src/model/errors/provider-error.js';
import { deadAddress, startServer } from '../support/models/models.js';
import {
  BUSY,
  busyFor,
  classifyEach,
  expectedOf,
  HTTP_FAILURES,
  NO_CREDIT,
  QUOTA_WORDS,
  STREAM_FAILURES,
  UNREACHABLE,
} from '../support/models/provider-failures.js';

class APIConnectionError extends Error {}
const cyclic = new Error('loop');
cyclic.cause = cyclic;
const throwing = {
  get status() {
    throw new Error('not read yet');
  },
};

test.each([
  [{ status: 429 }, BUSY],
  [{ statusCode: 529 }, BUSY],
  [{ status_code: 503 }, BUSY],
  [new Error('wrapped', { cause: { lastError: { statusCode: 500 } } }), BUSY],
  [new APIConnectionError('Connection error.'), UNREACHABLE],
  [new TypeError('failed', { cause: new AggregateError([{ code: 'ECONNREFUSED' }]) }), UNREACHABLE],
  [new TypeError('failed', { cause: { code: 'ENOTFOUND' } }), UNREACHABLE],
  [new TypeError('failed', { cause: { code: 'DEPTH_ZERO_SELF_SIGNED_CERT' } }), UNREACHABLE],
  [{ status: 402 }, NO_CREDIT],
  [{ status: 401 }, undefined],
  [{ status: 501 }, undefined],
  [{ status: 401, cause: { status: 429 } }, undefined],
  [{ errors: [{ statusCode: 429 }], lastError: { statusCode: 400 } }, undefined],
  [{ code: 'ENOENT' }, undefined],
  [new Error('429 Too Many Requests'), undefined],
  [new TypeError('Cannot read {"type":"overloaded_error"}'), undefined],
  [cyclic, undefined],
  [throwing, undefined],
  [null, undefined],
])('error %# counts as expected', (error, expected) => {
  expect(outageIn(error)).toEqual(expected);
});

const gemini = (message, details) => ({
  name: 'ApiError',
  status: 429,
  message: JSON.stringify({ error: { code: 429, message, status: 'RESOURCE_EXHAUSTED', details } }),
});
const aws = (name, httpStatusCode) => ({ name, $metadata: { httpStatusCode } });
const wrapped = (cause) => ({ name: 'InternalServerError', status: 500, cause });
const answered = (status, error) => ({ status, headers: {}, error });

// The SDKs that these imitate are not among this project's packages.
test.each([
  ['a throttle of the AWS SDK', aws('ThrottlingException', 429), BUSY],
  ['one in an event stream', aws('ThrottlingException'), BUSY],
  ['one with status 400', aws('ServiceQuotaExceededException', 400), BUSY],
  ['a wrong key at AWS', aws('UnrecognizedClientException', 403), undefined],
  ['Bedrock’s time-out', aws('ModelTimeoutException', 408), UNREACHABLE],
  ['Gemini’s rate limit', gemini(QUOTA_WORDS, [{ retryDelay: '55s' }]), busyFor(55_000)],
  ['Gemini’s used-up credit', gemini('Your prepayment credits are depleted.'), NO_CREDIT],
  ['Gemini’s cap', gemini('Your project has exceeded its monthly spending cap.'), NO_CREDIT],
  ['a model outside the plan', gemini('Quota exceeded for metric: a/b, limit: 0'), NO_CREDIT],
  ['OpenAI’s words with no code', { status: 429, message: QUOTA_WORDS }, NO_CREDIT],
  ['a project’s limit', answered(429, { code: 'project_spend_limit_exceeded' }), NO_CREDIT],
  [
    'Anthropic’s monthly cap',
    answered(429, {
      type: 'rate_limit_error',
      details: { error_code: 'enforced_spend_limit_reached' },
    }),
    NO_CREDIT,
  ],
  ['a link to billing', answered(429, { message: 'Rate limit. See /settings/billing' }), BUSY],
  ['a declined card', answered(402, { type: 'card_error' }), undefined],
  ['a shop’s own refusal', answered(400, { message: 'Insufficient balance' }), undefined],
  ['axios', { response: { status: 429, headers: { 'Retry-After': '3' } } }, busyFor(3000)],
  ['a body thrown as text', new Error('Failed: {"error":{"type":"overloaded_error"}}'), BUSY],
  ['a tool’s error thrown as text', new Error('{"error":{"code":"server_error"}}'), undefined],
  ['an MCP server’s refusal', { name: 'ProtocolError', code: -32602 }, undefined],
  ['OpenAI Agents', { name: 'ModelBehaviorError', message: "error=(code='server_error')" }, BUSY],
  ['gRPC’s quota', { code: 8, message: '8 RESOURCE_EXHAUSTED: Quota exceeded' }, BUSY],
  ['gRPC’s overload', { code: 14, message: '14 UNAVAILABLE: The model is overloaded.' }, BUSY],
  ['gRPC’s dead address', { code: 14, message: '14 UNAVAILABLE: No connection' }, UNREACHABLE],
  ['LiteLLM around a 500', wrapped(answered(500)), BUSY],
  ['LiteLLM around a dead address', wrapped(wrapped({ name: 'ConnectError' })), UNREACHABLE],
  ['LiteLLM around a missing key', wrapped(wrapped({ message: 'No key' })), undefined],
  [
    'LiteLLM around a bug',
    { name: 'APIConnectionError', status: 500, cause: { name: 'TypeError' } },
    undefined,
  ],
  ['a web framework’s 500', { name: 'HTTPException', status: 500 }, undefined],
  ['a proxy that refuses a tunnel', { name: 'ClientHttpProxyError', status: 503 }, UNREACHABLE],
  ['a gateway with no provider', answered(502, { message: 'Connection refused' }), UNREACHABLE],
  ['a gateway with a wrong key', answered(500, { message: 'AuthenticationError' }), undefined],
  ['Squid', { status: 503, headers: { 'x-squid-error': 'ERR_DNS_FAIL 0' } }, UNREACHABLE],
])('%s counts as expected', (_, error, expected) => {
  expect(outageIn(error)).toEqual(expected);
});

test.each([
  [{ headers: { 'retry-after': '1.5' } }, 1500],
  [{ headers: new Headers({ 'retry-after': '2', 'retry-after-ms': '1250' }) }, 1250],
  [{ headers: { 'retry-after': 'soon' } }, undefined],
  [{ headers: { 'retry-after': '-1' } }, undefined],
  [{ headers: { 'retry-after': '9' }, message: 'Try again in 55s.' }, 9000],
  [{ message: 'Please try again in 55s. Visit our site.' }, 55_000],
  [{ message: 'Please try again in 1m5.5s.' }, 65_500],
  [{ message: 'Please try again in 120ms.' }, 120],
  [{ message: 'Please retry after 55 seconds.' }, 55_000],
  [{ message: 'retry_delay {\n  seconds: 55\n}' }, 55_000],
])('%j asks for a wait of %s ms', (fields, wait) => {
  expect(outageIn({ status: 429, ...fields }).retryAfterMs).toBe(wait);
});

test('Retry-After may be a date', () => {
  const headers = { 'retry-after': new Date(Date.now() + 60_000).toUTCString() };
  expect(outageIn({ status: 503, headers }).retryAfterMs / 60_000).toBeCloseTo(1, 1);
});

test.each([
  ['', true, BUSY],
  ['Rate limit reached. Try again in 55s.', true, busyFor(55_000)],
  ['curl: (7) Failed to connect to 127.0.0.1 port 9', true, UNREACHABLE],
  ['Error: connect ECONNREFUSED\n    at run (agent.js:503:1)', true, UNREACHABLE],
  ['Connection refused; trying again\nError code: 429', true, BUSY],
  ['Error code: 401', true, undefined],
  ['Error code: 402', true, NO_CREDIT],
  ["Error code: 429 - {'type': 'insufficient_quota'}", true, NO_CREDIT],
  ["Error code: 429 - {'type': 'insufficient_quota'}", false, NO_CREDIT],
  ['Error code: 429', false, undefined],
  ['ValueError: insufficient balance', false, undefined],
])('a command that prints %j, with exit 75 being %s, counts as %j', (log, saidBusy, expected) => {
  expect(outageInLog(log, saidBusy)).toEqual(expected);
});

const request = { model: 'm', max_tokens: 9, messages: [{ role: 'user', content: 'hi' }] };
const options = (baseURL, timeout) => ({ apiKey: 'key', maxRetries: 0, baseURL, timeout });
const generate = (model) => generateText({ model, prompt: 'hi', maxRetries: 0 });
const openai = (url, timeout = 30_000) => new OpenAI(options(url, timeout)).chat.completions;
const anthropic = (url, timeout = 30_000) => new Anthropic(options(url, timeout)).messages;
const outageOf = (call) => call.then(() => 'no error', outageIn);
globalThis.AI_SDK_LOG_WARNINGS = false;

describe.each([
  ['openai', HTTP_FAILURES, (url) => openai(url).create(request)],
  ['a stream of openai', STREAM_FAILURES, (url) => openai(url).stream(request).finalContent()],
  ['@anthropic-ai/sdk', HTTP_FAILURES, (url) => anthropic(url).create(request)],
  ['a stream of that', STREAM_FAILURES, (url) => anthropic(url).stream(request).finalMessage()],
  ['@ai-sdk/openai', HTTP_FAILURES, (url) => generate(createOpenAI(options(url))('m'))],
  ['@ai-sdk/anthropic', HTTP_FAILURES, (url) => generate(createAnthropic(options(url))('m'))],
])('what %s throws', (_, failures, call) => {
  test('tells each failure apart', async () => {
    expect(await classifyEach(failures, (url) => outageOf(call(url)))).toEqual(
      expectedOf(failures),
    );
  });

  test('says that a server that is gone is unreachable', async () => {
    expect(await outageOf(call(await deadAddress()))).toEqual(UNREACHABLE);
  });
});

test.each([openai, anthropic])('a server that hangs is unreachable for %p', async (client) => {
  const { url } = await startServer(() => new Promise(() => {}));
  expect(await outageOf(client(url, 100).create(request))).toEqual(UNREACHABLE);
});
