import type { agentRoutes } from '../../api/agents.js';
import type { Db, Row } from '../../db/tables.js';
import { type Audit, type Handlers, Refusal } from '../call.js';
import { agentOf, type AgentRow, definitionOf, partOf, refuseTakenName } from '../lookups.js';
import { paged } from '../paged.js';
import { validate } from './validate.js';

type World = Omit<Row<'worlds'>, 'agent_id'>;

function show({ id, name, entities }: World): World {
  return { id, name, entities };
}

async function save(
  tx: Db,
  audit: Audit,
  agent: AgentRow,
  { name, entities }: Omit<World, 'id'>,
  before?: World,
): Promise<World> {
  await refuseTakenName(tx, agent, 'worlds', name, before?.id);
  const definition = await definitionOf(tx, agent);
  await validate(tx, agent.org_id, {
    ...definition,
    config: { ...definition.config, world: entities },
  });
  const values = { agent_id: agent.id, name, entities: JSON.stringify(entities) };
  const { id } = await (
    before
      ? tx.updateTable('worlds').set(values).where('id', '=', before.id).returning('id')
      : tx.insertInto('worlds').values(values).returning('id')
  ).executeTakeFirstOrThrow();
  await audit(before ? 'update' : 'create', `world ${id}`, before, { id, name, entities });
  return { id, name, entities };
}

export const worldHandlers = {
  async listWorlds({ db, caller, ids, query }) {
    const { id } = await agentOf(db, caller, ids.agent_id);
    return paged(
      db.selectFrom('worlds').select(['id', 'name']).where('agent_id', '=', id).orderBy('id'),
      query,
    );
  },

  createWorld: ({ change, caller, ids, body }) =>
    change(async (tx, audit) => save(tx, audit, await agentOf(tx, caller, ids.agent_id), body)),

  getWorld: async ({ db, caller, ids }) =>
    show(await partOf(db, await agentOf(db, caller, ids.agent_id), 'worlds', ids.world_id)),

  updateWorld: ({ change, caller, ids, body }) =>
    change(async (tx, audit) => {
      const agent = await agentOf(tx, caller, ids.agent_id);
      return save(tx, audit, agent, body, show(await partOf(tx, agent, 'worlds', ids.world_id)));
    }),

  deleteWorld: ({ change, caller, ids: { agent_id: agentId, world_id: id } }) =>
    change(async (tx, audit) => {
      const before = await partOf(tx, await agentOf(tx, caller, agentId), 'worlds', id);
      for (const table of ['suites', 'scenarios'] as const) {
        const usedBy = await tx
          .selectFrom(table)
          .select('name')
          .where('world_id', '=', id)
          .limit(1)
          .executeTakeFirst();
        if (usedBy)
          throw new Refusal(
            409,
            `The world is in use by "${usedBy.name}", one of the agent's ${table}. Change its world_id first.`,
          );
      }
      await tx.deleteFrom('worlds').where('id', '=', id).execute();
      await audit('delete', `world ${id}`, show(before), null);
    }),
} satisfies Partial<Handlers<typeof agentRoutes>>;
