// Ways in which a provider fails, as replies for `startServer`, each with what it should count as.
import { chatStream, messageStream } from './wire.js';
import { startServer } from './models.js';

export const BUSY = { cause: 'busy' };
export const UNREACHABLE = { cause: 'unreachable' };
export const NO_CREDIT = { cause: 'no_credit' };
export const busyFor = (retryAfterMs) => ({ cause: 'busy', retryAfterMs });

export const failure = (status, error, headers) => ({ status, headers, body: { error } });

export const OVERLOADED = { type: 'overloaded_error', message: 'Overloaded' };
export const SERVER_ERROR = { type: 'server_error', message: 'The server had an error.' };
export const RATE_LIMIT = { type: 'requests', code: 'rate_limit_exceeded', message: 'Slow down.' };
export const QUOTA_WORDS =
  'You exceeded your current quota, please check your plan and billing details.';
export const NO_QUOTA = { type: 'insufficient_quota', message: QUOTA_WORDS };
export const LOW_BALANCE = {
  type: 'invalid_request_error',
  message: 'Your credit balance is too low to access the Anthropic API.',
};

/** Each is named, and has a reply and what that counts as. */
export const HTTP_FAILURES = {
  limited: [failure(429, RATE_LIMIT), BUSY],
  'retry-after': [failure(429, RATE_LIMIT, { 'retry-after': '55' }), busyFor(55_000)],
  overloaded: [failure(529, OVERLOADED), BUSY],
  'no-quota': [failure(429, NO_QUOTA), NO_CREDIT],
  'low-balance': [failure(400, LOW_BALANCE), NO_CREDIT],
  'too-large': [failure(429, { ...RATE_LIMIT, message: 'Request too large for m.' }), undefined],
  'wrong-key': [failure(401, { type: 'authentication_error', message: 'No.' }), undefined],
  'bad-request': [failure(400, { type: 'invalid_request_error', message: 'No.' }), undefined],
  'timed-out': [failure(408, { type: 'timeout', message: 'Too slow.' }), UNREACHABLE],
  'hung-up': [{ hangUp: true }, UNREACHABLE],
};

export const STREAM_FAILURES = {
  ...HTTP_FAILURES,
  'mid-stream': [
    (path) =>
      path.endsWith('/messages')
        ? messageStream('Hel', OVERLOADED)
        : chatStream('Hel', SERVER_ERROR),
    BUSY,
  ],
};

/** A provider that fails in the way that the first part of the path names. */
export function startFailingProvider() {
  return startServer(({ url }) => {
    const [reply] = STREAM_FAILURES[url.split('/')[1]];
    return typeof reply === 'function' ? reply(url) : reply;
  });
}

/** What each of `failures` should count as, by name. */
export function expectedOf(failures) {
  return Object.fromEntries(Object.entries(failures).map(([name, [, kind]]) => [name, kind]));
}

/** What `classify(address)` makes of each of `failures`, by name. */
export async function classifyEach(failures, classify) {
  const { url } = await startFailingProvider();
  const entries = Object.keys(failures).map(async (name) => [
    name,
    await classify(`${url}/${name}`),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}
