import { HttpClient } from '@actions/http-client';
import { fetch as undiciFetch, type RequestInit } from 'undici';

const client = new HttpClient(undefined, undefined, { keepAlive: true });

/** Node's own `fetch` ignores HTTPS_PROXY, so behind a company's proxy it would reach nothing. */
export const fetchViaProxy = ((url: string, init?: RequestInit) =>
  undiciFetch(url, {
    ...init,
    dispatcher: client.getAgentDispatcher(url),
  })) as unknown as typeof fetch;
