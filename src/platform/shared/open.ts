// Opens the database, vault and queue, for a server or a worker.
import { mkdirSync } from 'node:fs';
import { engineHashOf } from '../../review/run/run.js';
import { digestOf } from '../../schema/json/digest.js';
import { PreflightError } from '../../schema/preflight.js';
import { messageOf } from '../../text/errors.js';
import type { Database } from '../db/database.js';
import { openEmbedded } from '../db/pglite.js';
import { migrate, requireMigrated } from '../db/migrations.js';
import { openPostgres } from '../db/postgres.js';
import { Queue } from '../db/queue.js';
import { Vault } from '../db/vault.js';

export interface PlatformSettings {
  dataDir: string;
  /** If unset, PGlite keeps the database in the data folder. */
  databaseUrl?: string;
  secret?: string;
  /** The folder that holds our bundles. */
  dist: string;
  version: string;
}

/** What the server and the workers share. */
export interface Platform extends Database, Pick<PlatformSettings, 'dataDir' | 'dist' | 'version'> {
  queue: Queue;
  vault: Vault;
  /** A digest of this build. Reviews that another build began are restarted. */
  release: string;
}

/** Only a server sets `migrates`, so that starting a worker never upgrades the database. */
export async function openPlatform(
  { dataDir, databaseUrl, secret, dist, version }: PlatformSettings,
  { migrates }: { migrates: boolean },
): Promise<Platform> {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new PreflightError(
      'disk_failed',
      `The data folder cannot be made (${messageOf(error)}). Name another with --data-dir.`,
    );
  }
  const database = await (databaseUrl === undefined
    ? openEmbedded(dataDir)
    : openPostgres(databaseUrl));
  const { db } = database;
  try {
    await (migrates ? migrate(db) : requireMigrated(db));
    const vault = await Vault.open(db, dataDir, secret);
    const release = digestOf([version, engineHashOf(dist)]);
    const queue = await Queue.open(database, release, migrates);
    const close = () => queue.close().finally(() => database.close());
    return { ...database, close, queue, vault, dataDir, dist, version, release };
  } catch (error) {
    await database.close();
    throw error;
  }
}
