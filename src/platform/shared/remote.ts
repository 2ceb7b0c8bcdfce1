import { systemVariables } from '../../agent/environment.js';
import { askOrigin, FETCH_TIMEOUT_S } from '../../git/history.js';
import { type GitSettings, Repository } from '../../git/repository.js';
import { PreflightError } from '../../schema/preflight.js';
import { clip, oneLine } from '../../text/phrases.js';
import { publicAddresses } from './clone-url.js';
import type { GitHubRepo } from './github-app.js';

/** Where a connected repository is fetched from. */
export interface Remote {
  url: string;
  /** `token`, or `user:token`. */
  token?: string;
  /** The operator allows this address, so fetches may use the machine's git and SSH settings. */
  isAllowed: boolean;
  /** Set if the GitHub App supplies the token. */
  viaApp?: GitHubRepo;
}

/** An environment without the machine's secrets, credential helpers, git filters or .netrc. */
function bareEnvironment(): NodeJS.ProcessEnv {
  return { ...systemVariables(process.env), HOME: '/nonexistent', GIT_CONFIG_NOSYSTEM: '1' };
}

/** Creates a repository with no checkout, to fetch into. No URL or token is written to disk. */
export function openClone(folder: string, { url }: Remote): Promise<Repository> {
  return Repository.create(folder, {
    inherited: bareEnvironment(),
    settings: [['remote.origin.url', url]],
  });
}

/**
 * Runs a git command against `origin` and returns its output. On failure, the error starts with
 * `advice`.
 */
export async function askRemote(
  clone: Repository,
  { url, token, isAllowed }: Remote,
  args: string[],
  advice: string,
  field?: string,
): Promise<string> {
  const address = new URL(url);
  const basic =
    token &&
    Buffer.from(token.includes(':') ? token : `x-access-token:${token}`).toString('base64');
  // Pin the checked addresses and refuse redirects: a second DNS lookup or a redirect could lead to
  // an internal host.
  const pinned = isAllowed ? undefined : (await publicAddresses(address)).join(',');
  const fetchSettings: GitSettings = [
    ['http.followRedirects', 'false'],
    ...(pinned && !address.hostname.startsWith('[')
      ? [['http.curloptResolve', `${address.hostname}:${address.port || 443}:${pinned}`] as const]
      : []),
    ...(basic ? [['http.extraHeader', `Authorization: Basic ${basic}`] as const] : []),
  ];
  const { ok, output } = await askOrigin(
    clone.with({
      fetchSettings,
      inherited: isAllowed ? process.env : bareEnvironment(),
      env: { GIT_ALLOW_PROTOCOL: address.protocol.slice(0, -1) },
    }),
    args,
    FETCH_TIMEOUT_S,
  );
  if (ok) return output;
  throw new PreflightError(
    'ref_not_found',
    `${advice} git said: ${clip(oneLine(output), 400)}`,
    undefined,
    field === undefined ? undefined : [field],
  );
}
