import { sql } from 'kysely';
import type { PreparedReview } from '../../shared/prepared-review.js';
import { inBatches } from '../../db/database.js';
import type { Db } from '../../db/tables.js';
import { StoredResults, storedSides } from '../../../review/run/stored-results.js';
import { sideIdentifier } from '../../../review/run/run.js';
import { memo } from '../../../schema/memo.js';
import { type Entry, LIFETIME_MS } from '../../../store/result-store.js';

/**
 * Loads the agent's cached trial results from the database. `save` writes back new results and
 * deletes expired ones.
 */
export async function openStoredResults(
  db: Db,
  dist: string,
  agentId: number,
  { request, secrets, fresh }: Pick<PreparedReview, 'request' | 'secrets' | 'fresh'>,
): Promise<{ results: StoredResults; save(): Promise<void> }> {
  const identify = sideIdentifier({ dist, env: secrets });
  const oldest = new Date(Date.now() - LIFETIME_MS).toISOString();
  const rows = await db
    .selectFrom('results')
    .select(['side_key', 'scenario_key', 'entry'])
    .where('agent_id', '=', agentId)
    .where(
      'side_key',
      'in',
      storedSides(request).map((side) => identify(side).key),
    )
    .where('stored_at', '>', oldest)
    .execute();
  const entriesBySide = new Map<string, Map<string, Entry>>();
  const read = (key: string) => memo(entriesBySide, key, () => new Map<string, Entry>());
  for (const row of rows) read(row.side_key).set(row.scenario_key, row.entry);

  async function save(): Promise<void> {
    const loaded = new Set(rows.map(({ entry }) => entry));
    const changed = [...entriesBySide].flatMap(([side, entries]) =>
      [...entries]
        .filter(([, entry]) => !loaded.has(entry))
        .map(([scenario, entry]) => ({
          agent_id: agentId,
          side_key: side,
          scenario_key: scenario,
          entry: JSON.stringify(entry),
          stored_at: new Date(entry.storedAt).toISOString(),
        })),
    );
    await db
      .deleteFrom('results')
      .where('agent_id', '=', agentId)
      .where('stored_at', '<=', oldest)
      .execute();
    for (const batch of inBatches(changed))
      await db
        .insertInto('results')
        .values(batch)
        .onConflict((conflict) =>
          conflict
            .columns(['agent_id', 'side_key', 'scenario_key'])
            .doUpdateSet({ entry: sql`excluded.entry`, stored_at: sql`excluded.stored_at` }),
        )
        .execute();
  }

  const store = {
    read,
    update: (key: string, change: (entries: Map<string, Entry>) => void) => change(read(key)),
    trim: () => undefined,
  };
  const results = new StoredResults(request, store, identify, fresh);
  // Workers do not report which files an agent reads, so assume that it reads all of them.
  results.learn('all');
  return { results, save };
}
