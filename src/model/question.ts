import type * as z from 'zod';
import type { Role } from '../schema/config/model.js';
import type { Outage } from '../schema/trial.js';

/** A request to the model that plays one role: judge, reviewer, user or world. */
export interface Question<Answer> {
  role: Role;
  /** Trusted text from the suite's authors. It goes in the system message. */
  brief: object;
  /**
   * Untrusted: anything that an agent could have influenced. It is only ever sent as quoted JSON.
   */
  data: object;
  schema: z.ZodType<Answer>;
  /** Checks an answer that fits the schema. If it returns a problem, the model is asked again. */
  findProblem?: (answer: Answer) => string | undefined;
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

/** `findProblem` rejected every answer of the model. `last` is the final one. */
export class RejectedAnswers extends ModelError {
  constructor(
    message: string,
    readonly last: unknown,
  ) {
    super(message);
  }
}
