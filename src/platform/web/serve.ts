// Starts the server: the API, the dashboard, the review scheduler and the GitHub outbox.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createAdaptorServer } from '@hono/node-server';
import type { Platform } from '../shared/open.js';
import { PreflightError } from '../../schema/preflight.js';
import { OutboxSender } from '../server/github/outbox/sender.js';
import { messageOf } from '../../text/errors.js';
import type { Server } from '../server/call.js';
import { ReviewScheduler } from '../server/reviews/scheduler.js';
import { createApi } from '../server/http.js';
import { Mirrors } from '../server/repos/mirrors.js';
import { createDashboard } from './dashboard.js';

export interface ServeOptions extends Pick<
  Server,
  'allowedClones' | 'maxReviews' | 'publicUrl' | 'gitHub'
> {
  host: string;
  port: number;
}

export async function serve(
  platform: Platform,
  options: ServeOptions,
): Promise<{ url: string; stop(): void }> {
  const { host, port, ...settings } = options;
  const mirrors = new Mirrors(join(platform.dataDir, 'mirrors'));
  const server: Server = { ...platform, mirrors, ...settings };
  const http = createAdaptorServer({
    fetch: createApi(server).route('/', createDashboard(server)).fetch,
  });
  // Longer than a load balancer's idle timeout, so that it never reuses a connection as we close
  // it.
  Object.assign(http, { keepAliveTimeout: 75_000 });
  await once(http.listen(port, host), 'listening').catch((error: unknown) => {
    throw new PreflightError(
      'usage',
      `The server cannot listen (${messageOf(error)}). Choose another --port or --host.`,
    );
  });
  const parts = [new ReviewScheduler(server), new OutboxSender(server)];
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(http.address() as AddressInfo).port}`,
    stop() {
      http.close();
      for (const part of parts) part.stop();
    },
  };
}
