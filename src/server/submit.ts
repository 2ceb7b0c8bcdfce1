import type * as z from 'zod';
import type { ciRoutes } from '../api/ci.js';
import type { Reply } from '../api/route.js';
import { saveAssignment } from '../platform/assignment.js';
import { announce } from '../platform/database.js';
import type { Db, Row } from '../platform/tables.js';
import { checkNameFor } from '../publish/check-run.js';
import { digestOf } from '../schema/digest.js';
import { LIFETIME_MS } from '../store/result-store.js';
import { shortSha } from '../text/phrases.js';
import { checkBase, isMergeOf } from './bases.js';
import { type Context, Refusal } from './call.js';
import { freeze } from './freeze.js';
import { agentOf, type AgentRow, connectedRepo } from './lookups.js';
import { matchesBranch, type Mirror } from './mirrors.js';
import { isSuperseded, repost } from './posts.js';
import { credentialsOf, prepare } from './prepare.js';
import { requireRoom } from './quota.js';
import { mirrorOf } from './repos.js';
import { reviewRows } from './review-rows.js';

type Body = z.output<typeof ciRoutes.submitReview.body>;

const QUEUE_BRANCHES = 'gh-readonly-queue/';

/** Begins a review, or finds the one that answers the same question. With `isRerun`, only an unfinished one does. */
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
  // An older run may have frozen an easier suite.
  const { hash, snapshot } = await freeze(db, agent, head.suite, head.repeats);
  if (agent.repo_id !== repo.id || [head, base ?? head].some((run) => run.config_hash !== hash))
    throw new Refusal(
      409,
      "head_config_hash and base_config_hash must both name the agent's config as it is now. Submit the runs again.",
    );

  const credentials = (await credentialsOf(db, caller.orgId, snapshot)).map(
    ([, each]) => each.updated_at,
  );
  const { base_branches: branches, github_id: gitHubId } = repo;
  const identity = digestOf([
    base?.id,
    pr_number,
    branch,
    agent.gate,
    credentials,
    branches,
    gitHubId,
  ]);
  const receipt = (id: number, created: boolean) => ({
    id,
    review_id: String(id),
    created,
    has_app: gitHubId !== null,
  });
  const findEarlier = (within: Db) => standingReview(within, head.id, identity, isRerun);
  const known = await findEarlier(db);
  if (known) return change((tx) => attach(tx, known, body)).then(() => receipt(known, false));

  const mirror = await mirrorOf(server, repo);
  const commits = { base_sha: base?.commit_sha ?? null, head_sha: head.commit_sha };
  const other =
    base &&
    (await checkBase(
      mirror,
      repo,
      { base: base.commit_sha, head: head.commit_sha },
      body.base_branch,
    ));
  const assignment = await prepare(server, mirror, {
    ...commits,
    agent,
    snapshot,
    repo: repo.name,
    pr_number,
    branch,
    fresh: isRerun || head.epoch !== '',
    notes: other ? [`Head is compared with the branch ${other}.`] : [],
  });
  const dismissal = await dismissalFor(db, mirror, head, base, pr_number);

  // What the caller says of its branch cannot be believed.
  const queued = gitHubId === null ? [] : (await mirror.branches([`${QUEUE_BRANCHES}*`])).slice(1);
  const queueEntry = queued.find(({ tip }) => tip === head.commit_sha)?.name;

  return change(async (tx, audit) => {
    const earlier = await findEarlier(tx);
    if (earlier) return attach(tx, earlier, body).then(() => receipt(earlier, false));
    const isMoot = dismissal !== undefined && !isRerun;
    if (!isMoot) await requireRoom(server, tx, caller.orgId);
    if (dismissal)
      await tx
        .insertInto('dismissals')
        .values(dismissal)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    const { id } = await tx
      .insertInto('reviews')
      .values({
        org_id: caller.orgId,
        agent_id: agent.id,
        head_run_id: head.id,
        base_run_id: base?.id,
        pr_number,
        branch,
        identity,
        cancellation: isMoot ? 'Nothing ran, since the commit is dismissed.' : null,
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    await saveAssignment(server, tx, id, {
      ...assignment,
      patienceMs: body.patience_s && body.patience_s * 1000,
    });
    if (gitHubId !== null) {
      const post = {
        review_id: id,
        github_id: gitHubId,
        check_name: await checkName(
          tx,
          agent,
          head,
          base
            ? repo.base_branches.find((pattern) => other && matchesBranch(pattern, other))
            : 'head only',
        ),
        queue_entry: queueEntry,
        comment_key: body.comment_key,
      };
      await tx.insertInto('posts').values(post).execute();
      await announce(tx, 'posts');
    }
    await audit('submit', `review ${id}`, null, {
      repo: repo.name,
      pr_number,
      ...commits,
      dismissal,
    });
    await announce(tx, 'reviews');
    return receipt(id, true);
  });
}

/** A skip or an error may have taken the comment's place since. */
async function attach(tx: Db, id: number, { comment_key: key }: Body): Promise<void> {
  if (!key) return;
  await tx.updateTable('posts').set({ comment_key: key }).where('review_id', '=', id).execute();
  await repost(tx, id);
}

/** All that a caller can choose is in the name, so that no easier review can stand for the required one. */
async function checkName(
  tx: Db,
  agent: AgentRow,
  head: Row<'runs'>,
  comparison: string | undefined,
): Promise<string> {
  const agents = await tx
    .selectFrom('agents')
    .select('id')
    .where('repo_id', '=', agent.repo_id)
    .execute();
  return checkNameFor([
    ...(agents.length > 1 && agent.config_path !== 'dystopic.yaml' ? [agent.config_path] : []),
    ...(agent.ci_suite_id === null && head.suite !== 'default' ? [head.suite] : []),
    ...(comparison === undefined ? [] : [comparison]),
  ]);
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
  if (!body.base_sha) throw new Refusal(422, 'base_sha is missing. It goes with base_config_hash.');
  if (body.pr_number && body.base_sha === body.head_sha)
    throw new Refusal(
      422,
      'base_sha must not be head_sha with a pr_number: no change would be reviewed.',
    );
  return { head, base: await find('base', body.base_sha, body.base_config_hash, head.epoch) };
}

async function standingReview(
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
  // GitHub shows the newest check of a name, and only a newer one can take its place.
  const post = await db
    .selectFrom('posts')
    .selectAll()
    .where('review_id', '=', last.id)
    .executeTakeFirst();
  if (post && (await isSuperseded(db, post, last.head_sha))) return undefined;
  const isUnderWay = last.status === 'pending' && last.cancellation === null;
  const isCurrent = last.is_whole && Date.now() - Date.parse(last.created_at) < LIFETIME_MS;
  return isUnderWay || (!isRerun && (isCurrent || last.dismissal)) ? last.id : undefined;
}

/** Head's own dismissal; or that of the pull request's commit, where head only merges that into base. */
async function dismissalFor(
  db: Db,
  mirror: Mirror,
  head: Row<'runs'>,
  base: Row<'runs'> | undefined,
  pullRequest: number | null,
): Promise<Row<'dismissals'> | undefined> {
  const dismissals = db.selectFrom('dismissals').selectAll().where('agent_id', '=', head.agent_id);
  const own = await dismissals.where('commit_sha', '=', head.commit_sha).executeTakeFirst();
  if (own || !base || pullRequest === null) return own;
  const heads = reviewRows(db)
    .clearSelect()
    .select('head.commit_sha')
    .where('pr_number', '=', pullRequest)
    .where('reviews.agent_id', '=', head.agent_id);
  for (const each of await dismissals.where('commit_sha', 'in', heads).execute())
    if (await isMergeOf(mirror, head.commit_sha, base.commit_sha, each.commit_sha))
      return {
        ...each,
        commit_sha: head.commit_sha,
        reason: `${each.reason} (given for ${shortSha(each.commit_sha)})`,
      };
  return undefined;
}
