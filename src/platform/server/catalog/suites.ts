import { sql } from 'kysely';
import type * as z from 'zod';
import { type HeldSuite, suiteRoutes } from '../../api/suites.js';
import type { Db, Row } from '../../db/tables.js';
import { bind, boundIds, boundScenarios } from './bindings.js';
import { type Audit, found, type Handlers, Refusal } from '../call.js';
import { agentOf, type AgentRow, partOf, refuseTakenName } from '../lookups.js';
import { paged } from '../paged.js';
import { parse } from '../parse.js';
import { showScenario } from './scenarios.js';

const { body: suiteBody } = suiteRoutes.createSuite;

function suitesOf(db: Db, { id }: AgentRow) {
  const count = sql<number>`(select count(*)::int from bindings where suite_id = suites.id)`;
  return db
    .selectFrom('suites')
    .selectAll()
    .select(count.as('scenario_count'))
    .where('agent_id', '=', id)
    .orderBy('id');
}

function show({
  agent_id,
  repeats,
  ...rest
}: Row<'suites'> & { scenario_count: number }): HeldSuite {
  return { ...rest, config: repeats === null ? {} : { repeats } };
}

async function suiteOf(db: Db, agent: AgentRow, id: number): Promise<HeldSuite> {
  return show(
    found(await suitesOf(db, agent).where('id', '=', id).executeTakeFirst(), 'suite', id),
  );
}

async function save(
  tx: Db,
  audit: Audit,
  agent: AgentRow,
  { name, description, world_id: worldId, config }: z.output<typeof suiteBody>,
  before?: HeldSuite,
): Promise<HeldSuite> {
  await refuseTakenName(tx, agent, 'suites', name, before?.id);
  if (worldId) await partOf(tx, agent, 'worlds', worldId, 'world_id');
  const values = {
    agent_id: agent.id,
    name,
    description,
    world_id: worldId ?? null,
    repeats: config.repeats ?? null,
  };
  const { id } = await (
    before
      ? tx.updateTable('suites').set(values).where('id', '=', before.id).returning('id')
      : tx.insertInto('suites').values(values).returning('id')
  ).executeTakeFirstOrThrow();
  const after = await suiteOf(tx, agent, id);
  await audit(before ? 'update' : 'create', `suite ${id}`, before, after);
  return after;
}

export const suiteHandlers = {
  listSuites: async ({ db, caller, ids, query }) =>
    paged(suitesOf(db, await agentOf(db, caller, ids.agent_id)), query, show),

  createSuite: ({ change, caller, ids, body }) =>
    change(async (tx, audit) => save(tx, audit, await agentOf(tx, caller, ids.agent_id), body)),

  getSuite: async ({ db, caller, ids }) =>
    suiteOf(db, await agentOf(db, caller, ids.agent_id), ids.suite_id),

  updateSuite: ({ change, caller, ids, body }) =>
    change(async (tx, audit) => {
      const agent = await agentOf(tx, caller, ids.agent_id);
      const before = await suiteOf(tx, agent, ids.suite_id);
      const { id, scenario_count, ...kept } = before;
      return save(tx, audit, agent, parse(suiteBody, { ...kept, ...body }), before);
    }),

  deleteSuite: ({ change, caller, ids: { agent_id: agentId, suite_id: id } }) =>
    change(async (tx, audit) => {
      const agent = await agentOf(tx, caller, agentId);
      const before = { ...(await suiteOf(tx, agent, id)), scenario_ids: await boundIds(tx, id) };
      if (agent.ci_suite_id === id)
        throw new Refusal(
          409,
          `This suite is the agent's ci_suite_id, so it cannot be deleted. Run "dystopic agents ci-suite set" or "clear" first.`,
        );
      await tx.deleteFrom('suites').where('id', '=', id).execute();
      await audit('delete', `suite ${id}`, before, null);
    }),

  async listSuiteScenarios({ db, caller, ids, query }) {
    const { id } = await partOf(
      db,
      await agentOf(db, caller, ids.agent_id),
      'suites',
      ids.suite_id,
    );
    return paged(boundScenarios(db, id), query, showScenario);
  },

  bindScenarios: ({ change, caller, ids, body: { scenario_ids: wanted } }) =>
    change(async (tx, audit) => {
      const agent = await agentOf(tx, caller, ids.agent_id);
      const { id } = await partOf(tx, agent, 'suites', ids.suite_id);
      const own = await tx
        .selectFrom('scenarios')
        .select('id')
        .where('agent_id', '=', agent.id)
        .execute();
      const known = new Set(own.map((each) => each.id));
      const stray = wanted.find((each) => !known.has(each));
      if (stray !== undefined)
        throw new Refusal(
          422,
          `scenario_ids must be scenarios of agent ${agent.id}, which ${stray} is not.`,
        );
      await bind(tx, audit, id, [...new Set(wanted)]);
      return suiteOf(tx, agent, id);
    }),

  unbindScenario: ({ change, caller, ids }) =>
    change(async (tx, audit) => {
      const { id } = await partOf(
        tx,
        await agentOf(tx, caller, ids.agent_id),
        'suites',
        ids.suite_id,
      );
      const bound = await boundIds(tx, id);
      if (!bound.includes(ids.scenario_id))
        throw new Refusal(404, `Suite ${id} has no scenario ${ids.scenario_id}.`);
      await bind(
        tx,
        audit,
        id,
        bound.filter((each) => each !== ids.scenario_id),
      );
    }),
} satisfies Partial<Handlers<typeof suiteRoutes>>;
