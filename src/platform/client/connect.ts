import { fetchViaProxy } from '../../process/fetch.js';
import { webAddress } from '../../schema/config/fields.js';
import { PreflightError } from '../../schema/preflight.js';
import { type Client, createClient } from './client.js';

/** Creates a client for the CLI or the Action, after validating the user's URL and key. */
export function connectTo(
  baseUrl: string,
  apiKey?: string,
  observe?: (line: string) => void,
): Client {
  if (!webAddress.safeParse(baseUrl).success)
    throw new PreflightError(
      'usage',
      'The base URL must start with http:// or https://, and hold no user or password.',
    );
  // Checked here because `fetch` would quote the key in its own error.
  if (apiKey !== undefined && !/^[\x21-\x7e]+$/.test(apiKey))
    throw new PreflightError(
      'usage',
      'The API key contains a space or an invalid character. Copy it again.',
    );
  const observed = async (url: string, init?: RequestInit) => {
    const response = await fetchViaProxy(url, init);
    observe?.(`${init?.method ?? 'GET'} ${url}: ${response.status}`);
    return response;
  };
  return createClient({ baseUrl, apiKey, fetch: observed as typeof fetch });
}
