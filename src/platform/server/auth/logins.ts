import { betterAuth } from 'better-auth';
import { isAPIError } from 'better-auth/api';
import type { Platform } from '../../shared/open.js';
import { type Caller, FieldRefusal } from '../call.js';
import { loginOf } from './members.js';

export const SHORTEST_PASSWORD = 12;
const LONGEST_PASSWORD = 128;
const SESSION_DAYS = 7;

export interface Person extends Caller {
  memberId: number;
  org: string;
}

/**
 * Passwords and sessions. Email addresses are not verified, so the same address in two
 * organisations may be two people. Each member therefore has a separate login, named by member id.
 */
export class Logins {
  private readonly auth;

  constructor(
    private readonly platform: Platform,
    publicUrl: string | undefined,
  ) {
    this.auth = betterAuth({
      baseURL: publicUrl ?? 'http://localhost',
      secret: platform.vault.derive('sessions'),
      database: { db: platform.db, type: 'postgres' },
      emailAndPassword: {
        enabled: true,
        minPasswordLength: SHORTEST_PASSWORD,
        maxPasswordLength: LONGEST_PASSWORD,
      },
      user: { modelName: 'logins' },
      account: { modelName: 'login_accounts' },
      verification: { modelName: 'login_verifications' },
      session: {
        modelName: 'login_sessions',
        expiresIn: SESSION_DAYS * 86_400,
        disableSessionRefresh: true,
      },
      advanced: {
        cookiePrefix: 'dystopic',
        useSecureCookies: publicUrl?.startsWith('https:') ?? false,
      },
      telemetry: { enabled: false },
      logger: { disabled: true },
    });
  }

  static checkPassword(password: string): void {
    if (password.length >= SHORTEST_PASSWORD && password.length <= LONGEST_PASSWORD) return;
    throw new FieldRefusal(
      422,
      'password',
      `password must have from ${SHORTEST_PASSWORD} to ${LONGEST_PASSWORD} characters.`,
    );
  }

  /** Sets the password, ends the member's other sessions, and returns a new session's cookies. */
  async setPassword(memberId: number, password: string): Promise<string[]> {
    const email = loginOf(memberId);
    await this.platform.db.deleteFrom('logins').where('email', '=', email).execute();
    const { headers } = await this.auth.api.signUpEmail({
      body: { name: String(memberId), email, password },
      returnHeaders: true,
    });
    return headers.getSetCookie();
  }

  /** Returns the session's cookies, or undefined if the password is wrong. */
  async signIn(email: string, password: string, org?: string): Promise<string[] | undefined> {
    const members = await this.members().where('email', '=', email).orderBy('users.id').execute();
    const ids = members.flatMap((member) =>
      org === undefined || member.org === org ? member.id : [],
    );
    // Try a dummy id for an unknown email, so that timing does not reveal who is a member.
    for (const id of ids.length > 0 ? ids : [0]) {
      const session = await this.auth.api
        .signInEmail({ body: { email: loginOf(id), password }, returnHeaders: true })
        .catch((error: unknown) =>
          isAPIError(error) ? undefined : Promise.reject(error as Error),
        );
      if (session) return session.headers.getSetCookie();
    }
    return undefined;
  }

  async signOut(headers: Headers): Promise<string[]> {
    return (await this.auth.api.signOut({ headers, returnHeaders: true })).headers.getSetCookie();
  }

  /** Returns the signed-in member with their current role, not the role they had at sign-in. */
  async personIn(headers: Headers): Promise<Person | undefined> {
    const session = await this.auth.api.getSession({ headers });
    const member =
      session &&
      (await this.members().where('users.id', '=', Number(session.user.name)).executeTakeFirst());
    if (!member?.role) return undefined;
    const { id, org_id: orgId, org, email, role } = member;
    return { memberId: id, orgId, org, role, email, name: email, actor: email };
  }

  private members() {
    return this.platform.db
      .selectFrom('users')
      .innerJoin('organisations', 'organisations.id', 'org_id')
      .select(['users.id', 'org_id', 'organisations.name as org', 'email', 'role'])
      .where('role', 'is not', null);
  }
}
