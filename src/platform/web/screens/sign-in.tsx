import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context as Exchange, Hono } from 'hono';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { email as emailSchema } from '../../api/route.js';
import { digestOf } from '../../../schema/json/digest.js';
import { FieldRefusal, Refusal, type Server } from '../../server/call.js';
import { limitedTo, originOf } from '../../server/http.js';
import { callerWithKey } from '../../server/auth/keys.js';
import { Logins, SHORTEST_PASSWORD } from '../../server/auth/logins.js';
import { acceptInvitation, findInvitation } from '../../server/auth/members.js';
import { contextFor, perform } from '../../server/perform.js';
import { Field, Form, rejectionOf } from '../components/forms.js';
import { Heading } from '../components/layout.js';
import type { Renderer } from '../render.js';
import { type FormValues, valuesIn, type View } from '../screen.js';

const WINDOW_MINUTES = 15;
const MAX_FORM_BYTES = 2 ** 20;

type Page = Extract<View, { title: string }>;

function NewPassword() {
  const hint = `At least ${SHORTEST_PASSWORD} characters.`;
  return (
    <Field
      name="password"
      label="Password"
      type="password"
      autocomplete="new-password"
      hint={hint}
      required
    />
  );
}

const LOGIN: Page = {
  title: 'Sign in',
  body: (
    <>
      <Heading title="Sign in" />
      <Form name="login" submit="Sign in" class="card">
        <Field name="email" label="Email" type="email" autocomplete="username" required />
        <Field
          name="password"
          label="Password"
          type="password"
          autocomplete="current-password"
          required
        />
        <details>
          <summary>I am in several organisations</summary>
          <Field name="org" label="Organisation" />
        </details>
      </Form>
      <p class="quiet">
        No password, or forgotten it? Ask an admin for a link; or{' '}
        <a href="/setup">use an admin key</a>.
      </p>
    </>
  ),
};

const SETUP: Page = {
  title: 'Make your account',
  body: (
    <>
      <Heading
        title="Make your account"
        lead="This creates an admin account. The server printed an admin key when it first started."
      />
      <Form name="setup" submit="Make my account" class="card">
        <Field
          name="key"
          label="Admin key"
          isCode
          autocomplete="off"
          hint="It starts with pk_live_."
          required
        />
        <Field name="email" label="Email" type="email" autocomplete="username" required />
        <NewPassword />
      </Form>
    </>
  ),
};

/** Where to go after sign-in. Only a path on this site is accepted, to prevent an open redirect. */
function destination({ req }: Exchange): string {
  const next = req.query('next') ?? '';
  return /^\/\w[\x21-\x7e]*$/.test(next) ? next : '/';
}

export function addSignIn(app: Hono, server: Server, logins: Logins, render: Renderer): void {
  const limiter = (points: number) =>
    new RateLimiterMemory({ points, duration: WINDOW_MINUTES * 60 });
  // A whole office may share one IP address, so that limit is higher.
  const [byAccount, byAddress] = [limiter(10), limiter(200)];

  /**
   * Adds a rate-limited page. `attempt` returns the session's cookies, and only failed attempts
   * count against the limits.
   */
  const addSignInPage = (
    path: string,
    page: (exchange: Exchange) => Promise<Page>,
    attempt: (exchange: Exchange, values: FormValues) => Promise<string[]>,
  ) => {
    app.get(path, async (exchange) => render(exchange, await page(exchange)));
    app.post(path, limitedTo(MAX_FORM_BYTES), async (exchange) => {
      const values = await valuesIn(exchange.req);
      // --public-url implies a proxy, which appends the client's IP address to this header.
      const forwarded =
        server.publicUrl && exchange.req.header('X-Forwarded-For')?.split(',').at(-1);
      const address = forwarded || (getConnInfo(exchange).remote.address ?? '');
      const account = digestOf([exchange.req.path, values.text('email').toLowerCase()]);
      try {
        await Promise.all([byAddress.consume(address), byAccount.consume(account)]).catch(() => {
          throw new Refusal(429, `Too many attempts. Try again in ${WINDOW_MINUTES} minutes.`);
        });
        for (const cookie of await attempt(exchange, values))
          exchange.header('Set-Cookie', cookie, { append: true });
        await Promise.all([byAddress.reward(address), byAccount.reward(account)]);
        return exchange.redirect(destination(exchange), 303);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return render(exchange, await page(exchange), {
          rejection: rejectionOf(values, error),
          status: error.status,
        });
      }
    });
  };

  const join = async (token: string, password: string) => {
    const memberId = await acceptInvitation(server.db, token);
    if (memberId === undefined) throw expiredLink();
    return logins.setPassword(memberId, password);
  };

  addSignInPage(
    '/login',
    async () => {
      const anyone = await server.db
        .selectFrom('logins')
        .select('email')
        .limit(1)
        .executeTakeFirst();
      return anyone ? LOGIN : SETUP;
    },
    async (exchange, values) => {
      if (values.form === 'setup') return setUp(exchange, values);
      const email = emailSchema.safeParse(values.text('email')).data;
      const cookies =
        email && (await logins.signIn(email, values.raw('password'), values.optional('org')));
      if (cookies) return cookies;
      throw new Refusal(401, 'The email or the password is wrong.');
    },
  );

  addSignInPage('/setup', () => Promise.resolve(SETUP), setUp);
  async function setUp(exchange: Exchange, values: FormValues): Promise<string[]> {
    const caller = await callerWithKey(server.db, values.text('key')).catch((error: unknown) => {
      throw error instanceof Refusal
        ? new FieldRefusal(
            401,
            'key',
            'key is unknown or revoked. The operator gets a new one from "dystopic org key".',
          )
        : error;
    });
    Logins.checkPassword(values.raw('password'));
    const body = { email: values.text('email'), role: 'admin' } as const;
    const { join_url: link } = await perform(
      contextFor(server, caller, originOf(server, exchange)),
      'inviteMember',
      { body },
    );
    return join(link.slice(link.lastIndexOf('/') + 1), values.raw('password'));
  }

  addSignInPage(
    '/join/:token',
    async ({ req }) => {
      const invitation = await findInvitation(server.db, req.param('token') ?? '');
      if (!invitation) throw expiredLink();
      const body = (
        <>
          <Heading
            title="Choose your password"
            lead={`For ${invitation.email}, in the organisation ${invitation.org}.`}
          />
          <Form name="join" submit="Join" class="card">
            <NewPassword />
          </Form>
        </>
      );
      return { title: 'Choose your password', body };
    },
    ({ req }, values) => {
      Logins.checkPassword(values.raw('password'));
      return join(req.param('token') ?? '', values.raw('password'));
    },
  );

  app.post('/logout', async (exchange) => {
    for (const cookie of await logins.signOut(exchange.req.raw.headers))
      exchange.header('Set-Cookie', cookie, { append: true });
    return exchange.redirect('/login', 303);
  });
}

function expiredLink(): Refusal {
  return new Refusal(404, 'This link is used up, or over a week old. Ask an admin for a new one.');
}
