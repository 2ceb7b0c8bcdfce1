import type { Client } from '../../platform/client/client.js';
import { connectTo } from '../../platform/client/connect.js';
import { PreflightError } from '../../schema/preflight.js';
import type { GlobalFlags } from '../command.js';
import { dotenv } from '../dotenv.js';
import { printProgress } from '../print.js';
import { readSaved, savedKey } from './saved-config.js';

export interface Session {
  baseUrl: string;
  client: Client;
}

export function baseUrlFrom(flags: GlobalFlags): string {
  const { DYSTOPIC_BASE_URL: own, DYSTOPIC_INTERNAL_BASE_URL: internal } = process.env;
  const address = (flags.baseUrl || own || internal || readSaved().base_url)?.trim();
  if (address) return plain(address);
  throw new PreflightError(
    'usage',
    'There is no default server. Give yours with --base-url or DYSTOPIC_BASE_URL; "dystopic auth login" then saves it.',
  );
}

/** The key from --api-key or the environment, as opposed to the saved key. */
export function givenKey(flags: GlobalFlags): string | undefined {
  return (flags.apiKey || process.env.DYSTOPIC_API_KEY)?.trim() || undefined;
}

export function hasKey(flags: GlobalFlags): boolean {
  const saved = () => readSaved().api_key ?? readSaved().api_key_in_keychain;
  return Boolean(givenKey(flags) ?? saved());
}

export function sessionWith(flags: GlobalFlags, apiKey?: string): Session {
  const baseUrl = baseUrlFrom(flags);
  return { baseUrl, client: connectTo(baseUrl, apiKey, flags.verbose ? printProgress : undefined) };
}

export async function openSession(flags: GlobalFlags): Promise<Session> {
  const given = givenKey(flags);
  if (given !== undefined) return sessionWith(flags, given);
  const saved = readSaved();
  const key = await savedKey(saved);
  if (key === undefined)
    throw new PreflightError(
      'usage',
      'Missing DYSTOPIC_API_KEY. Set it, pass --api-key, or run "dystopic auth login".',
    );
  // Send the saved key only to its own server: a cloned repository's .env could name any URL.
  const baseUrl = baseUrlFrom(flags);
  const isFromDotenv = [dotenv.DYSTOPIC_BASE_URL, dotenv.DYSTOPIC_INTERNAL_BASE_URL].some(
    (address) => !flags.baseUrl && address !== undefined && plain(address.trim()) === baseUrl,
  );
  if (saved.base_url === undefined ? !isFromDotenv : plain(saved.base_url) === baseUrl)
    return sessionWith(flags, key);
  if (saved.base_url === undefined)
    throw new PreflightError(
      'usage',
      `The saved key is not sent to ${baseUrl}, since that address comes from .env. If it is your server, run "dystopic config set base_url ${baseUrl}".`,
    );
  throw new PreflightError(
    'usage',
    `The saved key is for ${saved.base_url}, and is not sent to ${baseUrl}. Give a key for that server, or run "dystopic auth login".`,
  );
}

function plain(address: string): string {
  return address.replace(/\/+$/, '');
}
