// Serves the API's routes over HTTP.
import { type Context as Exchange, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { openApiDocument } from '../api/openapi.js';
import { ID_IN_PATH, MAX_ID, type Route } from '../api/route.js';
import { type Operation, ROUTES } from '../api/routes.js';
import { log } from '../db/log.js';
import { readJson } from '../../schema/json/integers.js';
import { child } from '../../schema/json/json.js';
import { megabytes } from '../../schema/limits.js';
import { messageOf } from '../../text/errors.js';
import { type Context, Refusal, type Server } from './call.js';
import { callerWithKey } from './auth/keys.js';
import { contextFor, ANONYMOUS, perform, requireRole } from './perform.js';
import { receiveWebhook } from './github/webhook.js';

/** Fits the largest allowed file in base64, with room to spare. */
export const MAX_BODY_BYTES = 128 * 2 ** 20;
export const MAX_SUBMISSION_BYTES = 2 ** 20;
/** GitHub's own limit on a webhook payload. */
const MAX_WEBHOOK_BYTES = 25 * 2 ** 20;

interface Environment {
  Variables: { context: Context };
}

export function createApi(server: Server): Hono<Environment> {
  const app = new Hono<Environment>();

  app.use(async (exchange, next) => {
    await next();
    exchange.header('Cache-Control', 'no-store');
    exchange.header('X-Content-Type-Options', 'nosniff');
  });

  for (const [name, route] of Object.entries(ROUTES) as [Operation, Route][]) {
    const maxBytes = route.path.startsWith('/api/agents') ? MAX_BODY_BYTES : MAX_SUBMISSION_BYTES;
    app.on(
      route.method,
      route.path.replace(ID_IN_PATH, ':$1'),
      // Authenticate before reading the body.
      async (exchange, next) => {
        const caller =
          route.roles === 'anyone' ? ANONYMOUS : await callerWithKey(server.db, keyIn(exchange));
        requireRole(caller, name);
        exchange.set('context', contextFor(server, caller, originOf(server, exchange)));
        await next();
      },
      limitedTo(maxBytes),
      async (exchange) => {
        const input = {
          ...idsIn(exchange),
          query: exchange.req.query(),
          body: route.body && (await jsonIn(exchange)),
        };
        const reply: unknown = await perform(exchange.var.context, name, input as never);
        if (!route.reply) return exchange.body(null, 204);
        return exchange.json(
          reply,
          name === 'health' && !child(child(reply, 'checks'), 'database') ? 503 : 200,
        );
      },
    );
  }

  let document: object | undefined;
  app.get('/api/openapi.json', (exchange) =>
    exchange.json((document ??= openApiDocument(ROUTES, server.version))),
  );

  app.post('/api/github/webhook', limitedTo(MAX_WEBHOOK_BYTES), async (exchange) => {
    await receiveWebhook(
      server,
      await exchange.req.text(),
      exchange.req.header('X-Hub-Signature-256'),
    );
    return exchange.body(null, 204);
  });

  app.all('/api/*', (exchange) =>
    exchange.json({ detail: 'There is no such route. See /api/openapi.json.' }, 404),
  );
  app.onError((error, exchange) => {
    if (error instanceof Refusal) {
      if (error.retryAfterS !== undefined)
        exchange.header('Retry-After', String(error.retryAfterS));
      return exchange.json({ detail: error.message }, error.status);
    }
    log(`${exchange.req.method} ${exchange.req.path} failed: ${messageOf(error)}`);
    return exchange.json(
      { detail: "The server failed. Try again, or look at the server's log." },
      500,
    );
  });
  return app;
}

export function limitedTo(bytes: number): MiddlewareHandler {
  return bodyLimit({
    maxSize: bytes,
    onError(exchange) {
      // Close the connection, since the rest of the body stays unread.
      exchange.header('Connection', 'close');
      throw new Refusal(
        413,
        `The body is over the limit of ${megabytes(bytes)}. Send less at once.`,
      );
    },
  });
}

export function originOf({ publicUrl }: Server, { req }: Exchange): string {
  return publicUrl ?? new URL(req.url).origin;
}

export function keyIn({ req }: Exchange): string | undefined {
  return /^Bearer +(\S+)$/i.exec(req.header('Authorization') ?? '')?.[1] ?? req.header('X-API-Key');
}

function idsIn(exchange: Exchange): Record<string, number> {
  return Object.fromEntries(
    Object.keys(exchange.req.param()).map((name) => [name, idIn(exchange, name)]),
  );
}

export function idIn({ req }: Exchange, name: string): number {
  const written = req.param(name) ?? '';
  if (/^[1-9]\d*$/.test(written) && Number(written) <= MAX_ID) return Number(written);
  throw new Refusal(422, `${name} in the path must be an id, which is a whole number from 1.`);
}

async function jsonIn({ req }: Exchange): Promise<unknown> {
  return req
    .text()
    .then(readJson)
    .catch((error: unknown) => {
      if (!(error instanceof SyntaxError)) throw error;
      // The parser's own message quotes the body, which may hold a credential.
      throw new Refusal(400, 'The body is not JSON. Send a JSON object.');
    });
}
