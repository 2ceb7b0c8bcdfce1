// Detects provider outages by watching a JS agent's `fetch` calls. An agent does not always throw
// its provider's error: the AI SDK's streamText only logs it, and returns empty or partial text.
import { AsyncLocalStorage } from 'node:async_hooks';
import { errorInBody, FailedResponse } from '../../model/errors/failed-response.js';
import { isOwnFault, outageIn } from '../../model/errors/provider-error.js';
import { withRootCause } from '../../process/thrown.js';
import { child, parseJson } from '../../schema/json/json.js';
import type { Outage } from '../../schema/trial.js';
import { watchBody } from './watch-body.js';

const MODEL_ROUTE =
  /(?<!\/tools)(\/(chat\/completions|responses|messages|converse(-stream)?|invoke(-with-response-stream)?|language-model|api\/chat)|:(stream)?(generateContent|rawPredict))(\?|$)/i;

/** An exception in one of Bedrock's binary streams: its type is a header, and JSON follows. */
const BEDROCK_EXCEPTION = /:exception-type[^]{3}(\w+Exception)/;

interface Call {
  /** Whether the agent's SDK swallows a failure of this call. */
  hidesFailure: boolean;
  failure: () => unknown;
}

const turns = new AsyncLocalStorage<ModelCalls>();

/** Tracks a turn's last call to a model. Earlier failures do not count, since the agent went on. */
export class ModelCalls {
  last?: Call;

  during<Result>(turn: () => Result): Result {
    return turns.run(this, turn);
  }

  outageBehindReply(reply: unknown): Outage | undefined {
    const text = child(reply, 'final_response') ?? reply;
    const hasText = typeof text === 'string' && text.trim() !== '';
    return hasText && !this.last?.hidesFailure ? undefined : outageOf(this.last?.failure());
  }

  outageBehindError(error: unknown): Outage | undefined {
    const thrown = outageOf(error);
    const failure = this.last?.failure();
    if (failure === undefined) return thrown;
    const seen = outageOf(failure);
    if (seen?.cause === 'no_credit') return seen;
    // The response that we saw says more than a thrown error that holds only a status.
    if (thrown?.cause === 'busy') return seen && { ...seen, reason: thrown.reason };
    return thrown ?? (this.last?.hidesFailure || !isOwnFault(error) ? seen : undefined);
  }
}

/**
 * Wraps the global `fetch` to record model calls. Requests and responses pass through unchanged.
 */
export function watchFetch(): void {
  const { fetch } = globalThis;
  globalThis.fetch = async (input, init) => {
    const turn = turns.getStore();
    const url = typeof input === 'object' && 'url' in input ? input.url : String(input);
    if (!turn || !MODEL_ROUTE.test(url)) return fetch(input, init);

    const hidesFailure = isAiSdkStream(url, init ?? {});
    try {
      const response = await fetch(input, init);
      turn.last = { hidesFailure, failure: await failureOf(response) };
      return response;
    } catch (error) {
      turn.last = { hidesFailure, failure: () => error };
      throw error;
    }
  };
}

function isAiSdkStream(url: string, { headers, body }: RequestInit): boolean {
  const isStream =
    /[:-]stream|stream(\?|$)/i.test(url) ||
    child(headers, 'ai-language-model-streaming') === 'true' ||
    (typeof body === 'string' && body.includes('"stream":true'));
  return isStream && String(child(headers, 'user-agent')).includes('ai-sdk');
}

async function failureOf(response: Response): Promise<Call['failure']> {
  if (!response.ok) {
    const body = await response
      .clone()
      .text()
      .catch(() => '');
    return () => new FailedResponse(response, body);
  }
  if (!/event-?stream/.test(response.headers.get('content-type') ?? '')) return () => undefined;
  const stream = watchBody(response);
  return () => {
    const event = errorEventIn(stream.tail);
    return event === undefined ? stream.error : new FailedResponse(response, event);
  };
}

function errorEventIn(tail: string): string | undefined {
  const type = BEDROCK_EXCEPTION.exec(tail)?.[1];
  if (type !== undefined) return JSON.stringify({ type, message: type });
  // Keep only the error. An event may also echo the request, whose text must not be matched.
  const error = [...tail.matchAll(/^data:(.*)$/gm)]
    .map(([, data = '']) => errorInBody(parseJson(data)))
    .find(Boolean);
  return error === undefined ? undefined : JSON.stringify({ error });
}

function outageOf(error: unknown): Outage | undefined {
  const outage = outageIn(error);
  if (!outage) return undefined;
  const reason =
    error instanceof FailedResponse
      ? `The agent's model answered ${error.statusCode === 200 ? 'with an error' : error.statusCode}: ${error.message}`
      : withRootCause(error);
  return { ...outage, reason };
}
