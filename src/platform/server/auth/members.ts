import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import type { Member, MemberRole, memberRoutes } from '../../api/members.js';
import { ROLES } from '../../api/route.js';
import type { Db } from '../../db/tables.js';
import { type Audit, found, type Handlers } from '../call.js';
import { changeAs } from '../change.js';
import { hashOf, keysOf, revokeKeys, ensureUser } from './keys.js';
import { paged } from '../paged.js';

const INVITATION_MS = 7 * 24 * 60 * 60 * 1000;

const UNINVITED = { invitation: null, invited_until: null, invited_by: null };

/** The placeholder email that identifies a member's login to better-auth. */
export function loginOf(memberId: number): string {
  return `${memberId}@members.invalid`;
}

function membersOf(db: Db, orgId: number) {
  return db
    .selectFrom('users')
    .select(['id', 'email', 'role', 'invited_until', 'has_joined'])
    .where('org_id', '=', orgId)
    .where('role', 'is not', null)
    .orderBy('email')
    .$castTo<Member>();
}

async function memberOf(db: Db, orgId: number, id: number): Promise<Member> {
  return found(await membersOf(db, orgId).where('id', '=', id).executeTakeFirst(), 'member', id);
}

/**
 * Changes a member's role. Also revokes their keys that exceed the new role and, unless they are an
 * admin, the invitations that they sent.
 */
async function setRole(
  tx: Db,
  audit: Audit,
  orgId: number,
  id: number,
  role: MemberRole | null,
): Promise<void> {
  const keys = await keysOf(tx, orgId)
    .where('user_id', '=', id)
    .where('revoked_at', 'is', null)
    .execute();
  const outranks = (held: (typeof ROLES)[number]) =>
    role === null ||
    (held === 'ci' ? role === 'viewer' : ROLES.indexOf(held) < ROLES.indexOf(role));
  const { email } = await tx
    .updateTable('users')
    .set({ role })
    .where('id', '=', id)
    .returning('email')
    .executeTakeFirstOrThrow();
  if (role !== 'admin')
    await tx
      .updateTable('users')
      .set(UNINVITED)
      .where((it) => it.and({ org_id: orgId, invited_by: email }))
      .where('id', '<>', id)
      .execute();
  await revokeKeys(
    tx,
    audit,
    orgId,
    keys.filter((key) => outranks(key.role)),
  );
}

function invited(db: Db, token: string) {
  return db
    .selectFrom('users')
    .innerJoin('organisations', 'organisations.id', 'org_id')
    .select(['users.id', 'org_id', 'email', 'organisations.name as org'])
    .where('invitation', '=', hashOf(token))
    .where('invited_until', '>', sql<string>`now()`);
}

export function findInvitation(db: Db, token: string) {
  return invited(db, token).executeTakeFirst();
}

/** Consumes an invitation and returns the member's id, or undefined if it is no longer valid. */
export async function acceptInvitation(db: Db, token: string): Promise<number | undefined> {
  const seen = await findInvitation(db, token);
  if (!seen) return undefined;
  return changeAs(db, { orgId: seen.org_id, actor: seen.email })(async (tx, audit) => {
    if (!(await findInvitation(tx, token))) return undefined;
    await tx
      .updateTable('users')
      .set({ ...UNINVITED, has_joined: true })
      .where('id', '=', seen.id)
      .execute();
    await audit('set password', `member ${seen.id}`, null, { email: seen.email });
    return seen.id;
  });
}

export const memberHandlers = {
  listMembers: ({ db, caller, query }) => paged(membersOf(db, caller.orgId), query),

  inviteMember: ({ change, origin, caller: { orgId, email: inviter }, body }) =>
    change(async (tx, audit) => {
      const id = await ensureUser(tx, orgId, body.email);
      const before = await membersOf(tx, orgId).where('id', '=', id).executeTakeFirst();
      const token = randomBytes(24).toString('base64url');
      const until = new Date(Date.now() + INVITATION_MS).toISOString();
      await tx
        .updateTable('users')
        .set({ invitation: hashOf(token), invited_until: until, invited_by: inviter })
        .where('id', '=', id)
        .execute();
      await setRole(tx, audit, orgId, id, body.role);
      const after = await memberOf(tx, orgId, id);
      await audit('invite', `member ${id}`, before, after);
      return { ...after, join_url: `${origin}/join/${token}` };
    }),

  updateMember: ({ change, caller: { orgId }, ids: { member_id: id }, body }) =>
    change(async (tx, audit) => {
      const before = await memberOf(tx, orgId, id);
      await setRole(tx, audit, orgId, id, body.role);
      await audit('update', `member ${id}`, before, { ...before, ...body });
      return { ...before, ...body };
    }),

  removeMember: ({ change, caller: { orgId }, ids: { member_id: id } }) =>
    change(async (tx, audit) => {
      const before = await memberOf(tx, orgId, id);
      await setRole(tx, audit, orgId, id, null);
      await tx
        .updateTable('users')
        .set({ ...UNINVITED, has_joined: false })
        .where('id', '=', id)
        .execute();
      await tx.deleteFrom('logins').where('email', '=', loginOf(id)).execute();
      await audit('remove', `member ${id}`, before, null);
    }),
} satisfies Partial<Handlers<typeof memberRoutes>>;
