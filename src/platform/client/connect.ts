import { fetchViaProxy } from '../../process/fetch.js';
import { webAddress } from '../../schema/config/fields.js';
import { PreflightError } from '../../schema/preflight.js';
import { type Client, createClient } from './client.js';

/** A client for the CLI or the Action, from what the user has typed or pasted. */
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
  // `fetch` would quote the key in its own complaint.
  if (apiKey !== undefined && !/^[\x21-\x7e]+$/.test(apiKey))
    throw new PreflightError(
      'usage',
      'The API key holds a space or an odd character. Copy it again.',
    );
  const observed = async (url: string, init?: RequestInit) => {
    const response = await fetchViaProxy(url, init);
    observe?.(`${init?.method ?? 'GET'} ${url}: ${response.status}`);
    return response;
  };
  return createClient({ baseUrl, apiKey, fetch: observed as typeof fetch });
}
