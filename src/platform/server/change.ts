// Audited transactions, run one at a time for each organisation.
import type { Db } from '../db/tables.js';
import type { Audit, Caller, Context } from './call.js';

export function changeAs(
  db: Db,
  { orgId, actor }: Pick<Caller, 'orgId' | 'actor'>,
): Context['change'] {
  return (work) =>
    db.transaction().execute(async (tx) => {
      await tx
        .selectFrom('organisations')
        .select('id')
        .where('id', '=', orgId)
        .forNoKeyUpdate()
        .execute();
      return work(tx, auditor(tx, { orgId, actor }));
    });
}

export function auditor(tx: Db, { orgId, actor }: Pick<Caller, 'orgId' | 'actor'>): Audit {
  return async (action, object, ...states) => {
    const [before, after] = states.map((state) => JSON.stringify(state ?? null));
    if (before === after) return;
    await tx
      .insertInto('audit')
      .values({ org_id: orgId, actor, action, object, before, after })
      .execute();
  };
}
