import { once } from 'node:events';
import { sql } from 'kysely';
import type { ciRoutes, HeldReview } from '../../api/ci.js';
import { announce } from '../../db/database.js';
import type { Db } from '../../db/tables.js';
import { overridden } from '../../../schema/review.js';
import { findBase } from '../repos/bases.js';
import { type Caller, type Context, FieldRefusal, found, type Handlers, Refusal } from '../call.js';
import { agentOf, connectedRepo, reposNamed } from '../lookups.js';
import { whyLate } from './why-late.js';
import { paged } from '../paged.js';
import { queueGitHubUpdate } from '../github/outbox/entries.js';
import { mirrorOf } from '../repos/repos.js';
import { type ReviewRow, reviewRows } from './rows.js';
import { ensureRun } from './runs.js';
import { submitReview } from './submit.js';

function reviewsOf(db: Db, { orgId }: Caller) {
  return reviewRows(db).where('reviews.org_id', '=', orgId);
}

async function rowOf(db: Db, caller: Caller, id: number): Promise<ReviewRow> {
  return found(
    await reviewsOf(db, caller).where('reviews.id', '=', id).executeTakeFirst(),
    'review',
    id,
  );
}

export async function readReview(
  { db, caller, origin }: Pick<Context, 'db' | 'origin'> & { caller: Pick<Caller, 'orgId'> },
  id: number,
  withTraces: boolean,
): Promise<HeldReview> {
  const query = reviewRows(db)
    .select('outline')
    .where('reviews.org_id', '=', caller.orgId)
    .where('reviews.id', '=', id);
  const { outline, dismissal } = found(await query.executeTakeFirst(), 'review', id);
  const link = `${origin}/ci/reviews/${id}`;
  if (!outline) {
    const { done } = await db
      .selectFrom('tasks')
      .select(sql<number>`count(result)::int`.as('done'))
      .where('review_id', '=', id)
      .executeTakeFirstOrThrow();
    return {
      id,
      review_id: String(id),
      status: 'pending',
      report_url: link,
      trials_run: done,
      obstacle: null,
    };
  }
  const traces = withTraces
    ? await db
        .selectFrom('traces')
        .select('content')
        .where('review_id', '=', id)
        .orderBy('position')
        .execute()
    : [];
  const review = overridden(outline, dismissal);
  return {
    id,
    ...review,
    notes: [...review.notes],
    report_url: link,
    findings: outline.findings.map((finding) => ({
      ...finding,
      deep_link: origin + finding.deep_link,
    })),
    cases: outline.cases.map((each, index) => ({
      ...each,
      traces: traces[index]?.content ?? each.traces,
    })),
  };
}

async function cancel(tx: Db, id: number, cancellation: string): Promise<void> {
  await tx
    .updateTable('reviews')
    .set({ cancellation })
    .where('id', '=', id)
    .where('status', '=', 'pending')
    .execute();
  await announce(tx, 'reviews');
}

type ReviewSpec = Pick<
  ReviewRow,
  'repo' | 'suite' | 'config' | 'pr_number' | 'branch' | 'base_sha' | 'head_sha'
> & {
  repeats?: number;
  epoch: string | null;
  comment_key?: string | null;
};

/** Submits the runs and their review, as a client would. */
async function submitRunsAndReview(
  context: Context,
  { suite, repeats, config, ...rest }: ReviewSpec,
  isRerun: boolean,
) {
  const { repo, epoch, base_sha: base, head_sha: head } = rest;
  const hashFor = async (commit: string) =>
    (await ensureRun(context, { repo, commit_sha: commit, suite, repeats, config, epoch })).run
      .config_hash;
  const hashes = {
    base_config_hash: base && (await hashFor(base)),
    head_config_hash: await hashFor(head),
  };
  return submitReview(context, { ...rest, ...hashes }, isRerun);
}

export const reviewHandlers = {
  async findBase({ server, db, caller, query }) {
    const repo = await connectedRepo(db, caller.orgId, query.repo);
    const point = await findBase(
      await mirrorOf(server, repo),
      repo,
      query.head_sha,
      query.base_branch,
      query.merged_at,
    );
    return { base_sha: point.commit, base_branch: point.branch, has_app: repo.github_id !== null };
  },

  submitReview: (call) => submitReview(call, call.body),

  async reviewBranch(call) {
    const {
      server,
      db,
      caller,
      ids,
      body: { branch },
    } = call;
    const agent = await agentOf(db, caller, ids.agent_id);
    const repo = await reposNamed(db, caller.orgId)
      .where('id', '=', agent.repo_id)
      .executeTakeFirst();
    if (!repo) throw new Refusal(422, 'The agent has no repository. Connect one first.');
    const mirror = await mirrorOf(server, repo);
    const head = (await mirror.branches([branch])).find(({ name }) => name === branch)?.tip;
    if (head === undefined)
      throw new FieldRefusal(
        422,
        'branch',
        `branch "${branch}" is not in ${repo.name}. Check its spelling, or push it.`,
      );
    const base = (await findBase(mirror, { ...repo, base_branches: [] }, head)).commit;
    const commits = { head_sha: head, base_sha: base === head ? null : base };
    return submitRunsAndReview(
      call,
      {
        ...commits,
        repo: repo.name,
        suite: 'default',
        config: agent.config_path,
        pr_number: null,
        branch,
        epoch: null,
      },
      false,
    );
  },

  listReviews({ db, caller, query }) {
    const all = reviewsOf(db, caller).orderBy('reviews.id', 'desc');
    return paged(
      query.agent_id === undefined ? all : all.where('reviews.agent_id', '=', query.agent_id),
      query,
      ({ id, agent_id, status, repo, pr_number, branch, head_sha, suite, created_at }) => ({
        id,
        agent_id,
        status,
        repo,
        pr_number,
        branch,
        head_sha,
        suite,
        created_at,
      }),
    );
  },

  async getReview(call) {
    const { server, ids, query } = call;
    const done = new AbortController();
    const timer = setTimeout(() => done.abort(), query.wait * 1000);
    try {
      for (;;) {
        // Subscribe before reading, so that a review that ends during the read is not missed.
        const notified = once(server.topics, 'reviews', { signal: done.signal }).catch(
          () => undefined,
        );
        const review = await readReview(call, ids.review_id, query.traces);
        if (review.status !== 'pending') return review;
        if (query.wait === 0 || done.signal.aborted)
          return {
            ...review,
            obstacle: query.diagnose ? await whyLate(server, review.id) : null,
          };
        await notified;
      }
    } finally {
      clearTimeout(timer);
      done.abort();
    }
  },

  async getTrace({ db, caller, ids: { trace_id: id } }) {
    const trace = await db
      .selectFrom('traces')
      .innerJoin('reviews', 'reviews.id', 'review_id')
      .select(['traces.id', 'review_id', 'case_id', 'content as traces'])
      .where('org_id', '=', caller.orgId)
      .where('traces.id', '=', id)
      .executeTakeFirst();
    return found(trace, 'trace', id);
  },

  cancelReview: ({ change, caller, ids: { review_id: id } }) =>
    change(async (tx, audit) => {
      const { status, cancellation: before } = await rowOf(tx, caller, id);
      if (status !== 'pending')
        throw new Refusal(409, `Review ${id} has ended already, as ${status}.`);
      const after = `${caller.actor} cancelled the review. Run it again for a verdict.`;
      await cancel(tx, id, after);
      await audit('cancel', `review ${id}`, before, after);
    }),

  dismissReview: ({ change, caller, ids: { review_id: id }, body: { reason } }) =>
    change(async (tx, audit) => {
      const { agent_id, head_sha: commit, dismissal: before } = await rowOf(tx, caller, id);
      const after = { by: caller.actor, reason };
      await tx
        .insertInto('dismissals')
        .values({ agent_id, commit_sha: commit, ...after })
        .onConflict((conflict) => conflict.columns(['agent_id', 'commit_sha']).doUpdateSet(after))
        .execute();
      await cancel(tx, id, 'The review was dismissed before it ended.');
      const ofCommit = reviewRows(tx)
        .where('reviews.agent_id', '=', agent_id)
        .where('head.commit_sha', '=', commit);
      for (const review of await ofCommit.execute()) await queueGitHubUpdate(tx, review.id);
      await audit('dismiss', `review ${id}`, before, after);
    }),

  async rerunReview(call) {
    const { db, caller, ids } = call;
    const row = await rowOf(db, caller, ids.review_id);
    const entry = await db
      .selectFrom('posts')
      .select('comment_key')
      .where('review_id', '=', row.id)
      .executeTakeFirst();
    return submitRunsAndReview(call, { ...row, ...entry, epoch: row.epoch || null }, true);
  },
} satisfies Partial<Handlers<typeof ciRoutes>>;
