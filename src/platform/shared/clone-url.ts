// Validates clone URLs, so that users cannot make the server fetch from internal addresses.
import { lookup } from 'node:dns/promises';
import { pathToFileURL } from 'node:url';
import ipaddr from 'ipaddr.js';
import { PreflightError } from '../../schema/preflight.js';
import { messageOf } from '../../text/errors.js';

const SCHEMES = ['https:', 'http:', 'ssh:', 'file:'];

const UNLESS_ALLOWED =
  'If that is intended, ask the operator to start the server with --allow-clone and a prefix of this address.';

function refusal(problem: string, field = 'clone_url'): PreflightError {
  return new PreflightError('usage', `${field} ${problem}`, undefined, [field]);
}

/**
 * Validates and normalises a clone URL. Git gets the normalised form, so it uses exactly what was
 * checked. `field` names the URL in error messages.
 */
export function parseCloneUrl(written: string, field?: string): URL {
  const url = written.startsWith('/') ? pathToFileURL(written) : URL.parse(written);
  if (
    !url ||
    !SCHEMES.includes(url.protocol) ||
    [url.username, url.host].some((part) => /^(-|%2d)/i.test(part))
  )
    throw refusal('must be a URL, such as https://github.com/acme/support-agent.git.', field);
  if (url.password || (url.username && url.protocol !== 'ssh:'))
    throw refusal(
      "must hold no user or token. Store the token as a credential, and give that credential's name instead.",
      field,
    );
  // Git would decode these after the check.
  if (/[?#]|%(2[ef5]|5c|[01])/i.test(url.href))
    throw refusal(
      'must hold no query, fragment, or encoded dot, slash or control character.',
      field,
    );
  return url;
}

/** Whether the URL equals, or is under, one of the operator's --allow-clone prefixes. */
export function isAllowed({ href }: URL, prefixes: URL[]): boolean {
  return prefixes.some((prefix) => `${href}/`.startsWith(prefix.href.replace(/\/?$/, '/')));
}

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  // An IPv6 address outside 2000::/3 may embed a private IPv4 address.
  const isGlobal = parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3'));
  return isGlobal && parsed.range() === 'unicast';
}

/** Resolves the URL's host, and throws unless every address is public. */
export async function publicAddresses({ protocol, hostname }: URL): Promise<string[]> {
  if (protocol !== 'https:')
    throw refusal(
      `${protocol === 'file:' ? 'is a local path' : 'must start with https://'}. ${UNLESS_ALLOWED}`,
    );
  const found = await lookup(hostname.replace(/^\[|\]$/g, ''), { all: true }).catch(
    (error: unknown) => {
      throw refusal(`names a host that cannot be found (${messageOf(error)}). Check its spelling.`);
    },
  );
  if (!found.every(({ address }) => isPublicAddress(address)))
    throw refusal(`leads to an internal address. ${UNLESS_ALLOWED}`);
  return found.map(({ address, family }) => (family === 6 ? `[${address}]` : address));
}
