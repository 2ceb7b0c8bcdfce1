import type { memberRoutes } from '../../api/members.js';
import { appSettingsSchema, findApp, type GitHubApp, saveApp } from '../../shared/github-app.js';
import type { Db } from '../../db/tables.js';
import { fetchViaProxy } from '../../../process/fetch.js';
import { connect, statusOf, undefinedIf404 } from '../../../publish/github.js';
import { messageOf } from '../../../text/errors.js';
import { type Context, FieldRefusal, type Handlers, Refusal, type Server } from '../call.js';
import { FIRST_ORGANISATION } from '../operator.js';

/** The manifest for a new GitHub App, which can read code and write checks and comments. */
export function manifestFor(origin: string): object {
  return {
    name: `Dystopic ${new URL(origin).hostname}`.slice(0, 34),
    url: origin,
    hook_attributes: { url: `${origin}/api/github/webhook` },
    redirect_url: `${origin}/github/created`,
    callback_urls: [`${origin}/github/authorised`],
    request_oauth_on_install: true,
    public: false,
    default_permissions: {
      metadata: 'read',
      contents: 'read',
      checks: 'write',
      pull_requests: 'write',
    },
    default_events: ['check_run', 'check_suite'],
  };
}

/** Maps a GitHub error to a 422 with `advice` if the user can fix it, or else to a 503. */
export function askGitHub<Result>(
  work: Promise<Result>,
  advice: string,
  field?: string,
): Promise<Result> {
  return work.catch((error: unknown) => {
    if (error instanceof Refusal) throw error;
    const said = `GitHub said: ${messageOf(error).split(' - http')[0] ?? ''}`;
    throw [400, 401, 404, 422].includes(statusOf(error))
      ? new FieldRefusal(422, field, `${advice} ${said}`)
      : new Refusal(503, `GitHub does not answer. Try again later. ${said}`);
  });
}

function usersOf(db: Db, orgId: number) {
  return db
    .selectFrom('github_users')
    .select(['github_id', 'login'])
    .where('org_id', '=', orgId)
    .orderBy('login')
    .execute();
}

async function requireApp(server: Server): Promise<GitHubApp> {
  const app = await findApp(server);
  if (app) return app;
  throw new FieldRefusal(
    422,
    'clone_url',
    'clone_url is missing, and the server has no GitHub App. Give --clone-url, or create the App on the GitHub page.',
  );
}

/**
 * Verifies that the organisation may connect a repository through the App. Other organisations
 * share the App, so one of this organisation's linked GitHub users must be the repository's admin.
 */
export async function claimRepo(
  { server, db, caller, origin }: Context,
  name: string,
): Promise<{ github_id: number; clone_url: string }> {
  const app = await requireApp(server);
  const advice = `repo ${name} cannot be connected through the GitHub App. Install the App on it, at ${app.installUrl}, and link a GitHub user who is its admin, at ${origin}/github.`;
  const idIfAdmin = async ({ github_id: userId, login }: { github_id: number; login: string }) => {
    const { octokit, repo } = await app.on({ name }, { metadata: 'read' });
    const { data } = await octokit.repos.getCollaboratorPermissionLevel({
      ...repo,
      username: login,
    });
    return data.permission === 'admin' && data.user?.id === userId
      ? (await octokit.repos.get(repo)).data.id
      : undefined;
  };
  let id: number | undefined;
  // A 404 counts as "not an admin": the user may be deleted, and outsiders must not learn whether
  // the App is installed on the repository.
  for (const user of await usersOf(db, caller.orgId))
    id ??= await askGitHub(undefinedIf404(idIfAdmin(user)), advice, 'repo');
  if (id === undefined) throw new FieldRefusal(422, 'repo', advice);
  return { github_id: id, clone_url: `${app.settings.web_url}/${name}.git` };
}

export async function mayCreateApp({ db, caller }: Context): Promise<boolean> {
  const { name } = await db
    .selectFrom('organisations')
    .select('name')
    .where('id', '=', caller.orgId)
    .executeTakeFirstOrThrow();
  return name === FIRST_ORGANISATION;
}

export const gitHubHandlers = {
  async getGitHub({ server, db, caller }) {
    const app = await findApp(server);
    const users = (await usersOf(db, caller.orgId)).map(({ login }) => login);
    return { app: app ? { name: app.settings.name, install_url: app.installUrl } : null, users };
  },

  async createGitHubApp(call) {
    const { server, change, origin, body } = call;
    if (!(await mayCreateApp(call)))
      throw new Refusal(
        403,
        `The App serves the whole server, so an admin of the organisation "${FIRST_ORGANISATION}" has to create it.`,
      );
    const { webUrl, apiUrl } = server.gitHub;
    const { octokit } = connect({
      token: '',
      apiUrl,
      repo: { owner: '', repo: '' },
      fetch: fetchViaProxy,
    });
    const { data } = await askGitHub(
      octokit.apps.createFromManifest(body),
      'code is used up, or over an hour old. Create the App again.',
    );
    const settings = appSettingsSchema.parse({ ...data, web_url: webUrl, api_url: apiUrl, origin });
    const before = (await findApp(server))?.settings.html_url;
    await change(async (tx, audit) => {
      await saveApp({ db: tx, vault: server.vault }, settings);
      await audit('create', 'GitHub App', before, settings.html_url);
    });
  },

  async linkGitHubUser({ server, change, caller, body }) {
    const app = await requireApp(server);
    const { id, login } = await askGitHub(
      app.userOf(body.code),
      'code is used up, or too old. Link the user again.',
    );
    await change(async (tx, audit) => {
      await tx
        .insertInto('github_users')
        .values({ org_id: caller.orgId, github_id: id, login })
        .onConflict((conflict) => conflict.columns(['org_id', 'github_id']).doUpdateSet({ login }))
        .execute();
      await audit('link', 'GitHub user', null, login);
    });
  },

  unlinkGitHubUsers: ({ change, caller }) =>
    change(async (tx, audit) => {
      const gone = await tx
        .deleteFrom('github_users')
        .where('org_id', '=', caller.orgId)
        .returning('login')
        .execute();
      await audit(
        'unlink',
        'GitHub users',
        gone.map(({ login }) => login),
        [],
      );
    }),
} satisfies Partial<Handlers<typeof memberRoutes>>;
