import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { withRootCause } from '../process/thrown.js';
import { digestOf } from '../schema/json/digest.js';
import { child } from '../schema/json/json.js';
import type { Model, Models, Role } from '../schema/config/model.js';
import { type ModelTokens, noModelTokens } from '../schema/review.js';
import type { SideName } from '../schema/trial.js';
import { clip, oneLine } from '../text/phrases.js';
import { INSTRUCTIONS } from './roles/instructions.js';
import { outageIn } from './errors/provider-error.js';
import { ModelError, ProviderOutage, type Question, RejectedAnswers } from './question.js';

const ATTEMPTS = 3;

/**
 * The longest wait before the one quick retry, which avoids re-running the agent after a blip. The
 * trial pool handles longer waits.
 */
const LONGEST_PAUSE_MS = 2000;

/** The error codes with which Azure and OpenAI reject a prompt that their content filter blocks. */
const FILTERED = /"code":\s*"(content_filter|content_policy_violation|invalid_prompt)"/;
const REFUSAL_ADVICE = 'Choose another model, or loosen its content filter.';

export interface AskContext {
  models: Models;
  /** The side that the tokens are counted against. */
  side: SideName;
  /** Identical questions in the same scope share one cached answer. */
  scope: string;
}

/**
 * Hides secrets in a prompt, and restores them in the answer. `reveal` restores only what `hide`
 * replaced.
 */
export interface SecretMask {
  hide: (text: string) => string;
  reveal: (text: string) => string;
}

/**
 * A cache shared by the workers of one review. Returns the first answer stored for `key`, and calls
 * `ask` if there is none yet.
 */
export type SharedAnswers = <Answer>(key: string, ask: () => Promise<Answer>) => Promise<Answer>;

/** The scope of answers that are shared across a whole review. */
export const WHOLE_REVIEW = 'review';

/** Every call to a language model goes through this client, which caches, retries and masks. */
export class ModelClient {
  readonly tokens: ModelTokens = noModelTokens();
  private readonly answers = new Map<string, Promise<unknown>>();

  /** Aborting `signal` cancels every call. */
  constructor(
    private readonly env: Record<string, string>,
    private readonly newMask: () => SecretMask,
    private readonly signal: AbortSignal,
    private readonly sharedAnswers?: SharedAnswers,
  ) {}

  async ask<Answer>(
    question: Question<Answer>,
    { models, side, scope }: AskContext,
  ): Promise<Answer> {
    const { role, brief, data } = question;
    const key = digestOf([scope, role, models[role], brief, data]);
    const known = this.answers.get(key);
    if (known) return known as Promise<Answer>;
    const model = this.requireModel(role, models[role]);
    const ask = () => this.askWithRetries(question, model, side);
    const answer =
      this.sharedAnswers && scope === WHOLE_REVIEW ? this.sharedAnswers(key, ask) : ask();
    this.answers.set(key, answer);
    answer.catch(() => this.answers.delete(key));
    return answer;
  }

  private requireModel(role: Role, model: Model | undefined): Model {
    if (!model) throw new ModelError(`There is no ${role} model. Set "model" or "models.${role}".`);
    const missing = missingKey({ [role]: model }, this.env);
    if (missing !== undefined) throw new ModelError(missing);
    return model;
  }

  private async askWithRetries<Answer>(
    question: Question<Answer>,
    model: Model,
    side: SideName,
  ): Promise<Answer> {
    const { role, schema, findProblem } = question;
    const { complete } = await import('./sdk.js');
    const { env, signal } = this;
    const { hide, reveal } = this.newMask();
    const subject = `The ${role} model (${model.id})`;
    // Escape "<", or a server could read "<|im_end|>" in an agent's reply as the end of our
    // message.
    const prompt = hide(JSON.stringify(question.data)).replaceAll('<', '\\u003c');
    let rejection: string | undefined;
    for (let attempt = 1; ; attempt++) {
      const system = hide(systemMessage(question, rejection));
      const call = () => complete({ model, env, system, prompt, schema, signal });
      const completed = await withOneRetry(call, signal).catch((error: unknown) => {
        throw explain(error, subject, model);
      });
      this.tokens[role][side] += completed.tokens;
      if ('refusal' in completed) {
        if (attempt < ATTEMPTS) continue;
        const said = completed.refusal && ` It said: ${clip(oneLine(completed.refusal), 300)}`;
        throw new ModelError(
          `${subject} refused to answer in ${ATTEMPTS} tries. ${REFUSAL_ADVICE}${said}`,
        );
      }
      if ('unreadable' in completed) {
        rejection = 'It was not JSON that fits the schema.';
        if (attempt < ATTEMPTS) continue;
        throw new ModelError(
          `${subject} gave no readable answer in ${ATTEMPTS} tries. ${completed.advice} It last said: ${clip(oneLine(completed.unreadable), 300)}`,
        );
      }
      const answer = JSON.parse(JSON.stringify(completed.answer), (_, value: unknown) =>
        typeof value === 'string' ? reveal(value) : value,
      ) as Answer;
      rejection = findProblem?.(answer);
      if (rejection === undefined) return answer;
      if (attempt === ATTEMPTS)
        throw new RejectedAnswers(
          `${subject} gave no usable answer in ${ATTEMPTS} tries. Choose a stronger model. ${rejection}`,
          answer,
        );
    }
  }
}

/** Returns an error message if `env` lacks the API key of one of these models. */
export function missingKey(models: Models, env: Record<string, string>): string | undefined {
  const [role, model] =
    Object.entries(models).find(
      ([, { keyVariable }]) => keyVariable && !env[keyVariable]?.trim(),
    ) ?? [];
  return (
    model &&
    `The ${String(role)} model (${model.id}) needs ${String(model.keyVariable)}, which is empty or unset. Export it; in a workflow, pass it under the step's "env". The job's own token is never passed on.`
  );
}

function systemMessage<Answer>(
  { role, brief, schema }: Question<Answer>,
  rejection: string | undefined,
): string {
  // Some servers enforce a schema without showing it to the model.
  const { $schema, ...shape } = z.toJSONSchema(schema);
  return [
    INSTRUCTIONS[role],
    `Your brief:\n${JSON.stringify(brief, null, 1)}`,
    `Answer with JSON alone, to this schema:\n${JSON.stringify(shape)}`,
    ...(rejection === undefined ? [] : [`An earlier answer was turned down. ${rejection}`]),
  ].join('\n\n');
}

async function withOneRetry<Result>(
  call: () => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    const outage = outageIn(error);
    const pauseMs = outage?.retryAfterMs ?? LONGEST_PAUSE_MS;
    if (!outage || outage.cause === 'no_credit' || pauseMs > LONGEST_PAUSE_MS) throw error;
    await sleep(pauseMs, undefined, { signal });
    return call();
  }
}

function explain(error: unknown, subject: string, { keyVariable }: Model): Error {
  if (error instanceof ModelError) return error;
  const [status, url] = [child(error, 'statusCode'), child(error, 'url')];
  const how =
    typeof status !== 'number'
      ? 'could not be called'
      : `answered ${status === 200 ? 'with an error' : status}`;
  const what = `${how}: ${clip(withRootCause(error), 1000)}`;
  const outage = outageIn(error);
  if (outage) return new ProviderOutage({ ...outage, reason: `${subject} ${what}` });
  if (FILTERED.test(String(child(error, 'responseBody'))))
    return new ModelError(`${subject} refused to answer. It ${what}\n${REFUSAL_ADVICE}`);
  const advice =
    status === 401 || status === 403
      ? `Check the key in ${keyVariable ?? 'api_key_env'}.`
      : `Check its name, its address${typeof url === 'string' ? ` (${url})` : ''}, and that the transcript fits its context.`;
  return new ModelError(`${subject} ${what}\n${advice}`);
}
