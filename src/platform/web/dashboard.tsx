import { type Context as Exchange, type Env, Hono } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { csrf } from 'hono/csrf';
import { HTTPException } from 'hono/http-exception';
import { routePath } from 'hono/route';
import { log } from '../db/log.js';
import { Refusal, type Server } from '../server/call.js';
import { idIn, limitedTo, MAX_BODY_BYTES, MAX_SUBMISSION_BYTES, originOf } from '../server/http.js';
import { Logins } from '../server/auth/logins.js';
import { asRefusal, contextFor, may, perform } from '../server/perform.js';
import { messageOf } from '../../text/errors.js';
import { clip } from '../../text/phrases.js';
import { adminScreens } from './screens/admin.js';
import { agentScreens } from './screens/agents.js';
import { agentSettingsScreens } from './screens/agent-settings.js';
import { deviceScreen } from './screens/device.js';
import { rejectionOf } from './components/forms.js';
import { gitHubScreens } from './screens/github.js';
import { Heading } from './components/layout.js';
import { memberScreens } from './screens/members.js';
import { type RenderOptions, type Renderer, rendererFor } from './render.js';
import { addReportsForKeys, reviewScreens } from './screens/reviews.js';
import { scenarioFormScreens } from './screens/scenario-form.js';
import { scenarioListScreen } from './screens/scenario-list.js';
import { type Screen, valuesIn, type PageRequest } from './screen.js';
import { addSignIn } from './screens/sign-in.js';
import { suiteScreens } from './screens/suites.js';

const SCREENS: Screen[] = [
  ...agentSettingsScreens,
  ...agentScreens,
  scenarioListScreen,
  ...scenarioFormScreens,
  ...suiteScreens,
  ...reviewScreens,
  ...memberScreens,
  ...adminScreens,
  ...gitHubScreens,
  deviceScreen,
];

const NOTICE_COOKIE = 'dystopic.notice';
const LONGEST_NOTICE = 400;

export function createDashboard(server: Server): Hono {
  const app = new Hono();
  const logins = new Logins(server, server.publicUrl);
  const render = rendererFor(server.dist);

  app.use(
    csrf({ origin: (origin, exchange) => origin === originOf(server, exchange) }),
    async (exchange, next) => {
      await next();
      exchange.header('Content-Security-Policy', "frame-ancestors 'none'");
      exchange.header('Referrer-Policy', 'same-origin');
    },
  );
  app.get('/', (exchange) => exchange.redirect('/agents'));
  addSignIn(app, server, logins, render);
  addReportsForKeys(app, server);

  for (const screen of SCREENS)
    app.on(['GET', 'POST'], screen.path, async (exchange) => {
      const request = await pageRequestOf(exchange, server, logins);
      if (!request) return toSignIn(exchange);
      try {
        return await (exchange.req.method === 'POST'
          ? receive(exchange, screen, request, render)
          : show(exchange, screen, request, render));
      } catch (error) {
        return showFailure(exchange, error, render, request);
      }
    });

  app.get('*', () => Promise.reject(new Refusal(404, 'There is no such page.')));
  app.onError((error, exchange) => showFailure(exchange, error, render));
  return app;
}

async function pageRequestOf(
  exchange: Exchange,
  server: Server,
  logins: Logins,
): Promise<PageRequest | undefined> {
  const person = await logins.personIn(exchange.req.raw.headers);
  if (!person) return undefined;
  const context = contextFor(server, person, originOf(server, exchange));
  return {
    person,
    context,
    url: new URL(exchange.req.url),
    perform: (name, input) => perform(context, name, input),
    may: (name) => may(person, name),
    id: (name) => idIn(exchange, name),
  };
}

function toSignIn(exchange: Exchange): Response {
  if (!exchange.req.header('Accept')?.includes('text/html'))
    return exchange.json(
      { detail: 'Sign in, or send an API key as "Authorization: Bearer <key>".' },
      401,
    );
  const { pathname, search } = new URL(exchange.req.url);
  return exchange.redirect(
    `/login?${new URLSearchParams({ next: pathname + search }).toString()}`,
    303,
  );
}

async function show(
  exchange: Exchange,
  screen: Screen,
  request: PageRequest,
  render: Renderer,
  options?: RenderOptions,
): Promise<Response> {
  const view = await screen.show(request);
  if ('to' in view) return redirect(exchange, view.to, view.notice);
  const notice = getCookie(exchange, NOTICE_COOKIE);
  if (notice !== undefined) deleteCookie(exchange, NOTICE_COOKIE);
  return render(exchange, view, { notice, ...options, request });
}

async function receive(
  exchange: Exchange<Env, string>,
  screen: Screen,
  request: PageRequest,
  render: Renderer,
): Promise<Response> {
  await limitedTo(request.may('importScenarios') ? MAX_BODY_BYTES : MAX_SUBMISSION_BYTES)(
    exchange,
    () => Promise.resolve(),
  );
  const values = await valuesIn(exchange.req);
  const act = new Map(Object.entries(screen.forms ?? {})).get(values.form);
  if (!act) throw new Refusal(400, 'This page has no such form. Load it again.');
  try {
    const done = await act(request, values);
    if ('secret' in done) return await show(exchange, screen, request, render, done);
    return redirect(exchange, done.to ?? request.url.pathname + request.url.search, done.notice);
  } catch (error) {
    const refusal = asRefusal(error);
    if (!refusal) throw error;
    return show(exchange, screen, request, render, {
      rejection: rejectionOf(values, refusal),
      status: refusal.status,
    });
  }
}

function redirect(exchange: Exchange, to: string, notice?: string): Response {
  if (notice)
    setCookie(exchange, NOTICE_COOKIE, clip(notice, LONGEST_NOTICE), {
      httpOnly: true,
      sameSite: 'Lax',
      maxAge: 60,
    });
  return exchange.redirect(to, 303);
}

function showFailure(
  exchange: Exchange,
  error: unknown,
  render: Renderer,
  request?: PageRequest,
): Response {
  const refusal =
    error instanceof HTTPException
      ? new Refusal(
          403,
          "That form did not come from this site. If it did, ask the server's operator to correct --public-url.",
        )
      : asRefusal(error);
  if (!refusal) log(`${exchange.req.method} ${routePath(exchange)} failed: ${messageOf(error)}`);
  const { status, message } =
    refusal ?? new Refusal(500, "The server failed. Try again, or look at the server's log.");
  const title = { 403: 'Not allowed', 404: 'Not found' }[status as number] ?? 'That did not work';
  const body = (
    <>
      <Heading title={title} lead={message} />
      <a href="/">Back to the start</a>
    </>
  );
  return render(exchange, { title, body }, { request, status });
}
