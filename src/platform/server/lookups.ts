// Lookups scoped to an organisation, directly or through its agent, so that no caller can reach
// another organisation's objects.
import { sql } from 'kysely';
import type { Definition } from '../api/agents.js';
import type { Db, Row } from '../db/tables.js';
import { type Caller, FieldRefusal, found, Refusal } from './call.js';

const KINDS = { scenarios: 'scenario', suites: 'suite', worlds: 'world' } as const;
type Part = keyof typeof KINDS;

export type AgentRow = Row<'agents'>;

export async function agentOf(
  db: Db,
  { orgId }: Pick<Caller, 'orgId'>,
  id: number,
): Promise<AgentRow> {
  const agents = db.selectFrom('agents').selectAll().where('org_id', '=', orgId);
  return found(await agents.where('id', '=', id).executeTakeFirst(), 'agent', id);
}

export async function definitionOf(db: Db, { id, version }: AgentRow): Promise<Definition> {
  const { definition } = await db
    .selectFrom('agent_versions')
    .select('definition')
    .where('agent_id', '=', id)
    .where('version', '=', version)
    .executeTakeFirstOrThrow();
  return definition;
}

/**
 * Returns an agent's scenario, suite or world. A missing id is a 404, or a 422 if it came from the
 * body's `field`.
 */
export async function partOf<Table extends Part>(
  db: Db,
  agent: AgentRow,
  table: Table,
  id: number,
  field?: string,
): Promise<Row<Table>> {
  const { rows } = await sql<Row<Table>>`
    select * from ${sql.table(table)} where agent_id = ${agent.id} and id = ${id}`.execute(db);
  if (field === undefined || rows[0]) return found(rows[0], KINDS[table], id);
  throw new FieldRefusal(
    422,
    field,
    `${field} must be a ${KINDS[table]} of agent ${agent.id}, which ${id} is not.`,
  );
}

/**
 * Throws a 409 if the name is taken. `ownId` is the object being updated, which may keep its name.
 */
export async function refuseTakenName(
  db: Db,
  agent: AgentRow,
  table: Part,
  name: string,
  ownId?: number,
): Promise<void> {
  const holder = await db
    .selectFrom(table)
    .select('id')
    .where('agent_id', '=', agent.id)
    .where('name', '=', name)
    .executeTakeFirst();
  if (!holder || holder.id === ownId) return;
  throw new FieldRefusal(
    409,
    'name',
    `name "${name}" is taken by ${KINDS[table]} ${holder.id}. Choose another, or update that one.`,
  );
}

/** Matches `name` case-insensitively, as GitHub does. */
export function reposNamed(db: Db, orgId: number, name?: string) {
  const repos = db.selectFrom('repos').selectAll().where('org_id', '=', orgId);
  return name === undefined ? repos : repos.where(sql`lower(name)`, '=', name.toLowerCase());
}

export async function connectedRepo(db: Db, orgId: number, name: string): Promise<Row<'repos'>> {
  const repo = await reposNamed(db, orgId, name).executeTakeFirst();
  if (repo) return repo;
  throw new FieldRefusal(
    422,
    'repo',
    `repo ${name} is not connected. Run "dystopic repo connect ${name} --clone-url <url>".`,
  );
}

/** `usedBy` is the setting that refers to the credential, for the error message. */
export async function credentialNamed(
  db: Db,
  orgId: number,
  name: string,
  usedBy: string,
): Promise<Row<'credentials'>> {
  const credential = await db
    .selectFrom('credentials')
    .selectAll()
    .where('org_id', '=', orgId)
    .where('name', '=', name)
    .executeTakeFirst();
  if (credential) return credential;
  throw new Refusal(
    422,
    `${usedBy} names the credential "${name}", which is not stored. Run "dystopic credentials set ${name}".`,
  );
}
