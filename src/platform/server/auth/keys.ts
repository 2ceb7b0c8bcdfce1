import { createHash, randomBytes } from 'node:crypto';
import type { Role } from '../../api/route.js';
import type { Db } from '../../db/tables.js';
import { type Audit, type Caller, Refusal } from '../call.js';

/** A key is 160 random bits, so a slow hash would add nothing. */
export function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

export function keysOf(db: Db, orgId: number) {
  return db
    .selectFrom('api_keys')
    .leftJoin('users', 'users.id', 'user_id')
    .select(['api_keys.id', 'name', 'api_keys.role', 'email', 'hint', 'created_at', 'revoked_at'])
    .where('api_keys.org_id', '=', orgId);
}

/** Returns the id of the user with this email, creating the user if needed. */
export async function ensureUser(tx: Db, orgId: number, email: string): Promise<number> {
  const { id } = await tx
    .insertInto('users')
    .values({ org_id: orgId, email })
    .onConflict((conflict) => conflict.columns(['email', 'org_id']).doUpdateSet({ email }))
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

/** Throws, which rolls back the transaction, if no admin key or admin member would remain. */
export async function revokeKeys(
  tx: Db,
  audit: Audit,
  orgId: number,
  keys: { id: number }[],
): Promise<void> {
  const now = new Date().toISOString();
  for (const key of keys) {
    await tx.updateTable('api_keys').set({ revoked_at: now }).where('id', '=', key.id).execute();
    await audit('revoke', `key ${key.id}`, key, { ...key, revoked_at: now });
  }
  const admins = tx
    .selectFrom('api_keys')
    .select('id')
    .where((it) => it.and({ org_id: orgId, role: 'admin', revoked_at: null }))
    .union(
      tx
        .selectFrom('users')
        .select('id')
        .where((it) => it.and({ org_id: orgId, role: 'admin', has_joined: true })),
    );
  if (!(await admins.executeTakeFirst()))
    throw new Refusal(409, 'That is the last admin key or member. Make another first.');
}

export async function mintKey(
  tx: Db,
  audit: Audit,
  orgId: number,
  { name, role, email }: { name: string; role: Role; email?: string },
) {
  const secret = `pk_live_${randomBytes(20).toString('hex')}`;
  const userId = email === undefined ? null : await ensureUser(tx, orgId, email);
  const { id } = await tx
    .insertInto('api_keys')
    .values({
      org_id: orgId,
      user_id: userId,
      name,
      role,
      hash: hashOf(secret),
      hint: secret.slice(-4),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  const key = await keysOf(tx, orgId).where('api_keys.id', '=', id).executeTakeFirstOrThrow();
  await audit('create', `key ${id}`, null, key);
  return { ...key, api_key: secret };
}

export async function callerWithKey(db: Db, secret: string | undefined): Promise<Caller> {
  if (!secret)
    throw new Refusal(
      401,
      'This request needs an API key. Send it as "Authorization: Bearer <key>".',
    );
  const key = await db
    .selectFrom('api_keys')
    .leftJoin('users', 'users.id', 'user_id')
    .select(['api_keys.id', 'api_keys.org_id', 'name', 'api_keys.role', 'email'])
    .where('hash', '=', hashOf(secret))
    .where('revoked_at', 'is', null)
    .executeTakeFirst();
  if (!key)
    throw new Refusal(401, 'The API key is unknown or revoked. Ask an admin for a new one.');
  const { id, org_id: orgId, name, role, email } = key;
  return { orgId, role, name, email, actor: `${email ?? name} (key ${id})` };
}
