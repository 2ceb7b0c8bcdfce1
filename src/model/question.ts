import type * as z from 'zod';
import type { Role } from '../schema/config/model.js';
import type { Outage } from '../schema/trial.js';

/** What one role is asked. */
export interface Question<Answer> {
  role: Role;
  /** What the harness's authors wrote. It joins the role's instructions. */
  brief: object;
  /** All that an agent had a hand in. It is only ever sent as quoted JSON. */
  data: object;
  schema: z.ZodType<Answer>;
  /** What is wrong with an answer that fits the schema, if anything is. */
  objection?: (answer: Answer) => string | undefined;
}

export type Ask = <Answer>(question: Question<Answer>) => Promise<Answer>;

/** A model, or a real service behind a tool, is down. That says nothing about the agent. */
export class ProviderOutage extends Error {
  constructor(readonly outage: Outage) {
    super(outage.reason);
  }
}

/** A model cannot be used as it is configured, or its answers cannot be read. */
export class ModelError extends Error {}

/** Each of its answers met an objection. */
export class RejectedAnswers extends ModelError {
  constructor(
    message: string,
    readonly last: unknown,
  ) {
    super(message);
  }
}
