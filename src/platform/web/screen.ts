// The types of a dashboard page and its forms.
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

/** One dashboard request from a signed-in member. */
export interface PageRequest {
  person: Person;
  context: Context;
  url: URL;
  /** Runs an API operation as this member, with the API's own checks. */
  perform: <Name extends Operation>(
    name: Name,
    input: Input<Api[Name]>,
  ) => Promise<Reply<Api[Name]>>;
  may: (name: Operation) => boolean;
  /** Reads an id from the URL's path. */
  id: (name: string) => number;
}

export type View =
  | {
      title: string;
      body: ComponentChildren;
      /** The browser reloads the page every few seconds. */
      refreshes?: boolean;
      /** Another origin that a form on this page posts to, for the Content-Security-Policy. */
      sendsTo?: string;
    }
  | { review: Review; body: ComponentChildren }
  | { to: string; notice?: string };

/** The hidden field that says which form of a page was sent. */
export const FORM_FIELD = '_form';

/** The hidden field with a digest of the stored value that the form showed. */
export const SHOWN_FIELD = '_shown';

/** What was typed into a form. */
export class FormValues {
  constructor(readonly data: FormData) {}

  get form(): string {
    return this.text(FORM_FIELD);
  }

  /** The id of the table row whose button was pressed. */
  get id(): number {
    return parse(idSchema, this.number('id'));
  }

  /** Returns `stored`, or throws a 409 if someone has changed it since the form was loaded. */
  unlessChanged<Stored>(stored: Stored): Stored {
    if (this.text(SHOWN_FIELD) === digestOf(stored)) return stored;
    throw new Refusal(
      409,
      'Someone has changed this since you opened it. Compare in another tab; saving again replaces their version with yours.',
    );
  }

  /** The value as typed, with the browser's CRLF line ends converted to LF. */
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

  /** Text that is not a number is passed through, so that the operation's error names the field. */
  number(name: string): number | undefined {
    const text = this.optional(name);
    return (/^\d+$/.test(text ?? '') ? Number(text) : text) as number | undefined;
  }

  numbers(name: string): number[] {
    return this.data.getAll(name).map(Number);
  }
}

export async function valuesIn(request: Pick<HonoRequest, 'formData'>): Promise<FormValues> {
  return new FormValues(
    await request
      .formData()
      .catch(() =>
        Promise.reject(new Refusal(400, 'The request is not a valid form. Load the page again.')),
      ),
  );
}

/**
 * A form's result. A secret is rendered directly, with no redirect, so it is never in a URL or a
 * cookie.
 */
export type FormResult = { notice: string; to?: string } | { notice: string; secret: string };

/** A dashboard page, with its form handlers by name. Forms post to the page's own URL. */
export interface Screen {
  path: string;
  show(request: PageRequest): Promise<View>;
  forms?: Record<string, (request: PageRequest, values: FormValues) => Promise<FormResult>>;
}
