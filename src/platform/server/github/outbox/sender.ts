import { sql } from 'kysely';
import { LOCKS, tryLock } from '../../../db/database.js';
import { findApp, type GitHubApp } from '../../../shared/github-app.js';
import { log } from '../../../db/log.js';
import { Loop } from '../../../shared/loop.js';
import type { Row } from '../../../db/tables.js';
import { rateLimitWait } from '../../../../publish/github.js';
import { messageOf } from '../../../../text/errors.js';
import type { Server } from '../../call.js';
import { postReview } from './deliver.js';
import { repostStarted } from './entries.js';
import { honourReruns } from '../webhook.js';

const LONGEST_PAUSE_S = 600;
const MOST_AT_ONCE = 20;

/** Tells GitHub what it has not heard yet, and keeps trying. One server does so at a time. */
export class Publisher {
  private readonly loops: Loop[];
  private hasLock = false;

  constructor(private readonly server: Server) {
    this.loops = [
      (app: GitHubApp) => this.postDue(app),
      (app: GitHubApp) => honourReruns(server, app),
    ].map((work) => new Loop(() => this.withApp(work), server.topics, ['posts']));
  }

  stop(): void {
    for (const loop of this.loops) loop.stop();
  }

  private async withApp(work: (app: GitHubApp) => Promise<void>): Promise<void> {
    const app = await findApp(this.server);
    if (!app) return;
    this.hasLock ||= await tryLock(this.server.session, LOCKS.publisher, 0);
    if (this.hasLock) await work(app);
  }

  private async postDue(app: GitHubApp): Promise<void> {
    const { db } = this.server;
    await repostStarted(db);
    const due = await db
      .selectFrom('posts')
      .selectAll()
      .where('changes', '>', 0)
      .where('due_at', '<=', sql<string>`now()`)
      .orderBy('due_at')
      .limit(MOST_AT_ONCE)
      .execute();
    for (const post of due) await this.attempt(app, post);
  }

  private async attempt(app: GitHubApp, post: Row<'posts'>): Promise<void> {
    const update = this.server.db.updateTable('posts').where('review_id', '=', post.review_id);
    try {
      await postReview(this.server, app, post);
      await update.set({ changes: sql`changes - ${post.changes}`, failures: 0 }).execute();
    } catch (error) {
      const pauseS = Math.min(
        LONGEST_PAUSE_S,
        Math.max(2 ** Math.min(post.failures, 20), (rateLimitWait(error) ?? 0) / 1000),
      );
      log(
        `GitHub is to hear of review ${post.review_id} in ${Math.ceil(pauseS)} s: ${messageOf(error)}`,
      );
      await update
        .set({
          failures: post.failures + 1,
          due_at: new Date(Date.now() + pauseS * 1000).toISOString(),
        })
        .execute();
    }
  }
}
