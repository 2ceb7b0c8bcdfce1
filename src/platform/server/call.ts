import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type * as z from 'zod';
import type { Ids, Reply, Role, Route, Routes } from '../api/route.js';
import type { Platform } from '../shared/open.js';
import type { Db } from '../db/tables.js';
import type { Mirrors } from './repos/mirrors.js';

export interface Server extends Platform {
  mirrors: Mirrors;
  /** What an organisation's clone URLs may start with, beside public HTTPS addresses. */
  allowedClones: { org: string; prefix: URL }[];
  /** The most unfinished reviews that an organisation may have. */
  mostReviews: number;
  /** Where links start. With none, they go by each request's host. */
  publicUrl?: string;
  /** Where a new GitHub App is made. */
  gitHub: { webUrl: string; apiUrl: string };
}

export interface Caller {
  orgId: number;
  role: Role;
  name: string;
  email: string | null;
  /** How the audit log names it. */
  actor: string;
}

export type Audit = (
  action: string,
  object: string,
  before: unknown,
  after: unknown,
) => Promise<void>;

export interface Context {
  server: Server;
  /** Not to be used inside `change`: PGlite has one connection. */
  db: Db;
  caller: Caller;
  /** Where links start. */
  origin: string;
  /** One transaction. An organisation's changes take turns, so what `work` has checked still holds. */
  change: <Result>(work: (tx: Db, audit: Audit) => Promise<Result>) => Promise<Result>;
}

type Parsed<Of extends Route, Part extends 'body' | 'query'> =
  Of extends Record<Part, infer Schema> ? z.output<Schema> : undefined;

export interface Call<Of extends Route> extends Context {
  ids: Ids<Of>;
  query: Parsed<Of, 'query'>;
  body: Parsed<Of, 'body'>;
}

export type Handlers<All extends Routes> = {
  [Name in keyof All]: (
    call: Call<All[Name]>,
  ) => Promise<All[Name] extends { reply: unknown } ? Reply<All[Name]> : unknown>;
};

/** A request that is turned down. Its message names the cause and the next step. */
export class Refusal extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    message: string,
    readonly retryAfterS?: number,
  ) {
    super(message);
  }
}

/** Another organisation's object is missing in the same words as one that never was. */
export function found<Found>(row: Found | undefined, kind: string, id: number | string): Found {
  if (row !== undefined) return row;
  throw new Refusal(404, `There is no ${kind} ${id}. List them to find its id.`);
}
