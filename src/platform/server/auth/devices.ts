// The device login flow: "dystopic auth login" shows a code, a member approves the code in the
// browser, and the CLI receives an API key.
import { randomBytes, randomInt } from 'node:crypto';
import { sql } from 'kysely';
import type { memberRoutes } from '../../api/members.js';
import type { Db } from '../../db/tables.js';
import { type Handlers, Refusal } from '../call.js';
import { auditor } from '../change.js';
import { hashOf, mintKey } from './keys.js';

const LIFETIME_S = 600;
const POLL_EVERY_S = 1;
const MAX_PENDING_LOGINS = 1000;

/** No vowels, so that a code cannot spell a word. */
const LETTERS = 'BCDFGHJKLMNPQRSTVWXZ';

const NOW = sql<string>`now()`;

function waiting(db: Db, code: string) {
  return db
    .selectFrom('devices')
    .where('user_code', '=', code)
    .where('expires_at', '>', NOW)
    .where('user_id', 'is', null);
}

/** The name of the machine that waits with this code. */
export async function findDevice(db: Db, code: string): Promise<string | undefined> {
  return /^[A-Z-]+$/.test(code)
    ? (await waiting(db, code).select('name').executeTakeFirst())?.name
    : undefined;
}

/** Approves the login as `memberId`, or denies it if no member is given. */
export async function answerDevice(db: Db, code: string, memberId?: number): Promise<void> {
  const answer = memberId === undefined ? { expires_at: NOW } : { user_id: memberId };
  await db
    .updateTable('devices')
    .set(answer)
    .where('hash', 'in', waiting(db, code).select('hash'))
    .execute();
}

export const deviceHandlers = {
  async beginLogin({ db, origin, body: { name } }) {
    await db.deleteFrom('devices').where('expires_at', '<=', NOW).execute();
    if (
      await db
        .selectFrom('devices')
        .select('name')
        .offset(MAX_PENDING_LOGINS)
        .limit(1)
        .executeTakeFirst()
    )
      throw new Refusal(
        429,
        'Too many logins are waiting. Try again later, or use --api-key.',
        LIFETIME_S,
      );
    const part = () => Array.from({ length: 4 }, () => LETTERS[randomInt(LETTERS.length)]).join('');
    const [device_code, user_code] = [randomBytes(24).toString('hex'), `${part()}-${part()}`];
    const expires_at = new Date(Date.now() + LIFETIME_S * 1000).toISOString();
    await db
      .insertInto('devices')
      .values({ hash: hashOf(device_code), user_code, name, expires_at })
      .execute();
    const verification_uri_complete = `${origin}/device?code=${user_code}`;
    return {
      device_code,
      user_code,
      verification_uri_complete,
      expires_in: LIFETIME_S,
      interval: POLL_EVERY_S,
    };
  },

  finishLogin: ({ db, body }) =>
    db.transaction().execute(async (tx) => {
      const hash = hashOf(body.device_code);
      const device = await tx
        .selectFrom('devices')
        .selectAll()
        .where('hash', '=', hash)
        .where('expires_at', '>', NOW)
        .forUpdate()
        .executeTakeFirst();
      if (device?.user_id === null) return { api_key: null };
      const member =
        device &&
        (await tx
          .selectFrom('users')
          .selectAll()
          .where('id', '=', device.user_id)
          .forShare()
          .executeTakeFirst());
      if (!device || !member?.role)
        throw new Refusal(
          410,
          'The login was turned down, or has expired. Run "dystopic auth login" again.',
        );
      await tx.deleteFrom('devices').where('hash', '=', hash).execute();
      const { org_id: orgId, email, role } = member;
      const { api_key } = await mintKey(tx, auditor(tx, { orgId, actor: email }), orgId, {
        name: device.name,
        role,
        email,
      });
      return { api_key };
    }),
} satisfies Partial<Handlers<typeof memberRoutes>>;
