import type { HonoRequest } from 'hono';
import type { ComponentChildren } from 'preact';
import { id as idSchema, type Input, type Reply } from '../api/route.js';
import type { Api, Operation } from '../api/routes.js';
import { withLineFeeds } from '../../harness/parse/file.js';
import { digestOf } from '../../schema/json/digest.js';
import type { Review } from '../../schema/review.js';
import { type Context, Refusal } from '../server/call.js';
import type { Person } from '../server/auth/logins.js';
import { parse } from '../server/parse.js';

/** One request of a member. */
export interface Visit {
  person: Person;
  context: Context;
  url: URL;
  /** As the API does it, with the same checks. */
  perform: <Name extends Operation>(
    name: Name,
    input: Input<Api[Name]>,
  ) => Promise<Reply<Api[Name]>>;
  may: (name: Operation) => boolean;
  /** An id in the path. */
  id: (name: string) => number;
}

export type View =
  | {
      title: string;
      body: ComponentChildren;
      refreshes?: boolean;
      /** Another site that one of its forms goes to. */ sendsTo?: string;
    }
  | { review: Review; body: ComponentChildren }
  | { to: string; notice?: string };

/** The hidden field that says which form of a page was sent. */
export const FORM_FIELD = '_form';

/** The hidden field that names what the form was filled from. */
export const SHOWN_FIELD = '_shown';

/** What was typed into a form. */
export class Values {
  constructor(readonly data: FormData) {}

  get form(): string {
    return this.text(FORM_FIELD);
  }

  /** Of the row whose button was pressed. */
  get id(): number {
    return parse(idSchema, this.number('id'));
  }

  /** Gives `stored` back, unless saving would undo someone else's change to it unseen. */
  unlessChanged<Stored>(stored: Stored): Stored {
    if (this.text(SHOWN_FIELD) === digestOf(stored)) return stored;
    throw new Refusal(
      409,
      'Someone has changed this since you opened it. Compare in another tab; saving again replaces their version with yours.',
    );
  }

  /** As typed, but for the line ends that a browser gives it. */
  raw(name: string): string {
    const value = this.data.get(name);
    return typeof value === 'string' ? withLineFeeds(value) : '';
  }

  text(name: string): string {
    return this.raw(name).trim();
  }

  optional(name: string): string | undefined {
    return this.text(name) || undefined;
  }

  isChecked(name: string): boolean {
    return this.data.has(name);
  }

  /** What is no number is left for the operation to turn down by name. */
  number(name: string): number | undefined {
    const text = this.optional(name);
    return (/^\d+$/.test(text ?? '') ? Number(text) : text) as number | undefined;
  }

  numbers(name: string): number[] {
    return this.data.getAll(name).map(Number);
  }
}

export async function valuesIn(request: Pick<HonoRequest, 'formData'>): Promise<Values> {
  return new Values(
    await request
      .formData()
      .catch(() => Promise.reject(new Refusal(400, 'That is no form. Load the page again.'))),
  );
}

/** What a form did. A secret is shown once, on the page itself, so that no address or cookie holds it. */
export type Done = { notice: string; to?: string } | { notice: string; secret: string };

/** A page, and the forms on it by their names. Each is sent to the page's own address. */
export interface Screen {
  path: string;
  show(visit: Visit): Promise<View>;
  forms?: Record<string, (visit: Visit, values: Values) => Promise<Done>>;
}
