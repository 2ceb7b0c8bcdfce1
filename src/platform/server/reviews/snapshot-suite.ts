import { loadSnapshot, ScenarioError } from '../../shared/snapshot.js';
import type { Db, Row, Snapshot } from '../../db/tables.js';
import { digestOf } from '../../../schema/json/digest.js';
import { worldSchema } from '../../../schema/config/fields.js';
import { suggest } from '../../../text/nearest.js';
import { boundScenarios } from '../catalog/bindings.js';
import { Refusal } from '../call.js';
import { type AgentRow, definitionOf, partOf } from '../lookups.js';
import { specOf } from '../catalog/scenarios.js';

export interface HashedSnapshot {
  hash: string;
  snapshot: Snapshot;
}

const DEFAULT_CONFIG = 'dystopic.yaml';

/** The agent that a review of the repository runs. `config` chooses among several. */
export async function agentFor(
  db: Db,
  repo: Row<'repos'>,
  config = DEFAULT_CONFIG,
): Promise<AgentRow> {
  const agents = await db.selectFrom('agents').selectAll().where('repo_id', '=', repo.id).execute();
  const isOnly = agents.length === 1 && config === DEFAULT_CONFIG;
  const [agent, conflicting] = isOnly
    ? agents
    : agents.filter(({ config_path: path }) => path === config);
  if (agent && !conflicting) return agent;
  const paths = agents.map(({ config_path: path }) => path).join(', ');
  throw new Refusal(
    422,
    `config must be the path of exactly one agent of ${repo.name}, which "${config}" is not. Its agents have these paths: ${paths}.`,
  );
}

/**
 * Snapshots the agent's current definition and suite. The agent's CI suite, if it has one,
 * overrides the `named` suite.
 */
export async function snapshotSuite(
  db: Db,
  agent: AgentRow,
  named: string,
  repeats?: number | null,
): Promise<HashedSnapshot> {
  const title = `The agent "${agent.name}" (${agent.id})`;
  if (agent.mode === null)
    throw new Refusal(
      422,
      `${title} has no entrypoint or command. Run "odyssey push --publish" in the repository.`,
    );
  if (agent.status === 'draft')
    throw new Refusal(422, `${title} is a draft. Run "odyssey publish --id ${agent.id}".`);
  const suites = await db
    .selectFrom('suites')
    .selectAll()
    .where('agent_id', '=', agent.id)
    .execute();
  const suite = suites.find(({ id, name }) =>
    agent.ci_suite_id === null ? name === named : id === agent.ci_suite_id,
  );
  if (!suite)
    throw new Refusal(
      422,
      `${title} has no CI suite, and no suite "${named}". ${suggest(
        named,
        suites.map(({ name }) => name),
      )} See "dystopic agents ci-suite set".`,
    );

  const rows = await boundScenarios(db, suite.id).execute();
  if (rows.every(({ fields }) => fields.xfail))
    throw new Refusal(
      422,
      `The suite "${suite.name}" has no scenario that can block (it is empty, or all are xfail), so nothing would be checked. Run "dystopic suites bind ${agent.id} ${suite.id} <scenario ids>".`,
    );
  const worlds = new Map<number | null, Row<'worlds'>['entities']>();
  for (const id of new Set([suite, ...rows].flatMap(({ world_id: world }) => world ?? [])))
    worlds.set(id, (await partOf(db, agent, 'worlds', id)).entities);
  const snapshot: Snapshot = {
    agentId: agent.id,
    definition: await definitionOf(db, agent),
    suite: suite.name,
    // A caller may raise the suite's repeats, but not lower them.
    repeats: Math.max(repeats ?? 1, suite.repeats ?? 1),
    world: worlds.get(suite.world_id),
    scenarios: rows.map((row) => inWorld(specOf(row), worlds.get(row.world_id))),
  };
  return { hash: digestOf(snapshot), snapshot };
}

/** Merges a scenario's world into its `initial_state`, whose own entities take priority. */
function inWorld(spec: Record<string, unknown>, world: Snapshot['world']): Record<string, unknown> {
  if (!world) return spec;
  const own = worldSchema.safeParse(spec.initial_state).data ?? {};
  const types = Object.keys({ ...world, ...own });
  return {
    ...spec,
    initial_state: Object.fromEntries(
      types.map((type) => [type, { ...world[type], ...own[type] }]),
    ),
  };
}

/** Like `loadSnapshot`, but an error in a scenario names that scenario. */
export const configFromSnapshot: typeof loadSnapshot = (db, orgId, snapshot, gate) =>
  loadSnapshot(db, orgId, snapshot, gate).catch((error: unknown) => {
    if (!(error instanceof ScenarioError)) throw error;
    throw new Refusal(
      422,
      `In the scenario "${String(snapshot.scenarios[error.index]?.name)}": ${error.message}`,
    );
  });
