import type * as z from 'zod';
import type { ciRoutes } from '../../api/ci.js';
import type { Reply } from '../../api/route.js';
import { savePreparedReview } from '../../shared/prepared-review.js';
import { announce } from '../../db/database.js';
import type { Db, Row } from '../../db/tables.js';
import { digestOf } from '../../../schema/json/digest.js';
import { LIFETIME_MS } from '../../../store/result-store.js';
import { checkBase } from '../repos/bases.js';
import { type Audit, type Context, Refusal } from '../call.js';
import { dismissalFor } from './dismissals.js';
import { snapshotSuite } from './snapshot-suite.js';
import { agentOf, connectedRepo } from '../lookups.js';
import { newOutboxEntry } from '../github/outbox/new-entry.js';
import { isSuperseded, queueCommentUpdate } from '../github/outbox/entries.js';
import { credentialsOf, prepareReview } from './prepare.js';
import { requireQuota } from '../quota.js';
import { mirrorOf } from '../repos/repos.js';
import { reviewRows } from './rows.js';

type Body = z.output<typeof ciRoutes.submitReview.body>;

/**
 * Starts a review, or returns an existing review of the same commits and settings. With `isRerun`,
 * only an unfinished review is reused.
 */
export async function submitReview(
  context: Context,
  body: Body,
  isRerun = false,
): Promise<Reply<typeof ciRoutes.submitReview>> {
  const { server, db, change, caller } = context;
  const { pr_number = null, branch = null } = body;
  const repo = await connectedRepo(db, caller.orgId, body.repo);
  const { base, head } = await runsOf(db, repo, body);
  const agent = await agentOf(db, caller, head.agent_id);
  // Require the current config, since an older run may have a snapshot of an easier suite.
  const { hash, snapshot } = await snapshotSuite(db, agent, head.suite, head.repeats);
  if (agent.repo_id !== repo.id || [head, base ?? head].some((run) => run.config_hash !== hash))
    throw new Refusal(
      409,
      "head_config_hash and base_config_hash must both name the agent's config as it is now. Submit the runs again.",
    );

  const credentials = await credentialsOf(db, caller.orgId, snapshot);
  const settings = [
    agent.gate,
    credentials.map(([, each]) => each.updated_at),
    repo.base_branches,
    repo.github_id,
  ];
  const identity = digestOf([base?.id, pr_number, branch, settings]);
  const replyFor = (id: number, created: boolean) => ({
    id,
    review_id: String(id),
    created,
    has_app: repo.github_id !== null,
  });
  const reuse = async (tx: Db) => {
    const id = await reusableReview(tx, head.id, identity, isRerun);
    if (id !== undefined && body.comment_key) await queueCommentUpdate(tx, id, body.comment_key);
    return id === undefined ? undefined : replyFor(id, false);
  };
  const reused = await change(reuse);
  if (reused) return reused;

  // Git is slow, so this runs outside the transaction that locks the organisation.
  const mirror = await mirrorOf(server, repo);
  const subject = {
    repo: repo.name,
    pr_number,
    branch,
    base_sha: base?.commit_sha ?? null,
    head_sha: head.commit_sha,
  };
  const otherBranch =
    base &&
    (await checkBase(
      mirror,
      repo,
      { base: base.commit_sha, head: head.commit_sha },
      body.base_branch,
    ));
  const prepared = await prepareReview(server, mirror, {
    ...subject,
    agent,
    snapshot,
    fresh: isRerun || head.epoch !== '',
    notes: otherBranch ? [`Head is compared with the branch ${otherBranch}.`] : [],
  });
  prepared.callerTimeoutMs = body.patience_s && body.patience_s * 1000;
  const dismissal = await dismissalFor(db, mirror, head, base, pr_number);
  const entry = await newOutboxEntry(db, mirror, {
    repo,
    agent,
    head,
    isHeadOnly: !base,
    otherBranch,
  });

  const create = async (tx: Db, audit: Audit) => {
    const isDismissed = dismissal !== undefined && !isRerun;
    if (!isDismissed) await requireQuota(server, tx, caller.orgId);
    if (dismissal)
      await tx
        .insertInto('dismissals')
        .values(dismissal)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    const cancellation = isDismissed ? 'Nothing ran, since the commit is dismissed.' : null;
    const runs = { head_run_id: head.id, base_run_id: base?.id };
    const { id } = await tx
      .insertInto('reviews')
      .values({
        org_id: caller.orgId,
        agent_id: agent.id,
        ...runs,
        pr_number,
        branch,
        identity,
        cancellation,
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    await savePreparedReview(server, tx, id, prepared);
    if (entry)
      await tx
        .insertInto('posts')
        .values({ ...entry, review_id: id, comment_key: body.comment_key })
        .execute();
    await audit('submit', `review ${id}`, null, { ...subject, dismissal });
    for (const topic of ['reviews', 'posts'] as const) await announce(tx, topic);
    return replyFor(id, true);
  };
  return change(async (tx, audit) => (await reuse(tx)) ?? create(tx, audit));
}

async function runsOf(
  db: Db,
  repo: Row<'repos'>,
  body: Body,
): Promise<{ base?: Row<'runs'>; head: Row<'runs'> }> {
  const find = async (side: string, commit: string, hash: string, epoch: string | undefined) => {
    const run = await db
      .selectFrom('runs')
      .selectAll()
      .where((it) =>
        it.and({
          org_id: repo.org_id,
          repo: repo.name,
          commit_sha: commit,
          config_hash: hash,
          epoch,
        }),
      )
      .orderBy('id', 'desc')
      .executeTakeFirst();
    if (run) return run;
    throw new Refusal(
      422,
      `${side}_sha and ${side}_config_hash name no run. POST it to /api/ci/runs first.`,
    );
  };
  const head = await find(
    'head',
    body.head_sha,
    body.head_config_hash,
    body.epoch === null ? '' : body.epoch,
  );
  if (body.base_config_hash === null) {
    if (!body.pr_number) return { head };
    throw new Refusal(
      422,
      'base_config_hash must not be null with a pr_number: a pull request is compared with its base.',
    );
  }
  if (!body.base_sha)
    throw new Refusal(422, 'base_sha is missing. It is required with base_config_hash.');
  if (body.pr_number && body.base_sha === body.head_sha)
    throw new Refusal(
      422,
      'base_sha must not be head_sha with a pr_number: no change would be reviewed.',
    );
  return { head, base: await find('base', body.base_sha, body.base_config_hash, head.epoch) };
}

async function reusableReview(
  db: Db,
  headRunId: number,
  identity: string,
  isRerun: boolean,
): Promise<number | undefined> {
  const last = await reviewRows(db)
    .where('head_run_id', '=', headRunId)
    .where('identity', '=', identity)
    .orderBy('reviews.id', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (!last) return undefined;
  // GitHub shows only the newest check run of a name, so a superseded review cannot be reused.
  const entry = await db
    .selectFrom('posts')
    .selectAll()
    .where('review_id', '=', last.id)
    .executeTakeFirst();
  if (entry && (await isSuperseded(db, entry, last.head_sha))) return undefined;
  const isUnderWay = last.status === 'pending' && last.cancellation === null;
  const isCurrent = last.is_whole && Date.now() - Date.parse(last.created_at) < LIFETIME_MS;
  return isUnderWay || (!isRerun && (isCurrent || last.dismissal)) ? last.id : undefined;
}
