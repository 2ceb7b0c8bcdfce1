import { sql } from 'kysely';
import type { Db } from '../../db/tables.js';
import type { Audit } from '../call.js';

/** A suite's scenarios, in their order. */
export function boundScenarios(db: Db, suiteId: number) {
  return db
    .selectFrom('bindings')
    .innerJoin('scenarios', 'scenarios.id', 'scenario_id')
    .selectAll('scenarios')
    .where('suite_id', '=', suiteId)
    .orderBy('position');
}

export async function boundIds(db: Db, suiteId: number): Promise<number[]> {
  const rows = await boundScenarios(db, suiteId).clearSelect().select('id').execute();
  return rows.map(({ id }) => id);
}

/** Replaces a suite's scenarios. The ids must be distinct and belong to the suite's agent. */
export async function bind(
  tx: Db,
  audit: Audit,
  suiteId: number,
  scenarioIds: number[],
): Promise<void> {
  const before = await boundIds(tx, suiteId);
  await tx.deleteFrom('bindings').where('suite_id', '=', suiteId).execute();
  await sql`
    insert into bindings (suite_id, scenario_id, position)
    select ${suiteId}::int, * from unnest(${scenarioIds}::int[]) with ordinality`.execute(tx);
  await audit('bind scenarios', `suite ${suiteId}`, before, scenarioIds);
}
