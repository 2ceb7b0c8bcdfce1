import { sql } from 'kysely';
import * as z from 'zod';
import { announce } from '../../db/database.js';
import { findApp, type GitHubApp } from '../../shared/github-app.js';
import { parseJson } from '../../../schema/json/json.js';
import { type Caller, Refusal, type Server } from '../call.js';
import { hashOf } from '../auth/keys.js';
import { contextFor, perform } from '../perform.js';
import { RERUN_ACTION } from './outbox/deliver.js';
import { queueGitHubUpdate } from './outbox/entries.js';
import { reviewRows } from '../reviews/rows.js';

/** Only the body is signed, so the event name and delivery id in the headers are not trusted. */
const requestSchema = z.object({
  action: z.enum(['rerequested', 'requested_action']),
  requested_action: z.object({ identifier: z.literal(RERUN_ACTION) }).optional(),
  repository: z.object({ id: z.int() }),
  sender: z.object({ login: z.string() }),
  check_run: z.object({ id: z.int() }).optional(),
  check_suite: z.object({ head_sha: z.string() }).optional(),
});

const RETRY_AFTER_S = 60;

/**
 * Records a click on a re-run button. GitHub waits only ten seconds, so the re-run starts later.
 */
export async function receiveWebhook(
  server: Server,
  payload: string,
  signature = '',
): Promise<void> {
  const { db } = server;
  if (!(await (await findApp(server))?.isSigned(payload, signature)))
    throw new Refusal(401, "X-Hub-Signature-256 is not the signature of this server's GitHub App.");
  const event = requestSchema.safeParse(parseJson(payload)).data;
  if (!event) return;
  const posted = reviewRows(db)
    .innerJoin('posts', 'posts.review_id', 'reviews.id')
    .select('check_name')
    .where('posts.github_id', '=', event.repository.id)
    .orderBy('reviews.id');
  const rows = await (
    event.check_run
      ? posted.where('check_id', '=', event.check_run.id)
      : posted.where('head.commit_sha', '=', event.check_suite?.head_sha ?? '')
  ).execute();

  const press = { delivery: hashOf(payload), login: event.sender.login };
  await db.transaction().execute(async (tx) => {
    const isNew = await tx
      .insertInto('reruns')
      .values({ ...press, check_name: '', due_at: null })
      .onConflict((conflict) => conflict.doNothing())
      .returning('login')
      .executeTakeFirst();
    const newest = new Map(rows.map(({ check_name: name, id }) => [name, id]));
    for (const [name, id] of isNew ? newest : [])
      await tx
        .insertInto('reruns')
        .values({ ...press, check_name: name, review_id: id })
        .execute();
  });
  await announce(db, 'posts');
}

export async function startRequestedReruns(server: Server, app: GitHubApp): Promise<void> {
  const { db } = server;
  const due = await db
    .selectFrom('reruns')
    .innerJoin('reviews', 'reviews.id', 'review_id')
    .select(['delivery', 'check_name', 'reviews.id as review_id', 'login', 'org_id'])
    .where('due_at', '<=', sql<string>`now()`)
    .execute();
  for (const { delivery, check_name, review_id, login, org_id: orgId } of due) {
    const caller: Caller = {
      orgId,
      role: 'ci',
      name: login,
      email: null,
      actor: `${login} on GitHub`,
    };
    let dueAt: string | null = null;
    try {
      await perform(contextFor(server, caller, app.settings.origin), 'rerunReview', { review_id });
    } catch (error) {
      const isFinal = error instanceof Refusal && [404, 422].includes(error.status);
      const reason = error instanceof Refusal ? error.message : 'The server failed.';
      if (!isFinal) dueAt = new Date(Date.now() + RETRY_AFTER_S * 1000).toISOString();
      await queueGitHubUpdate(
        db,
        review_id,
        `The re-run ${isFinal ? 'was refused' : 'has to wait'}. ${reason}`,
      );
    }
    await db
      .updateTable('reruns')
      .set({ due_at: dueAt })
      .where((it) => it.and({ delivery, check_name }))
      .execute();
  }
}
