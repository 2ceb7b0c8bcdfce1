// The alias leaves the name "undici" to version 6, so that GitHub's packages share one copy of it.
import { EnvHttpProxyAgent, fetch as undiciFetch, type RequestInit } from 'undici-latest';

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

const viaProxy = new EnvHttpProxyAgent({ proxyTunnel: true });

/** Node's own `fetch` ignores HTTPS_PROXY, so behind a company's proxy it would reach nothing. */
export const fetchViaProxy = ((url: string, init?: RequestInit) =>
  undiciFetch(url, {
    ...init,
    // A proxy cannot reach this machine's loopback.
    dispatcher: LOOPBACK.test(new URL(url).hostname) ? undefined : viaProxy,
  })) as unknown as typeof fetch;
