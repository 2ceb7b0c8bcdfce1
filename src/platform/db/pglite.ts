import { EventEmitter, once } from 'node:events';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { PreflightError } from '../../schema/preflight.js';
import { messageOf } from '../../text/errors.js';
import { CHANNEL, type Database, overOneConnection, PARSERS } from './database.js';

/** Relative to the data folder, since a socket's path has to be short. */
const LOCK = 'in-use.sock';

/** Opens PGlite, an in-process PostgreSQL, with its files in the data folder. */
export async function openEmbedded(dataDir: string): Promise<Database> {
  // PGlite loads its WebAssembly from its own folder, so it cannot be bundled.
  const { PGlite } = await import(/* webpackIgnore: true */ '@electric-sql/pglite').catch(
    (error: unknown) => {
      throw new PreflightError(
        'database_failed',
        `PGlite is not installed (${messageOf(error)}). Run "npm ci" in this package's folder, or set DATABASE_URL.`,
      );
    },
  );
  const lock = await lockFolder(dataDir);
  const folder = join(dataDir, 'database');
  if (!existsSync(folder)) {
    // Create and then rename, so that an interrupted first start leaves no partial database.
    const unfinished = `${folder}.new`;
    rmSync(unfinished, { recursive: true, force: true });
    await (await PGlite.create(unfinished)).close();
    renameSync(unfinished, folder);
  }
  const lite = await PGlite.create(folder, { parsers: PARSERS });
  const topics = new EventEmitter().setMaxListeners(0);
  await lite.listen(CHANNEL, (topic) => topics.emit(topic));
  // Only a query without parameters may hold several statements.
  const query = async (text: string, values: unknown[] = []) => {
    const results = values.length > 0 ? [await lite.query(text, values)] : await lite.exec(text);
    return { ...results.at(-1), rows: results.flatMap(({ rows }) => rows) };
  };
  const db = overOneConnection(query);
  return {
    db,
    session: db,
    executeSql: (text, values) => db.connection().execute(() => query(text, values)),
    topics,
    async close() {
      await db.connection().execute(() => lite.close());
      lock.close();
    },
  };
}

/**
 * Locks the data folder, since two processes would corrupt the database. Unlike a lock file, a
 * socket stops answering when its owner is killed.
 */
async function lockFolder(dataDir: string): Promise<Server> {
  process.chdir(dataDir);
  const probe = connect(LOCK);
  const isHeld = await once(probe, 'connect').then(
    () => true,
    () => false,
  );
  probe.destroy();
  if (isHeld)
    throw new PreflightError(
      'database_failed',
      `Another process is using the database in ${dataDir}. Stop it first, or use PostgreSQL, with DATABASE_URL.`,
    );
  rmSync(LOCK, { force: true });
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(LOCK), 'listening');
  return server;
}
