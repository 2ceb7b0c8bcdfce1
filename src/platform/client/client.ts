import {
  failureSchema,
  ID_IN_PATH,
  type Input,
  MAX_PAGE_SIZE,
  type Page,
  type Reply,
  type Route,
} from '../api/route.js';
import { type Api, type Operation, ROUTES } from '../api/routes.js';
import { withRootCause } from '../../process/thrown.js';
import { writeJson } from '../../schema/json/integers.js';
import { child, isRecord, parseJson } from '../../schema/json/json.js';
import { PlatformError } from '../../schema/preflight.js';

export interface ClientOptions {
  baseUrl: string;
  apiKey?: string;
  fetch?: typeof fetch;
}

type Method<Of extends Route> =
  object extends Input<Of>
    ? (input?: Input<Of>, signal?: AbortSignal) => Promise<Reply<Of>>
    : (input: Input<Of>, signal?: AbortSignal) => Promise<Reply<Of>>;

/**
 * One method per API operation. Each takes the path's ids, `query` and `body`, and throws a
 * `PlatformError` on failure.
 */
export type Client = { [Name in Operation]: Method<Api[Name]> };

export function createClient(options: ClientOptions): Client {
  const methods = Object.entries(ROUTES).map(([name, route]) => [
    name,
    (input: unknown, signal?: AbortSignal) => call(options, route, input, signal),
  ]);
  return Object.fromEntries(methods) as Client;
}

/** Fetches every item of a paged list, or at most `limit` items after `offset`. */
export async function allPages<Item>(
  list: (query: { offset: number; page_size: number }) => Promise<Page<Item>>,
  { offset = 0, limit = Infinity } = {},
): Promise<Item[]> {
  const all: Item[] = [];
  for (;;) {
    const size = Math.min(MAX_PAGE_SIZE, limit - all.length);
    const { items, total } = await list({ offset: offset + all.length, page_size: size });
    all.push(...items);
    if (items.length === 0 || all.length >= Math.min(limit, total - offset)) return all;
  }
}

async function call(
  { baseUrl, apiKey, fetch: send = fetch }: ClientOptions,
  route: Route,
  input: unknown,
  signal?: AbortSignal,
): Promise<unknown> {
  const [query, body] = [child(input, 'query'), child(input, 'body')];
  const url = new URL(
    baseUrl.replace(/\/+$/, '') +
      route.path.replace(ID_IN_PATH, (_, name: string) => String(Number(child(input, name)))),
  );
  for (const [name, value] of Object.entries(isRecord(query) ? query : {}))
    if (value !== undefined)
      url.searchParams.set(name, typeof value === 'string' ? value : JSON.stringify(value));

  const { status, headers, text } = await send(url.href, {
    method: route.method,
    headers: {
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
      ...(route.body && { 'content-type': 'application/json' }),
    },
    body: route.body && writeJson(body),
    redirect: 'manual',
    signal,
  })
    .then(async (response) => ({
      status: response.status,
      headers: response.headers,
      text: await response.text(),
    }))
    .catch((error: unknown) => {
      throw new PlatformError(
        0,
        `${baseUrl} does not answer (${withRootCause(error)}). Check the address, and that the server is running.`,
      );
    });

  const json = parseJson(text);
  const failure = failureSchema.safeParse(json).data;
  if (status >= 400 && failure)
    throw new PlatformError(
      status,
      failure.detail,
      Number(headers.get('retry-after')) || undefined,
    );
  // A 200 alone proves nothing: a proxy's sign-in page also answers 200.
  const reply = route.reply?.safeParse(json);
  if (reply?.success) return reply.data;
  if (!reply && status === 204) return undefined;
  throw new PlatformError(
    status,
    `${baseUrl} answered ${status}, but the reply is not from this release of the platform. Check the address, any proxy in front of it, and the server's version.`,
  );
}
