import { createHash, randomBytes } from 'node:crypto';
import type { Role } from '../api/route.js';
import type { Db } from '../platform/tables.js';
import { type Audit, type Caller, Refusal } from './call.js';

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

export async function mintKey(
  tx: Db,
  audit: Audit,
  orgId: number,
  { name, role, email }: { name: string; role: Role; email?: string },
) {
  const secret = `pk_live_${randomBytes(20).toString('hex')}`;
  const user =
    email === undefined
      ? undefined
      : await tx
          .insertInto('users')
          .values({ org_id: orgId, email: email.toLowerCase() })
          .onConflict((conflict) =>
            conflict.columns(['org_id', 'email']).doUpdateSet({ org_id: orgId }),
          )
          .returning('id')
          .executeTakeFirstOrThrow();
  const { id } = await tx
    .insertInto('api_keys')
    .values({
      org_id: orgId,
      user_id: user?.id,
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
    throw new Refusal(401, 'This takes an API key. Send it as "Authorization: Bearer <key>".');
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
