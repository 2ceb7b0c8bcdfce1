import { sql } from 'kysely';
import type * as z from 'zod';
import type { ciRoutes } from '../../api/ci.js';
import type { Db, Row } from '../../db/tables.js';
import { type Context, found, type Handlers } from '../call.js';
import { agentFor, snapshotSuite, configFromSnapshot } from './snapshot-suite.js';
import { connectedRepo } from '../lookups.js';
import { paged } from '../paged.js';
import { requireQuota } from '../quota.js';
import { mirrorOf } from '../repos/repos.js';
import { STATUS } from './rows.js';

type Submission = z.output<typeof ciRoutes.submitRun.body>;

/** Finds or creates the run of this commit under the agent's current config. */
export async function ensureRun(
  { server, db, change, caller: { orgId } }: Context,
  body: Submission,
): Promise<{ run: Row<'runs'>; created: boolean }> {
  const repo = await connectedRepo(db, orgId, body.repo);
  await (await mirrorOf(server, repo)).fetch(body.commit_sha, 'commit_sha');
  return change(async (tx, audit) => {
    const agent = await agentFor(tx, repo, body.config);
    const { hash, snapshot } = await snapshotSuite(tx, agent, body.suite, body.repeats);
    const identity = {
      config_hash: hash,
      commit_sha: body.commit_sha,
      repo: repo.name,
      epoch: body.epoch ?? '',
    };
    const earlier = await tx
      .selectFrom('runs')
      .selectAll()
      .where((it) => it.and(identity))
      .executeTakeFirst();
    if (earlier) return { run: earlier, created: false };

    if (
      !(await tx.selectFrom('snapshots').select('hash').where('hash', '=', hash).executeTakeFirst())
    ) {
      await configFromSnapshot(tx, orgId, snapshot);
      await tx
        .insertInto('snapshots')
        .values({ hash, agent_id: agent.id, content: JSON.stringify(snapshot) })
        .execute();
    }
    await requireQuota(server, tx, orgId);
    const { suite, repeats } = snapshot;
    const run = await tx
      .insertInto('runs')
      .values({ ...identity, org_id: orgId, agent_id: agent.id, suite, repeats })
      .returningAll()
      .executeTakeFirstOrThrow();
    await audit('submit', `run ${run.id}`, null, identity);
    return { run, created: true };
  });
}

function runsOf(db: Db, orgId: number) {
  const newest = sql<number>`(select max(id) from reviews where runs.id in (head_run_id, base_run_id))`;
  const side = sql<
    'base' | 'head' | null
  >`case runs.id when head_run_id then 'head' when base_run_id then 'base' end`;
  return db
    .selectFrom('runs')
    .innerJoin('agents', 'agents.id', 'runs.agent_id')
    .leftJoin('reviews', (join) => join.on('reviews.id', '=', newest))
    .select([
      'runs.id',
      'agents.name as agent',
      'repo',
      'commit_sha',
      'suite',
      'config_hash',
      'runs.created_at',
    ])
    .select(['reviews.id as review_id', side.as('side'), STATUS.as('status')])
    .select([
      sql<number | null>`(scores->>(${side}))::int`.as('passed'),
      sql<number | null>`(scores->>'total')::int`.as('total'),
    ])
    .where('runs.org_id', '=', orgId)
    .orderBy('runs.id', 'desc');
}

export const runHandlers = {
  async submitRun(call) {
    const { run, created } = await ensureRun(call, call.body);
    return { config_hash: run.config_hash, suite: run.suite, runs: [{ id: run.id, created }] };
  },

  listRuns({ db, caller, query }) {
    const all = runsOf(db, caller.orgId);
    return paged(
      query.agent === undefined ? all : all.where('agents.name', '=', query.agent),
      query,
    );
  },

  getRun: async ({ db, caller, ids: { run_id: id } }) =>
    found(await runsOf(db, caller.orgId).where('runs.id', '=', id).executeTakeFirst(), 'run', id),
} satisfies Partial<Handlers<typeof ciRoutes>>;
