// What every API handler receives, and the errors that handlers throw.
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type * as z from 'zod';
import type { Ids, Reply, Role, Route, Routes } from '../api/route.js';
import type { Path } from '../../schema/json/json.js';
import type { Platform } from '../shared/open.js';
import type { Db } from '../db/tables.js';
import type { Mirrors } from './repos/mirrors.js';

export interface Server extends Platform {
  mirrors: Mirrors;
  /** Clone URL prefixes that an organisation may use, besides public HTTPS addresses. */
  allowedClones: { org: string; prefix: URL }[];
  /** The most unfinished reviews that an organisation may have. */
  maxReviews: number;
  /** The origin for links. If unset, each request's host is used. */
  publicUrl?: string;
  /** The GitHub instance on which a new App is created. */
  gitHub: { webUrl: string; apiUrl: string };
}

export interface Caller {
  orgId: number;
  role: Role;
  name: string;
  email: string | null;
  /** The caller's name in the audit log. */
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
  /** Do not use inside `change`: PGlite has one connection, so the query would deadlock. */
  db: Db;
  caller: Caller;
  /** The origin for links in the reply. */
  origin: string;
  /**
   * Runs `work` in a transaction. An organisation's transactions run one at a time, so whatever
   * `work` checks stays true until it commits.
   */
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

/** A rejected request, with its HTTP status. The message names the cause and the next step. */
export class Refusal extends Error {
  /** The field at fault, if known. The dashboard highlights it. */
  readonly field?: string;

  constructor(
    readonly status: ContentfulStatusCode,
    message: string,
    readonly retryAfterS?: number,
  ) {
    super(message);
  }
}

/** A refusal that sets `field`. */
export class FieldRefusal extends Refusal {
  constructor(
    status: ContentfulStatusCode,
    override readonly field: string | undefined,
    message: string,
  ) {
    super(status, message);
  }
}

/** The form field for an error's path: `setup` for `config.agent.setup`, none for a deeper path. */
export function fieldAt(path: Path = []): string | undefined {
  const keys = path.filter((key) => typeof key === 'string');
  const [field, nested] = keys.slice(keys.findIndex((key) => key !== 'config' && key !== 'agent'));
  return nested === undefined ? field : undefined;
}

/**
 * Throws a 404 for a missing row. Another organisation's object gets the same message, so that its
 * existence is not revealed.
 */
export function found<Found>(row: Found | undefined, kind: string, id: number | string): Found {
  if (row !== undefined) return row;
  throw new Refusal(404, `There is no ${kind} ${id}. List them to find its id.`);
}
