// The AI SDK is large, so this file is loaded only once a model is called.
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import {
  APICallError,
  extractJsonMiddleware,
  generateText,
  NoObjectGeneratedError,
  Output,
  wrapLanguageModel,
} from 'ai';
import type * as z from 'zod';
import { fetchViaProxy as fetch } from '../process/fetch.js';
import type { Model } from '../schema/model.js';

globalThis.AI_SDK_LOG_WARNINGS = false;

export interface Completion<Answer> {
  model: Model;
  env: Record<string, string>;
  system: string;
  prompt: string;
  schema: z.ZodType<Answer>;
  signal: AbortSignal;
}

export type Completed<Answer> = { tokens: number } & (
  { answer: Answer } | { unreadable: string; advice: string }
);

export async function complete<Answer>({
  model,
  env,
  system,
  prompt,
  schema,
  signal,
}: Completion<Answer>): Promise<Completed<Answer>> {
  let tokens = 0;
  const unreadable = (text = '', finishReason?: string) => ({
    tokens,
    unreadable: text,
    advice:
      finishReason === 'length'
        ? 'It ran into its limit of tokens; raise that on its server.'
        : 'Choose one that supports structured output.',
  });
  try {
    const result = await generateText({
      model: wrapLanguageModel({ model: connect(model, env), middleware: extractJsonMiddleware() }),
      system,
      prompt,
      output: Output.object({ schema }),
      // One retry rides out a blip without running the agent again. The pool handles a real outage.
      maxRetries: 1,
      abortSignal: signal,
    });
    tokens = result.usage.totalTokens ?? 0;
    // With any other ending, the SDK reads no output.
    return result.finishReason === 'stop'
      ? { tokens, answer: result.output }
      : unreadable(result.text, result.finishReason);
  } catch (error) {
    if (NoObjectGeneratedError.isInstance(error)) {
      tokens = error.usage?.totalTokens ?? 0;
      return unreadable(error.text, error.finishReason);
    }
    if (
      APICallError.isInstance(error) &&
      error.statusCode === 200 &&
      error.responseBody !== undefined
    )
      return { ...unreadable(error.responseBody), advice: `Check that ${error.url} is its API.` };
    throw error;
  }
}

function connect(
  { provider, id, baseUrl = '', keyVariable = '' }: Model,
  env: Record<string, string>,
) {
  const apiKey = env[keyVariable]?.trim();
  switch (provider) {
    case 'openai':
      // Gateways behind OPENAI_BASE_URL speak Chat Completions, and few speak Responses.
      return createOpenAI({
        apiKey,
        fetch,
        baseURL: env.OPENAI_BASE_URL || 'https://api.openai.com/v1',
      }).chat(id);
    case 'anthropic': {
      // Anthropic's own SDK takes this variable without the version, and the AI SDK with it.
      const root = (env.ANTHROPIC_BASE_URL || 'https://api.anthropic.com').replace(
        /(\/v1)?\/?$/,
        '',
      );
      return createAnthropic({ apiKey, fetch, baseURL: `${root}/v1` })(id);
    }
    case 'compatible':
      return createOpenAICompatible({
        name: provider,
        apiKey,
        fetch,
        baseURL: baseUrl,
        supportsStructuredOutputs: true,
      })(id);
  }
}
