import { sql } from 'kysely';
import { registrationSchema } from '../api/agents.js';
import type { ConnectedRepo, organisationRoutes } from '../api/organisation.js';
import { isAllowed, parseCloneUrl } from '../platform/clone-url.js';
import type { Db, Row } from '../platform/tables.js';
import { register } from './agents.js';
import { type Audit, type Caller, found, type Handlers, Refusal, type Server } from './call.js';
import { credentialNamed, reposNamed } from './lookups.js';
import type { Mirror } from './mirrors.js';
import { paged } from './paged.js';

type Connection = Pick<Row<'repos'>, 'org_id' | 'clone_url' | 'credential'>;

/** The address is judged each time, by what the operator allows today. */
export async function mirrorOf(
  server: Server,
  { org_id: orgId, clone_url: address, credential }: Connection,
): Promise<Mirror> {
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

function show({ org_id, name, ...rest }: Row<'repos'> & { agent_ids: number[] }): ConnectedRepo {
  return { ...rest, repo: name };
}

/** The one that has the repository's name, if a connection has left it, or else a new one. */
async function umbrellaFor(tx: Db, audit: Audit, caller: Caller, name: string): Promise<number> {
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
  // A review tells a repository's agents apart by their config's path.
  await tx
    .updateTable('agents')
    .set({ repo_id: null })
    .where('repo_id', '=', repoId)
    .where((it) => it.or([it('config_path', '=', agent.config_path), it('mode', 'is', null)]))
    .execute();
  await tx.updateTable('agents').set({ repo_id: repoId }).where('id', '=', agentId).execute();
}

export const repoHandlers = {
  listRepos: ({ db, caller, query }) =>
    paged(withAgents(db, caller.orgId, query.repo), query, show),

  async connectRepo({ server, db, change, caller, body }) {
    const { orgId } = caller;
    const earlier = await reposNamed(db, orgId, body.repo).executeTakeFirst();
    const address = body.clone_url ?? earlier?.clone_url;
    if (address === undefined)
      throw new Refusal(
        422,
        'clone_url is missing. Give the address to fetch from, with --clone-url.',
      );
    const { href } = parseCloneUrl(address);
    // A token must not follow the repository to an address that it was not given for.
    const kept = earlier?.clone_url === href ? earlier.credential : null;
    const connection = {
      org_id: orgId,
      clone_url: href,
      credential: body.credential === undefined ? kept : body.credential,
    };
    await (await mirrorOf(server, connection)).branches();

    return change(async (tx, audit) => {
      const current = withAgents(tx, orgId, body.repo);
      const before = await current.executeTakeFirst();
      const values = {
        ...connection,
        base_branches: JSON.stringify(body.base_branches ?? before?.base_branches ?? []),
      };
      const { id } = await (
        before
          ? tx.updateTable('repos').set(values).where('id', '=', before.id).returning('id')
          : tx
              .insertInto('repos')
              .values({ ...values, name: body.repo })
              .returning('id')
      ).executeTakeFirstOrThrow();
      const agentId =
        body.agent_id ??
        (before?.agent_ids.length ? undefined : await umbrellaFor(tx, audit, caller, body.repo));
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
