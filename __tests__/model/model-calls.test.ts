import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { describe, expect, test } from '@jest/globals';
import { streamText } from 'ai';
import { ModelCalls, watchFetch } from '../../src/agent/js/model-calls.js';
import { forward } from '../../src/host/tools/passthrough.js';
import { chatStream } from '../support/models/wire.js';
import { startServer } from '../support/models/models.js';
import {
  BUSY,
  busyFor,
  classifyEach,
  expectedOf,
  HTTP_FAILURES,
  NO_CREDIT,
  startFailingProvider,
  STREAM_FAILURES,
} from '../support/models/provider-failures.js';

globalThis.AI_SDK_LOG_WARNINGS = false;
watchFetch();

const kindOf = (outage) => outage && { cause: outage.cause, retryAfterMs: outage.retryAfterMs };

/** What the launcher makes of a turn. */
async function outageOfTurn(turn) {
  const calls = new ModelCalls();
  return calls.during(turn).then(
    (reply) => kindOf(calls.outageBehindReply(reply)),
    (error) => kindOf(calls.outageBehindError(error)),
  );
}

const chat = (baseURL) => createOpenAI({ apiKey: 'key', baseURL }).chat('m');
const messages = (baseURL) => createAnthropic({ apiKey: 'key', baseURL })('m');
const stream = (model) => streamText({ model, prompt: 'hi', maxRetries: 0, onError() {} });
const drain = async ({ textStream }) => (await Array.fromAsync(textStream)).join('');
const post = (url) => fetch(`${url}/chat/completions`, { method: 'POST' });

describe.each([chat, messages])('streamText on %p', (model) => {
  test.each([
    ['awaits its text', async (url) => stream(model(url)).text],
    ['drains its stream', async (url) => ({ final_response: await drain(stream(model(url))) })],
  ])('shows each failure when the agent %s', async (_, turn) => {
    expect(await classifyEach(STREAM_FAILURES, (url) => outageOfTurn(() => turn(url)))).toEqual(
      expectedOf(STREAM_FAILURES),
    );
  });
});

test('a failure that the agent gets over is no outage, and the stream reaches it whole', async () => {
  const { url } = await startFailingProvider();
  const spare = await startServer(() => chatStream('It has {"error":{"type":"overloaded_error"}}'));
  let text;
  const outage = await outageOfTurn(async () => {
    await drain(stream(chat(`${url}/limited`)));
    return (text = await drain(stream(chat(spare.url))));
  });
  expect([outage, text]).toEqual([undefined, 'It has {"error":{"type":"overloaded_error"}}']);
});

test('a watched stream can still be read as text, or cloned', async () => {
  const { url } = await startServer(() => chatStream('Hi'));
  const response = await new ModelCalls().during(() => post(url));
  const texts = [response.clone().text(), new Response(response.body).text()];
  const whole = await new ModelCalls().during(() => post(url));
  expect([...(await Promise.all(texts)), whole.body && (await whole.text())]).toEqual(
    Array(3).fill(chatStream('Hi').body),
  );
});

test('an agent that calls fetch itself need not throw all that it was told', async () => {
  const turn = async (url) => {
    throw Object.assign(new Error('The model failed.'), { status: (await post(url)).status });
  };
  expect(await classifyEach(HTTP_FAILURES, (url) => outageOfTurn(() => turn(url)))).toEqual(
    expectedOf(HTTP_FAILURES),
  );
});

test.each([
  ['throws its own words', () => Promise.reject(new Error('No answer.')), BUSY],
  ['answers nothing', () => '', BUSY],
  ['answers in spite of it', () => 'Please try later.', undefined],
  ['has a bug', (response) => response.choices[0], undefined],
])('an agent that sees a 429 and %s counts as expected', async (_, goOn, expected) => {
  const { url } = await startFailingProvider();
  expect(await outageOfTurn(async () => goOn(await post(`${url}/limited`)))).toEqual(expected);
});

test.each([
  [{ status: 429, headers: { 'retry-after': '55' }, body: '' }, busyFor(55_000)],
  [HTTP_FAILURES['no-quota'][0], NO_CREDIT],
  [{ status: 402, body: 'Insufficient balance' }, 'an answer'],
  [{ status: 501, body: '' }, 'its passthrough_url answered 501.'],
])('a service behind a tool that gives %j counts as %j', async (reply, expected) => {
  const { url } = await startServer(() => reply);
  const outcome = await forward('pay', url, {}, {}, 30).then(
    () => 'an answer',
    (error) => kindOf(error.outage) ?? error.message,
  );
  expect(outcome).toEqual(expected);
});
