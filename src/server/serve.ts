import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createAdaptorServer } from '@hono/node-server';
import type { Platform } from '../platform/open.js';
import { PreflightError } from '../schema/preflight.js';
import { messageOf } from '../text/errors.js';
import type { Server } from './call.js';
import { Conductor } from './conductor.js';
import { createApp } from './http.js';
import { Mirrors } from './mirrors.js';

export interface ServeOptions extends Pick<Server, 'allowedClones' | 'mostReviews'> {
  host: string;
  port: number;
  publicUrl?: string;
}

export async function serve(
  platform: Platform,
  options: ServeOptions,
): Promise<{ url: string; stop(): void }> {
  const { host, port, publicUrl, allowedClones, mostReviews } = options;
  const mirrors = new Mirrors(join(platform.dataDir, 'mirrors'));
  const server: Server = { ...platform, mirrors, allowedClones, mostReviews };
  const http = createAdaptorServer({
    fetch: createApp(server, publicUrl).fetch,
  });
  await once(http.listen(port, host), 'listening').catch((error: unknown) => {
    throw new PreflightError(
      'usage',
      `The server cannot listen (${messageOf(error)}). Choose another --port or --host.`,
    );
  });
  const conductor = new Conductor(server);
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(http.address() as AddressInfo).port}`,
    stop() {
      http.close();
      conductor.stop();
    },
  };
}
