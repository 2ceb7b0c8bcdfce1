// Actions for the server's operator, who has direct database access and needs no API key.
import { sql } from 'kysely';
import type { Db } from '../db/tables.js';
import { PreflightError } from '../../schema/preflight.js';
import { suggest } from '../../text/nearest.js';
import { auditor } from './change.js';
import { mintKey } from './auth/keys.js';

export const FIRST_ORGANISATION = 'default';

/** Creates the first organisation and returns its admin key. Does nothing if one exists. */
export function createFirstOrganisation(db: Db): Promise<string | undefined> {
  return db.transaction().execute(async (tx) => {
    await sql`lock table organisations in share row exclusive mode`.execute(tx);
    const any = await tx.selectFrom('organisations').select('id').limit(1).executeTakeFirst();
    return any ? undefined : addOrganisation(tx, FIRST_ORGANISATION);
  });
}

/** Returns the new organisation's admin key. */
export function createOrganisation(db: Db, name: string): Promise<string> {
  return db.transaction().execute((tx) => addOrganisation(tx, name));
}

export function newAdminKey(db: Db, name: string): Promise<string> {
  return db.transaction().execute(async (tx) => {
    const all = await tx.selectFrom('organisations').select(['id', 'name']).execute();
    const organisation = all.find((each) => each.name === name);
    if (organisation) return adminKey(tx, organisation.id);
    const names = all.map((each) => each.name);
    throw new PreflightError(
      'usage',
      `There is no organisation "${name}". ${suggest(name, names)}`,
    );
  });
}

async function addOrganisation(tx: Db, name: string): Promise<string> {
  const made = await tx
    .insertInto('organisations')
    .values({ name })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (made) return adminKey(tx, made.id);
  throw new PreflightError(
    'usage',
    `There is an organisation "${name}" already. For a new key, run "dystopic org key".`,
  );
}

async function adminKey(tx: Db, orgId: number): Promise<string> {
  const audit = auditor(tx, { orgId, actor: 'the operator' });
  return (await mintKey(tx, audit, orgId, { name: 'admin', role: 'admin' })).api_key;
}
