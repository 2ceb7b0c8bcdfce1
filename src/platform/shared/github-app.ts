import type { App } from '@octokit/app';
import * as z from 'zod';
import type { GitHub } from '../../publish/github.js';
import { memo } from '../../schema/memo.js';
import type { Platform } from './open.js';

const SETTING = 'github_app';

export const appSettingsSchema = z.object({
  id: z.int(),
  name: z.string(),
  html_url: z.string(),
  pem: z.string(),
  webhook_secret: z.string().min(1),
  client_id: z.string(),
  client_secret: z.string(),
  web_url: z.string(),
  api_url: z.string(),
  /** The server's own address, when the App was made. */
  origin: z.string(),
});
export type AppSettings = z.infer<typeof appSettingsSchema>;

/** A GitHub repository. The id is stable, whereas someone else can take over a freed name. */
export interface GitHubRepo {
  name: string;
  id: number;
}

type Permissions = Partial<
  Record<'contents' | 'checks' | 'pull_requests' | 'metadata', 'read' | 'write'>
>;

export class GitHubApp {
  private constructor(
    readonly settings: AppSettings,
    private readonly app: App,
    private readonly connect: (token: string, name: string) => GitHub,
  ) {}

  static async open(settings: AppSettings): Promise<GitHubApp> {
    const [{ App }, { Octokit }, { connect, octokitOptions }, { fetchViaProxy: fetch }] =
      await Promise.all([
        import('@octokit/app'),
        import('@octokit/rest'),
        import('../../publish/github.js'),
        import('../../process/fetch.js'),
      ]);
    const {
      id: appId,
      pem: privateKey,
      client_id: clientId,
      client_secret: clientSecret,
      api_url: apiUrl,
    } = settings;
    const app = new App({
      appId,
      privateKey,
      oauth: { clientId, clientSecret },
      webhooks: { secret: settings.webhook_secret },
      Octokit: Octokit.defaults(octokitOptions({ apiUrl, fetch })),
    });
    return new GitHubApp(settings, app, (token, name) =>
      connect({ token, apiUrl, fetch, repo: partsOf(name) }),
    );
  }

  get installUrl(): string {
    return `${this.settings.html_url}/installations/new`;
  }

  isSigned(payload: string, signature: string): Promise<boolean> {
    return this.app.webhooks.verify(payload, signature).catch(() => false);
  }

  /**
   * Mints a token limited to one repository and these permissions. Without an id, the repository is
   * selected by name.
   */
  async tokenFor(
    { name, id }: Pick<GitHubRepo, 'name'> & Partial<GitHubRepo>,
    permissions: Permissions,
  ): Promise<string> {
    const { octokit } = this.app;
    const { owner, repo } = partsOf(name);
    const { data: installation } = await octokit.request('GET /repos/{owner}/{repo}/installation', {
      owner,
      repo,
    });
    const scope = id === undefined ? { repositoryNames: [repo] } : { repositoryIds: [id] };
    const granted = await octokit.auth({
      type: 'installation',
      installationId: installation.id,
      permissions,
      ...scope,
    });
    return (granted as { token: string }).token;
  }

  async on(
    repo: Pick<GitHubRepo, 'name'> & Partial<GitHubRepo>,
    permissions: Permissions,
  ): Promise<GitHub> {
    return this.connect(await this.tokenFor(repo, permissions), repo.name);
  }

  /** Exchanges an OAuth code for the GitHub user's identity. The user's token is not stored. */
  async userOf(code: string): Promise<{ id: number; login: string }> {
    const { authentication } = await this.app.oauth.createToken({ code });
    const { data } = await this.connect(authentication.token, '').octokit.users.getAuthenticated();
    return { id: data.id, login: data.login };
  }
}

/** Cached, because each instance caches the tokens that it has minted. */
const opened = new Map<string, Promise<GitHubApp>>();

export async function findApp({
  db,
  vault,
}: Pick<Platform, 'db' | 'vault'>): Promise<GitHubApp | undefined> {
  const row = await db
    .selectFrom('settings')
    .select('value')
    .where('name', '=', SETTING)
    .executeTakeFirst();
  if (!row) return undefined;
  const settings = () =>
    appSettingsSchema.parse(JSON.parse(String(vault.unseal(Buffer.from(row.value, 'base64')))));
  return memo(opened, row.value, () => GitHubApp.open(settings()));
}

export async function saveApp(
  { db, vault }: Pick<Platform, 'db' | 'vault'>,
  settings: AppSettings,
): Promise<void> {
  const value = vault.seal(JSON.stringify(settings)).toString('base64');
  await db
    .insertInto('settings')
    .values({ name: SETTING, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}

/** An installation token expires in an hour, so it is requested for each fetch and never stored. */
export async function cloneToken(
  platform: Platform,
  repo: GitHubRepo,
): Promise<string | undefined> {
  return (await findApp(platform))?.tokenFor(repo, { contents: 'read' });
}

function partsOf(name: string): GitHub['repo'] {
  const [owner = '', repo = ''] = name.split('/');
  return { owner, repo };
}
