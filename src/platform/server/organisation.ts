import { sql } from 'kysely';
import type { organisationRoutes } from '../api/organisation.js';
import { found, type Handlers } from './call.js';
import { keysOf, mintKey, revokeKeys } from './auth/keys.js';
import { paged } from './paged.js';
import { quotaOf } from './quota.js';

const CREDENTIAL = ['id', 'name', 'updated_at'] as const;

export const organisationHandlers = {
  async health({ server: { queue, version } }) {
    const slots = await queue.slots().catch(() => undefined);
    return { version, checks: { database: slots !== undefined, workers: Boolean(slots) } };
  },

  async whoami({ db, caller: { orgId, name, email, role } }) {
    const org = await db
      .selectFrom('organisations')
      .select('name')
      .where('id', '=', orgId)
      .executeTakeFirstOrThrow();
    return { name, email, role, org_id: orgId, org: org.name };
  },

  listKeys: ({ db, caller, query }) =>
    paged(keysOf(db, caller.orgId).orderBy('api_keys.id'), query),

  createKey({ change, caller, body }) {
    // A `ci` key has no owner by default, so it survives its creator's removal. Other keys belong
    // to their creator and are revoked with them.
    const email = body.email ?? (body.role === 'ci' ? null : caller.email) ?? undefined;
    return change((tx, audit) => mintKey(tx, audit, caller.orgId, { ...body, email }));
  },

  revokeKey: ({ change, caller, ids: { key_id: id } }) =>
    change(async (tx, audit) => {
      const key = found(
        await keysOf(tx, caller.orgId).where('api_keys.id', '=', id).executeTakeFirst(),
        'key',
        id,
      );
      if (key.revoked_at === null) await revokeKeys(tx, audit, caller.orgId, [key]);
    }),

  listCredentials: ({ db, caller, query }) =>
    paged(
      db
        .selectFrom('credentials')
        .select(CREDENTIAL)
        .where('org_id', '=', caller.orgId)
        .orderBy('name'),
      query,
    ),

  setCredential: ({ server, change, caller: { orgId }, body: { name, value } }) =>
    change(async (tx, audit) => {
      const before = await tx
        .selectFrom('credentials')
        .select(CREDENTIAL)
        .where('org_id', '=', orgId)
        .where('name', '=', name)
        .executeTakeFirst();
      const sealed = server.vault.seal(value);
      const after = await tx
        .insertInto('credentials')
        .values({ org_id: orgId, name, sealed })
        .onConflict((conflict) =>
          conflict.columns(['org_id', 'name']).doUpdateSet({ sealed, updated_at: sql`now()` }),
        )
        .returning(CREDENTIAL)
        .executeTakeFirstOrThrow();
      await audit('set', `credential ${after.id}`, before, after);
      return after;
    }),

  deleteCredential: ({ change, caller, ids: { credential_id: id } }) =>
    change(async (tx, audit) => {
      const before = await tx
        .deleteFrom('credentials')
        .where('org_id', '=', caller.orgId)
        .where('id', '=', id)
        .returning(CREDENTIAL)
        .executeTakeFirst();
      await audit('delete', `credential ${id}`, found(before, 'credential', id), null);
    }),

  getQuota: ({ db, caller }) => quotaOf(db, caller.orgId),

  setQuota: ({ change, caller: { orgId }, body }) =>
    change(async (tx, audit) => {
      const { used, ...before } = await quotaOf(tx, orgId);
      const after = { ...before, ...body };
      await tx.updateTable('organisations').set(after).where('id', '=', orgId).execute();
      await audit('set', 'quota', before, after);
      return { ...after, used };
    }),

  listAudit: ({ db, caller, query }) =>
    paged(
      db
        .selectFrom('audit')
        .select(['id', 'at', 'actor', 'action', 'object', 'before', 'after'])
        .where('org_id', '=', caller.orgId)
        .orderBy('id', 'desc'),
      query,
    ),
} satisfies Partial<Handlers<typeof organisationRoutes>>;
