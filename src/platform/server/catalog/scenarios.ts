import { sql } from 'kysely';
import type * as z from 'zod';
import { type HeldScenario, scenarioBody, type suiteRoutes } from '../../api/suites.js';
import { inBatches } from '../../db/database.js';
import { ScenarioError } from '../../shared/snapshot.js';
import type { Db, Row } from '../../db/tables.js';
import { isList } from '../../../schema/json/json.js';
import { LIMITS } from '../../../schema/limits.js';
import { formatNumber } from '../../../text/phrases.js';
import { bind, boundIds } from './bindings.js';
import { type Audit, FieldRefusal, type Handlers, Refusal } from '../call.js';
import { agentOf, type AgentRow, definitionOf, partOf, refuseTakenName } from '../lookups.js';
import { paged } from '../paged.js';
import { parse } from '../parse.js';
import { validate } from './validate.js';

type Body = z.output<typeof scenarioBody>;
type Content = Pick<Row<'scenarios'>, 'name' | 'group' | 'world_id' | 'fields'>;

export function showScenario({
  id,
  name,
  group,
  world_id,
  fields,
  updated_at,
}: Row<'scenarios'>): HeldScenario {
  return { id, name, group, world_id, ...fields, updated_at };
}

/** The scenario as it would be written in a config file, without its world. */
export function specOf({ name, group, fields }: Content): Record<string, unknown> {
  return { name, ...(group !== null && { group }), ...fields };
}

function contentOf({
  name,
  group,
  scenario_group: alias,
  world_id: worldId,
  input,
  ...rest
}: Body): Content {
  const isSet = ([, value]: [string, unknown]) =>
    value !== null && value !== false && !(isList(value) && value.length === 0);
  const fields = {
    ...Object.fromEntries(Object.entries(rest).filter(isSet)),
    ...(input !== null && { input }),
  };
  return { name, group: group ?? alias ?? null, world_id: worldId ?? null, fields };
}

function audited(content: Content | undefined): object | undefined {
  return content && { ...specOf(content), world_id: content.world_id };
}

async function check(tx: Db, agent: AgentRow, contents: Content[]): Promise<void> {
  for (const id of new Set(contents.flatMap(({ world_id: world }) => world ?? [])))
    await partOf(tx, agent, 'worlds', id, 'world_id');
  await validate(tx, agent.org_id, await definitionOf(tx, agent), contents.map(specOf));
}

function columnsOf(agent: AgentRow, content: Content) {
  return { ...content, agent_id: agent.id, fields: JSON.stringify(content.fields) };
}

async function save(
  tx: Db,
  audit: Audit,
  agent: AgentRow,
  body: Body,
  before?: Row<'scenarios'>,
): Promise<HeldScenario> {
  const content = contentOf(body);
  await refuseTakenName(tx, agent, 'scenarios', content.name, before?.id);
  await check(tx, agent, [content]);
  const values = { ...columnsOf(agent, content), updated_at: sql<string>`now()` };
  const row = await (
    before
      ? tx.updateTable('scenarios').set(values).where('id', '=', before.id).returningAll()
      : tx.insertInto('scenarios').values(values).returningAll()
  ).executeTakeFirstOrThrow();
  await audit(before ? 'update' : 'create', `scenario ${row.id}`, audited(before), audited(row));
  return showScenario(row);
}

async function checkImport(tx: Db, agent: AgentRow, contents: Content[]): Promise<void> {
  const names = new Set<string>();
  const twice = contents.findIndex(({ name }) => names.has(name) || !names.add(name));
  if (twice >= 0)
    throw new Refusal(
      422,
      `scenarios[${twice}]: an earlier scenario has the same name. Rename one.`,
    );
  await check(tx, agent, contents).catch((error: unknown) => {
    throw error instanceof ScenarioError
      ? new Refusal(422, `scenarios[${error.index}]: ${error.message}`)
      : error;
  });
}

async function upsert(
  tx: Db,
  agent: AgentRow,
  contents: Content[],
): Promise<{ id: number; name: string }[]> {
  const rows = [];
  for (const batch of inBatches(contents))
    rows.push(
      ...(await tx
        .insertInto('scenarios')
        .values(batch.map((content) => columnsOf(agent, content)))
        .onConflict((conflict) =>
          conflict.columns(['agent_id', 'name']).doUpdateSet((it) => ({
            group: it.ref('excluded.group'),
            world_id: it.ref('excluded.world_id'),
            fields: sql`excluded.fields`,
            updated_at: sql`now()`,
          })),
        )
        .returning(['id', 'name'])
        .execute()),
    );
  return rows;
}

function scenariosOf(db: Db, { id }: AgentRow) {
  return db.selectFrom('scenarios').selectAll().where('agent_id', '=', id).orderBy('id');
}

export const scenarioHandlers = {
  async listScenarios({ db, caller, ids, query }) {
    const all = scenariosOf(db, await agentOf(db, caller, ids.agent_id));
    return paged(
      query.group === undefined ? all : all.where('group', '=', query.group),
      query,
      showScenario,
    );
  },

  createScenario: ({ change, caller, ids, body }) =>
    change(async (tx, audit) => save(tx, audit, await agentOf(tx, caller, ids.agent_id), body)),

  importScenarios: ({ change, caller, ids, body }) =>
    change(async (tx, audit) => {
      const agent = await agentOf(tx, caller, ids.agent_id);
      const suite = body.suite_id && (await partOf(tx, agent, 'suites', body.suite_id, 'suite_id'));
      const contents = body.scenarios.map(contentOf);
      await checkImport(tx, agent, contents);

      const earlier = new Map(
        (await scenariosOf(tx, agent).execute()).map((row) => [row.name, row]),
      );
      const changed = contents.filter(
        (content) =>
          JSON.stringify(audited(content)) !== JSON.stringify(audited(earlier.get(content.name))),
      );
      const replaced = changed.flatMap(({ name }) => earlier.get(name) ?? []);
      const idOf = new Map(
        [...earlier.values(), ...(await upsert(tx, agent, changed))].map(({ name, id }) => [
          name,
          id,
        ]),
      );
      await audit(
        'import scenarios',
        `agent ${agent.id}`,
        replaced.map(audited),
        changed.map(audited),
      );

      const imported = contents.map(({ name }) => idOf.get(name) as number);
      if (suite) {
        const bound = [
          ...new Set([...(body.append ? await boundIds(tx, suite.id) : []), ...imported]),
        ];
        if (bound.length > LIMITS.scenarios)
          throw new FieldRefusal(
            422,
            'suite_id',
            `suite_id would have over ${formatNumber(LIMITS.scenarios)} scenarios. Use another suite.`,
          );
        await bind(tx, audit, suite.id, bound);
      }
      return {
        scenario_ids: imported,
        created: changed.length - replaced.length,
        updated: replaced.length,
      };
    }),

  getScenario: async ({ db, caller, ids }) =>
    showScenario(
      await partOf(db, await agentOf(db, caller, ids.agent_id), 'scenarios', ids.scenario_id),
    ),

  updateScenario: ({ change, caller, ids, body }) =>
    change(async (tx, audit) => {
      const agent = await agentOf(tx, caller, ids.agent_id);
      const before = await partOf(tx, agent, 'scenarios', ids.scenario_id);
      const regrouped = body.scenario_group !== undefined && { group: body.scenario_group };
      return save(
        tx,
        audit,
        agent,
        parse(scenarioBody, { ...audited(before), ...regrouped, ...body }),
        before,
      );
    }),

  deleteScenario: ({ change, caller, ids: { agent_id: agentId, scenario_id: id } }) =>
    change(async (tx, audit) => {
      const before = await partOf(tx, await agentOf(tx, caller, agentId), 'scenarios', id);
      await tx.deleteFrom('scenarios').where('id', '=', id).execute();
      await audit('delete', `scenario ${id}`, audited(before), null);
    }),
} satisfies Partial<Handlers<typeof suiteRoutes>>;
