import { sql } from 'kysely';
import { registrationSchema } from '../../api/agents.js';
import type { ConnectedRepo, organisationRoutes } from '../../api/organisation.js';
import { isAllowed, parseCloneUrl } from '../../shared/clone-url.js';
import { cloneToken } from '../../shared/github-app.js';
import type { Db, Row } from '../../db/tables.js';
import { register } from '../catalog/agents.js';
import {
  type Audit,
  type Call,
  type Caller,
  FieldRefusal,
  found,
  type Handlers,
  Refusal,
  type Server,
} from '../call.js';
import { askGitHub, claimRepo } from '../github/app-setup.js';
import { credentialNamed, reposNamed } from '../lookups.js';
import type { Mirror } from './mirrors.js';
import { paged } from '../paged.js';

type Connection = Pick<Row<'repos'>, 'org_id' | 'name' | 'clone_url' | 'credential' | 'github_id'>;

/**
 * Opens a repository's mirror. The URL is checked each time against the current --allow-clone list.
 */
export async function mirrorOf(
  server: Server,
  { org_id: orgId, name: repo, clone_url: address, credential, github_id: id }: Connection,
): Promise<Mirror> {
  if (id !== null) {
    const viaApp = { name: repo, id };
    const token = await askGitHub(
      cloneToken(server, viaApp),
      `repo ${repo} is no longer accessible to the GitHub App. Install the App on it again.`,
      'repo',
    );
    return server.mirrors.open(orgId, { url: address, token, isAllowed: true, viaApp });
  }
  const url = parseCloneUrl(address);
  const stored =
    credential === null
      ? undefined
      : await credentialNamed(server.db, orgId, credential, "The repository's credential");
  const { name } = await server.db
    .selectFrom('organisations')
    .select('name')
    .where('id', '=', orgId)
    .executeTakeFirstOrThrow();
  const prefixes = server.allowedClones.flatMap(({ org, prefix }) => (org === name ? prefix : []));
  const token = stored && String(server.vault.unseal(stored.sealed));
  return server.mirrors.open(orgId, {
    url: url.href,
    token,
    isAllowed: isAllowed(url, prefixes),
  });
}

function withAgents(db: Db, orgId: number, name?: string) {
  const agentIds = sql<number[]>`array(select id from agents where repo_id = repos.id order by id)`;
  return reposNamed(db, orgId, name).select(agentIds.as('agent_ids')).orderBy('id');
}

function show({
  org_id,
  name,
  github_id: gitHubId,
  ...rest
}: Row<'repos'> & { agent_ids: number[] }): ConnectedRepo {
  return { ...rest, repo: name, has_app: gitHubId !== null };
}

/**
 * The agent for a repository connected without one: an existing agent with the repository's name,
 * or else a new empty agent.
 */
async function placeholderAgentFor(
  tx: Db,
  audit: Audit,
  caller: Caller,
  name: string,
): Promise<number> {
  const agents = tx.selectFrom('agents').select('id').where('org_id', '=', caller.orgId);
  const left = await agents.where('name', '=', name).executeTakeFirst();
  return (left ?? (await register(tx, audit, caller, registrationSchema.parse({ name })))).id;
}

async function link(tx: Db, orgId: number, agentId: number, repoId: number): Promise<void> {
  const agents = tx
    .selectFrom('agents')
    .select(['id', 'repo_id', 'config_path'])
    .where('org_id', '=', orgId);
  const agent = await agents.where('id', '=', agentId).executeTakeFirst();
  if (!agent)
    throw new Refusal(
      422,
      `agent_id must be an agent of this organisation, which ${agentId} is not.`,
    );
  if (agent.repo_id !== null && agent.repo_id !== repoId)
    throw new Refusal(
      409,
      `agent_id ${agentId} belongs to another repository. Disconnect that first.`,
    );
  const others = agents.where('repo_id', '=', repoId).where('id', '<>', agentId);
  const conflicting = await others
    .where('config_path', '=', agent.config_path)
    .where('mode', 'is not', null)
    .executeTakeFirst();
  if (conflicting)
    throw new FieldRefusal(
      409,
      'repo',
      `repo has agent ${conflicting.id} already, with the same config path, ${agent.config_path}. Give this agent another config path, or disconnect the repository first.`,
    );
  // Unlink any placeholder agent, which has no start settings.
  await tx
    .updateTable('agents')
    .set({ repo_id: null })
    .where('repo_id', '=', repoId)
    .where('mode', 'is', null)
    .execute();
  await tx.updateTable('agents').set({ repo_id: repoId }).where('id', '=', agentId).execute();
}

async function connectionFor(
  call: Call<typeof organisationRoutes.connectRepo>,
): Promise<Connection> {
  const { db, caller, body } = call;
  const earlier = await reposNamed(db, caller.orgId, body.repo).executeTakeFirst();
  const named = { org_id: caller.orgId, name: earlier?.name ?? body.repo };
  if (earlier && earlier.github_id !== null && body.clone_url === undefined)
    return {
      ...named,
      clone_url: earlier.clone_url,
      credential: null,
      github_id: earlier.github_id,
    };
  const address = body.clone_url === undefined ? earlier?.clone_url : body.clone_url;
  if (!address) return { ...named, credential: null, ...(await claimRepo(call, body.repo)) };

  const { href } = parseCloneUrl(address);
  // Drop the credential if the URL changes, so that the token is never sent to another address.
  const kept = earlier?.clone_url === href ? earlier.credential : null;
  return {
    ...named,
    clone_url: href,
    credential: body.credential === undefined ? kept : body.credential,
    github_id: null,
  };
}

export const repoHandlers = {
  listRepos: ({ db, caller, query }) =>
    paged(withAgents(db, caller.orgId, query.repo), query, show),

  async connectRepo(call) {
    const { server, change, caller, body } = call;
    const { orgId } = caller;
    const connection = await connectionFor(call);
    await (await mirrorOf(server, connection)).branches();

    return change(async (tx, audit) => {
      const current = withAgents(tx, orgId, body.repo);
      const before = await current.executeTakeFirst();
      const holder = await tx
        .selectFrom('repos')
        .select('id')
        .where('github_id', '=', connection.github_id)
        .executeTakeFirst();
      if (holder && holder.id !== before?.id)
        throw new FieldRefusal(
          409,
          'repo',
          `repo ${body.repo} is connected through the App already, by another organisation or under an earlier name. Disconnect that first.`,
        );
      const values = {
        ...connection,
        base_branches: JSON.stringify(body.base_branches ?? before?.base_branches ?? []),
      };
      const { id } = await (
        before
          ? tx.updateTable('repos').set(values).where('id', '=', before.id).returning('id')
          : tx.insertInto('repos').values(values).returning('id')
      ).executeTakeFirstOrThrow();
      const agentId =
        body.agent_id ??
        (before?.agent_ids.length
          ? undefined
          : await placeholderAgentFor(tx, audit, caller, body.repo));
      if (agentId !== undefined) await link(tx, orgId, agentId, id);
      const after = show(await current.executeTakeFirstOrThrow());
      await audit('connect', `repo ${id}`, before && show(before), after);
      return after;
    });
  },

  disconnectRepo: ({ change, caller, ids: { repo_id: id } }) =>
    change(async (tx, audit) => {
      const before = found(
        await withAgents(tx, caller.orgId).where('id', '=', id).executeTakeFirst(),
        'repo',
        id,
      );
      await tx.deleteFrom('repos').where('id', '=', id).execute();
      await audit('disconnect', `repo ${id}`, show(before), null);
    }),
} satisfies Partial<Handlers<typeof organisationRoutes>>;
