import type { EventEmitter } from 'node:events';
import { Kysely, PostgresDialect, type PostgresPool, sql } from 'kysely';
import { readJson } from '../../schema/json/integers.js';
import type { Db } from './tables.js';

export interface Database {
  db: Db;
  /** One connection that lasts as long as this process, and whose locks end with it. */
  session: Db;
  /** For pg-boss, which needs the rows of a script with several statements. Kysely gives none. */
  executeSql: (text: string, values?: unknown[]) => Promise<{ rows: unknown[] }>;
  /** Emits each topic that any process announces. */
  topics: EventEmitter;
  close(): Promise<void>;
}

export const CHANNEL = 'dystopic';

/** There is something to take from the queue; a review has begun or ended; GitHub is to be told; a review has results. */
export type Topic = 'queue' | 'reviews' | 'posts' | `results:${number}`;

/** The first half of an advisory lock's key. The second is an id. */
export const LOCKS = { worker: 0x64797301, review: 0x64797302, publisher: 0x64797303 };

/** By PostgreSQL's id of a type. Our largest `bigint`s are GitHub's ids, which a number holds; `json` may hold longer ones. */
export const PARSERS: Record<number, (text: string) => unknown> = {
  20: Number,
  114: readJson,
  1184: (text) => new Date(text).toISOString(),
};

/** In a transaction, it is heard once that commits. */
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

/** Lends one connection to one caller at a time. */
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

/** A statement takes a limited number of values. */
export function* inBatches<Item>(items: Item[], size = 500): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
