// The files uploaded with an agent, stored by content hash.
import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { Definition } from '../api/agents.js';
import type { Db } from './tables.js';

/** Stores the content and returns its SHA-256. */
export async function storeFile(tx: Db, orgId: number, content: Buffer): Promise<string> {
  const sha256 = createHash('sha256').update(content).digest('hex');
  await tx
    .insertInto('files')
    .values({ org_id: orgId, sha256, content })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return sha256;
}

/** Returns the files' contents by SHA-256. Files that are not stored are left out. */
export async function readFiles(
  db: Db,
  orgId: number,
  files: Definition['files'],
): Promise<Map<string, Buffer>> {
  const names = Object.values(files).map(({ sha256 }) => sha256);
  if (names.length === 0) return new Map();
  const rows = await db
    .selectFrom('files')
    .select(['sha256', 'content'])
    .where('org_id', '=', orgId)
    .where('sha256', '=', sql<string>`any(${names}::text[])`)
    .execute();
  return new Map(rows.map(({ sha256, content }) => [sha256, Buffer.from(content)]));
}
