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

/** Where a model is and how to call it, as the AI SDK's providers take that. */
export function endpointOf(model: Model, env: Record<string, string>): Endpoint {
  const { origin, hostname, pathname, search, searchParams } = addressOf(model, env);
  // Azure's portal shows the whole address of the call.
  const path = pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|messages)$/, '');
  const apiKey = env[model.keyVariable ?? '']?.trim();
  const isAzure = searchParams.has('api-version') || AZURE_HOST.test(hostname);
  return {
    // Anthropic's own SDK takes its address without the version, and the AI SDK with it.
    baseURL: origin + (model.provider === 'anthropic' ? path.replace(/(\/v1)?$/, '/v1') : path),
    apiKey,
    headers: isAzure && apiKey && !ENTRA_TOKEN.test(apiKey) ? { 'api-key': apiKey } : {},
    // The SDK appends its path to the address, so the query has to be put back after that.
    fetch: async (url, init) => checked(await fetchViaProxy((url as string) + search, init)),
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

async function checked(response: Response): Promise<Response> {
  if (!response.ok) return response;
  const body = await response.clone().text();
  if (errorInBody(parseJson(body)) !== undefined) throw new FailedResponse(response, body);
  return response;
}
