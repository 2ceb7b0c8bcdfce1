import { sql } from 'kysely';
import { LOCKS, tryLock } from '../../../db/database.js';
import { findApp, type GitHubApp } from '../../../shared/github-app.js';
import { log } from '../../../db/log.js';
import { Loop } from '../../../shared/loop.js';
import type { Row } from '../../../db/tables.js';
import { rateLimitWait } from '../../../../publish/github.js';
import { messageOf } from '../../../../text/errors.js';
import type { Server } from '../../call.js';
import { deliverEntry } from './deliver.js';
import { queueStartedUpdates } from './entries.js';
import { startRequestedReruns } from '../webhook.js';

const MAX_BACKOFF_S = 600;
const BATCH_SIZE = 20;

/**
 * Sends the outbox's entries to GitHub, retrying with backoff, and starts requested re-runs. A lock
 * ensures that only one server does this.
 */
export class OutboxSender {
  private readonly loops: Loop[];
  private hasLock = false;

  constructor(private readonly server: Server) {
    this.loops = [
      (app: GitHubApp) => this.sendDue(app),
      (app: GitHubApp) => startRequestedReruns(server, app),
    ].map((work) => new Loop(() => this.withApp(work), server.topics, ['posts']));
  }

  stop(): void {
    for (const loop of this.loops) loop.stop();
  }

  private async withApp(work: (app: GitHubApp) => Promise<void>): Promise<void> {
    const app = await findApp(this.server);
    if (!app) return;
    this.hasLock ||= await tryLock(this.server.session, LOCKS.outbox, 0);
    if (this.hasLock) await work(app);
  }

  private async sendDue(app: GitHubApp): Promise<void> {
    const { db } = this.server;
    await queueStartedUpdates(db);
    const due = await db
      .selectFrom('posts')
      .selectAll()
      .where('changes', '>', 0)
      .where('due_at', '<=', sql<string>`now()`)
      .orderBy('due_at')
      .limit(BATCH_SIZE)
      .execute();
    for (const entry of due) await this.attempt(app, entry);
  }

  private async attempt(app: GitHubApp, entry: Row<'posts'>): Promise<void> {
    const update = this.server.db.updateTable('posts').where('review_id', '=', entry.review_id);
    try {
      await deliverEntry(this.server, app, entry);
      await update.set({ changes: sql`changes - ${entry.changes}`, failures: 0 }).execute();
    } catch (error) {
      const pauseS = Math.min(
        MAX_BACKOFF_S,
        Math.max(2 ** Math.min(entry.failures, 20), (rateLimitWait(error) ?? 0) / 1000),
      );
      log(
        `Could not update GitHub for review ${entry.review_id}; retrying in ${Math.ceil(pauseS)} s: ${messageOf(error)}`,
      );
      await update
        .set({
          failures: entry.failures + 1,
          due_at: new Date(Date.now() + pauseS * 1000).toISOString(),
        })
        .execute();
    }
  }
}
