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
import type { Model } from '../schema/config/model.js';
import { endpointOf } from './endpoint.js';
import { finalJson } from './final-json.js';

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
  { answer: Answer } | { refusal: string } | { unreadable: string; advice: string }
);

export async function complete<Answer>({
  model,
  env,
  system,
  prompt,
  schema,
  signal,
}: Completion<Answer>): Promise<Completed<Answer>> {
  try {
    const result = await generateText({
      model: wrapLanguageModel({
        model: connect(model, env),
        middleware: extractJsonMiddleware({ transform: finalJson }),
      }),
      instructions: system,
      prompt,
      output: Output.object({ schema }),
      // The SDK's own retries would sleep for up to a minute, and would retry an out-of-credit
      // error.
      maxRetries: 0,
      abortSignal: signal,
    });
    // Some servers send no finish reason, or a non-standard one.
    const isWhole =
      result.finishReason === 'stop' || (result.finishReason === 'other' && result.text !== '');
    return isWhole
      ? { tokens: result.usage.totalTokens ?? 0, answer: result.output }
      : withoutAnswer(result);
  } catch (error) {
    if (NoObjectGeneratedError.isInstance(error)) return withoutAnswer(error);
    if (
      APICallError.isInstance(error) &&
      error.statusCode === 200 &&
      error.responseBody !== undefined
    )
      return {
        tokens: 0,
        unreadable: error.responseBody,
        advice: `Check that ${error.url} is its API.`,
      };
    throw error;
  }
}

function withoutAnswer({
  text = '',
  finishReason,
  usage,
}: Pick<NoObjectGeneratedError, 'text' | 'finishReason' | 'usage'>): Completed<never> {
  const tokens = usage?.totalTokens ?? 0;
  if (finishReason === 'content-filter') return { tokens, refusal: text };
  const advice =
    finishReason === 'length'
      ? 'It reached its output token limit. Raise that limit on the model server.'
      : 'Choose a model that supports structured output.';
  return { tokens, unreadable: text, advice };
}

function connect(model: Model, env: Record<string, string>) {
  const { provider, id } = model;
  const endpoint = endpointOf(model, env);
  switch (provider) {
    case 'openai':
      // Gateways behind OPENAI_BASE_URL speak Chat Completions, and few speak Responses.
      return createOpenAI(endpoint).chat(id);
    case 'anthropic':
      return createAnthropic(endpoint)(id);
    case 'compatible':
      return createOpenAICompatible({
        ...endpoint,
        name: provider,
        supportsStructuredOutputs: true,
      })(id);
  }
}
