// The shape of an API route, and the field schemas that routes share.
import * as z from 'zod';

export const ROLES = ['admin', 'editor', 'viewer', 'ci'] as const;
export type Role = (typeof ROLES)[number];

export const ADMINS = ['admin'] as const;
export const EDITORS = ['admin', 'editor'] as const;
export const READERS = ['admin', 'editor', 'viewer'] as const;
export const SUBMITTERS = ['admin', 'editor', 'ci'] as const;

/**
 * One operation of the REST API. The server, the client and the OpenAPI document derive from it.
 */
export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Each `{name}` in the path is a numeric id. */
  path: string;
  /** The roles that may call the route. With `anyone`, no API key is needed. */
  roles: readonly Role[] | 'anyone';
  summary: string;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** Without a reply schema, the route answers 204. */
  reply?: z.ZodType;
}

export type Routes = Record<string, Route>;

type IdsIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | IdsIn<Rest>
  : never;

export type Ids<Of extends Route> = Record<IdsIn<Of['path']>, number>;

/** A call's arguments: the path's ids, `body` and `query`. */
export type Input<Of extends Route> = Ids<Of> &
  (Of extends { body: infer Body } ? { body: z.input<Body> } : unknown) &
  (Of extends { query: infer Query } ? { query?: Partial<z.output<Query>> } : unknown);

export type Reply<Of extends Route> = Of extends { reply: infer Schema }
  ? z.output<Schema>
  : undefined;

export const ID_IN_PATH = /\{(\w+)\}/g;

/** The largest value of a PostgreSQL `integer`. */
export const MAX_ID = 2 ** 31 - 1;

export const id = z.int().min(1).max(MAX_ID);

export const time = z.iso.datetime();

/**
 * Free text. PostgreSQL cannot store a NUL or a lone surrogate. This is a refinement because few
 * OpenAPI tools could read the regex.
 */
export const prose = z
  .string()
  .max(10_000)
  .refine((text) => !/[\0\p{Cs}]/u.test(text), 'must be plain text');

/** One non-empty line of text, such as a name. */
export const label = z
  .string()
  .max(300)
  .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), 'must be one line of plain text')
  .regex(/\S/, 'must not be empty');

export const email = z.email('must be an email address').max(300).toLowerCase();

export const commitSha = z
  .string()
  .regex(/^[0-9a-f]{40}$/, 'must be the 40 hex digits of a commit');

export const repoName = z
  .string()
  .regex(/^[\w.-]{1,100}\/[\w.-]{1,100}$/, 'must be owner/name, such as acme/support-agent');

export const MAX_PAGE_SIZE = 500;

export const paging = z.strictObject({
  page: z.int().min(1).max(1e6).default(1),
  page_size: z.int().min(1).max(MAX_PAGE_SIZE).default(50),
  offset: z.int().min(0).max(MAX_ID).default(0).describe('Items to skip before the first page.'),
});
export type Paging = z.infer<typeof paging>;

export interface Page<Item> {
  items: Item[];
  total: number;
  page: number;
  page_size: number;
}

export function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), total: z.int(), page: z.int(), page_size: z.int() });
}

export const failureSchema = z.object({ detail: z.string() });
