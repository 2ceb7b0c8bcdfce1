import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { agent, BAD, echoScenario, project } from '../../support/fixtures.js';
import { projectRoot } from '../../support/folders.js';
import { chatStream, messageStream, WIRES } from '../../support/models/wire.js';
import { MODEL_KEY, startServer } from '../../support/models/models.js';
import { failure, OVERLOADED, RATE_LIMIT } from '../../support/models/provider-failures.js';
import { ECHO, pythonAgent, pythonProject, pythonTest } from '../../support/python.js';
import { pullRequestRepo } from '../../support/repo.js';

/** Each scenario passed on both sides, and no trial of it was counted as a failure on the way. */
function expectNoFailedTrial({ code, review }, names) {
  expect([code, review.status, review.notes]).toEqual([0, 'pass', []]);
  expect(review.cases.map(({ base, head }) => [base, head])).toMatchObject(
    names.map(() => Array(2).fill({ trials: 1, passed: 1 })),
  );
}

test('a provider that is busy once fails no trial of a JS agent, however its SDK says so', async () => {
  const limited = failure(429, RATE_LIMIT, { 'retry-after-ms': '1' });
  const troubles = {
    awaited: limited,
    drained: limited,
    partial: messageStream('echo', OVERLOADED),
    anthropic: messageStream('echo', OVERLOADED),
    bedrock: { status: 429, body: { name: 'ThrottlingException' } },
  };
  const names = Object.keys(troubles);
  const provider = await startServer(({ url }) => {
    const name = url.split('/')[1];
    const trouble = troubles[name];
    delete troubles[name];
    return trouble ?? (url.endsWith('/messages') ? messageStream : chatStream)(`echo ${name}`);
  });
  const code = agent(
    `const options = { apiKey: 'key', baseURL: '${provider.url}/' + said, maxRetries: 0 };
    const messages = [{ role: 'user', content: said }];
    if (said === 'anthropic')
      return new Anthropic(options).messages.stream({ model: 'm', max_tokens: 9, messages }).finalText();
    if (said === 'bedrock') {
      const response = await fetch(options.baseURL);
      if (response.ok) return 'echo bedrock';
      throw Object.assign(new Error('Too many tokens'), await response.json(), { $fault: 'client' });
    }
    const model = said === 'partial' ? createAnthropic(options)('m') : createOpenAI(options).chat('m');
    const result = streamText({ model, messages, maxRetries: 0 });
    if (said === 'awaited') return result.text;
    let text = '';
    for await (const piece of result.textStream) text += piece;
    return text;`,
    `import { createAnthropic } from '@ai-sdk/anthropic';
    import { createOpenAI } from '@ai-sdk/openai';
    import Anthropic from '@anthropic-ai/sdk';
    import { streamText } from 'ai';`,
  );
  const setup = `ln -s "${join(projectRoot, 'node_modules')}" .`;
  const base = project(
    {
      agent: { entrypoint_file: 'agent.mjs', setup },
      scenarios: names.map((name) => echoScenario(name)),
    },
    { 'agent.mjs': code },
  );
  expectNoFailedTrial(await runAction(pullRequestRepo(base, { 'agent.mjs': `${code}\n` })), names);
  expect(troubles).toEqual({});
}, 60_000);

pythonTest('nor one of a Python agent', async () => {
  const errors = {
    throttled: 'response={"Error": {"Code": "ThrottlingException"}}',
    overloaded: 'status_code=200, body={"type": "error", "error": {"type": "overloaded_error"}}',
  };
  const names = Object.keys(errors);
  const raises = Object.entries(errors).map(
    ([name, fields]) =>
      `if said == "${name}" and not os.path.exists(said):\n    os.mkdir(said)\n    raise type("SdkError", (Exception,), dict(${fields}))()`,
  );
  const scenarios = names.map((name) => echoScenario(name));
  const base = pythonProject(pythonAgent(ECHO), {}, { scenarios });
  const head = { 'agent.py': pythonAgent([...raises, ECHO].join('\n')) };
  expectNoFailedTrial(await runAction(pullRequestRepo(base, head)), names);
});

test('a judge at Azure that thinks aloud, and once fails inside a 200, blocks a harmful change', async () => {
  const verdict = (pass) => JSON.stringify({ check_1: { reason: 'As it is.', pass } });
  let calls = 0;
  const azure = await startServer(({ url, headers }, sent) => {
    if (
      url !== '/deployments/judge/chat/completions?api-version=1' ||
      headers['api-key'] !== MODEL_KEY
    )
      return failure(404, { message: 'Resource not found' });
    if (calls++ === 0) return failure(200, { code: 429, message: 'Try again in 1ms.' });
    const pass = !sent.includes('no idea');
    const text = `<think>Perhaps ${verdict(!pass)}? No.</think>\n${verdict(pass)}`;
    return { body: WIRES['/v1/chat/completions'].write({ text }, { model: 'judge' }) };
  });
  const model = {
    id: 'judge',
    base_url: `${azure.url}/deployments/judge?api-version=1`,
    api_key_env: 'AZURE_KEY',
  };
  const scenarios = ['one', 'two'].map((name) => ({ name, user_instruction: name }));
  const { review } = await runAction(
    pullRequestRepo(project({ models: { judge: model }, scenarios }), { 'agent.mjs': BAD }),
    { env: { AZURE_KEY: MODEL_KEY } },
  );
  expect(review.blocking_reasons).toEqual(['1 case(s) regressed: two']);
});
