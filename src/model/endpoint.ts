import { fetchViaProxy } from '../process/fetch.js';
import { webAddress } from '../schema/config/fields.js';
import { parseJson } from '../schema/json/json.js';
import type { Model } from '../schema/config/model.js';
import { errorInBody, FailedResponse } from './errors/failed-response.js';
import { ModelError } from './question.js';

const DEFAULT_ADDRESSES = {
  openai: 'https://api.openai.com/v1',
  anthropic: 'https://api.anthropic.com',
};

const AZURE_HOST = /\.(azure\.(com|us|cn)|azure-api\.net)$/;
/** A token of Microsoft Entra ID, which Azure takes only as a bearer token. */
const ENTRA_TOKEN = /^eyJ[\w-]*\.[\w-]+\./;

export interface Endpoint {
  baseURL: string;
  apiKey?: string;
  headers: Record<string, string>;
  fetch: typeof fetch;
}

/** A model's URL, key and headers, in the form that the AI SDK's providers take. */
export function endpointOf(model: Model, env: Record<string, string>): Endpoint {
  const { origin, hostname, pathname, search, searchParams } = addressOf(model, env);
  // Users paste the full URL of the call, because that is what Azure's portal shows.
  const path = pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|messages)$/, '');
  const apiKey = env[model.keyVariable ?? '']?.trim();
  const isAzure = searchParams.has('api-version') || AZURE_HOST.test(hostname);
  return {
    // Anthropic's own SDK takes a base URL without /v1, but the AI SDK needs it.
    baseURL: origin + (model.provider === 'anthropic' ? path.replace(/(\/v1)?$/, '/v1') : path),
    apiKey,
    headers: isAzure && apiKey && !ENTRA_TOKEN.test(apiKey) ? { 'api-key': apiKey } : {},
    // The SDK appends its path to the base URL, so the query string is added afterwards.
    fetch: async (url, init) =>
      throwIfErrorInBody(await fetchViaProxy((url as string) + search, init)),
  };
}

function addressOf({ provider, baseUrl = '' }: Model, env: Record<string, string>): URL {
  if (provider === 'compatible') return new URL(baseUrl);
  const variable = `${provider.toUpperCase()}_BASE_URL`;
  const address = env[variable]?.trim() || DEFAULT_ADDRESSES[provider];
  const problem = webAddress.safeParse(address).error?.issues[0]?.message;
  if (problem !== undefined) throw new ModelError(`${variable} ${problem}.`);
  return new URL(address);
}

async function throwIfErrorInBody(response: Response): Promise<Response> {
  if (!response.ok) return response;
  const body = await response.clone().text();
  if (errorInBody(parseJson(body)) !== undefined) throw new FailedResponse(response, body);
  return response;
}
