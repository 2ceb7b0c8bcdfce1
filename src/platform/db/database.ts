import type { EventEmitter } from 'node:events';
import { Kysely, PostgresDialect, type PostgresPool, sql } from 'kysely';
import { readJson } from '../../schema/json/integers.js';
import type { Db } from './tables.js';

export interface Database {
  db: Db;
  /**
   * One connection that lasts as long as this process. Advisory locks are taken on it, so they are
   * released when the process dies.
   */
  session: Db;
  /** For pg-boss, which needs the rows of a script with several statements. Kysely gives none. */
  executeSql: (text: string, values?: unknown[]) => Promise<{ rows: unknown[] }>;
  /** Emits each topic that any process announces (PostgreSQL's LISTEN/NOTIFY). */
  topics: EventEmitter;
  close(): Promise<void>;
}

export const CHANNEL = 'dystopic';

/**
 * `queue`: new tasks. `reviews`: a review began, ended or was cancelled. `posts`: the GitHub outbox
 * has work. `results:<id>`: that review has new task results.
 */
export type Topic = 'queue' | 'reviews' | 'posts' | `results:${number}`;

/** The first half of an advisory lock's key. The second is an id. */
export const LOCKS = { worker: 0x64797301, review: 0x64797302, outbox: 0x64797303 };

/**
 * Column parsers by type OID. Our largest `bigint` values are GitHub ids, which fit in a number;
 * `json` may hold longer integers.
 */
export const PARSERS: Record<number, (text: string) => unknown> = {
  20: Number,
  114: readJson,
  1184: (text) => new Date(text).toISOString(),
};

/** Notifies every process. Inside a transaction, the notification is sent on commit. */
export async function announce(db: Db, topic: Topic): Promise<void> {
  await sql`select pg_notify(${CHANNEL}, ${topic})`.execute(db);
}

export async function tryLock(session: Db, kind: number, id: number): Promise<boolean> {
  const { rows } = await sql<{
    held: boolean;
  }>`select pg_try_advisory_lock(${kind}, ${id}) as held`.execute(session);
  return rows[0]?.held === true;
}

export async function unlock(session: Db, kind: number, id: number): Promise<void> {
  await sql`select pg_advisory_unlock(${kind}, ${id})`.execute(session);
}

/** A Kysely instance over a single connection, which callers use one at a time. */
export function overOneConnection(
  query: (text: string, values: unknown[]) => Promise<{ rows: unknown[] }>,
): Db {
  let free = Promise.resolve();
  const connect = async () => {
    const earlier = free;
    let release = (): void => undefined;
    free = new Promise((resolve) => (release = resolve));
    await earlier;
    return { query, release };
  };
  const pool = { connect, end: () => free } as unknown as PostgresPool;
  return new Kysely({ dialect: new PostgresDialect({ pool }) });
}

/** Splits rows into batches, because PostgreSQL limits the parameters of one statement. */
export function* inBatches<Item>(items: Item[], size = 500): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
