import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { withRootCause } from '../../process/thrown.js';
import { PreflightError } from '../../schema/preflight.js';
import { CHANNEL, type Database, overOneConnection, PARSERS } from './database.js';

const CONNECT_TIMEOUT_MS = 10_000;

/** A process that freezes, or whose machine vanishes, loses its locks after this long. */
const IDLE_TIMEOUT_S = 120;

export async function openPostgres(url: string): Promise<Database> {
  const types = new pg.TypeOverrides();
  for (const [type, parser] of Object.entries(PARSERS)) types.setTypeParser(Number(type), parser);
  const options = {
    connectionString: url,
    types,
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    idle_in_transaction_session_timeout: IDLE_TIMEOUT_S * 1000,
  };
  const client = await connect(options);
  const topics = new EventEmitter().setMaxListeners(0);
  client.on('notification', ({ payload = '' }) => topics.emit(payload));
  // This process has lost its locks and others have taken over its work, so it must exit.
  client.on('error', (error) => {
    throw new PreflightError(
      'database_failed',
      `The connection to the database was lost (${error.message}). Start this process again; no work is lost.`,
    );
  });
  await client.query(`set idle_session_timeout = '${IDLE_TIMEOUT_S}s'; listen ${CHANNEL}`);
  const session = overOneConnection((text, values) => client.query(text, values));
  const heartbeat = setInterval(
    () =>
      void session
        .selectNoFrom((it) => it.lit(1).as('alive'))
        .execute()
        .catch(() => undefined),
    (IDLE_TIMEOUT_S / 6) * 1000,
  );

  // These errors can be ignored: the pool replaces a broken connection, and its query rejects.
  const pool = new pg.Pool({ ...options, connectionTimeoutMillis: 0 })
    .on('error', () => undefined)
    .on('connect', (each) => each.on('error', () => undefined));
  return {
    db: new Kysely({ dialect: new PostgresDialect({ pool }) }),
    session,
    executeSql: (text, values) => pool.query(text, values),
    topics,
    async close() {
      clearInterval(heartbeat);
      await Promise.all([pool.end(), client.end()]);
    },
  };
}

async function connect(options: pg.ClientConfig): Promise<pg.Client> {
  try {
    const client = new pg.Client(options);
    await client.connect();
    return client;
  } catch (error) {
    throw new PreflightError(
      'database_failed',
      `The database in DATABASE_URL cannot be reached (${withRootCause(error)}). It must look like postgres://user:password@host:5432/name.`,
    );
  }
}

/**
 * Throws if the database accepts a wrong password. Sandboxed code has network access, so any pull
 * request could connect to such a database.
 */
export async function refuseOpenDatabase(url: string): Promise<void> {
  const { host, port, user, database } = new pg.Client({ connectionString: url });
  const probe = new pg.Client({
    host: host.startsWith('/') ? 'localhost' : host,
    port,
    user,
    database,
    password: randomUUID(),
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  }).on('error', () => undefined);
  const isOpen = await probe.connect().then(
    () => true,
    () => false,
  );
  await probe.end();
  if (!isOpen) return;
  throw new PreflightError(
    'database_failed',
    'The database lets anyone on this machine in without a password, and so would let in the code of a pull request. In pg_hba.conf, replace "trust" with "scram-sha-256".',
  );
}
