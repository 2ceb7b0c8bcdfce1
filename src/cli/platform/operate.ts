// The commands for whoever runs the platform: serve, worker and org.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { availableParallelism, homedir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { label } from '../../platform/api/route.js';
import { parseCloneUrl } from '../../platform/shared/clone-url.js';
import { log } from '../../platform/db/log.js';
import { type PlatformSettings, openPlatform, type Platform } from '../../platform/shared/open.js';
import { refuseOpenDatabase } from '../../platform/db/postgres.js';
import { SECRET_VARIABLE } from '../../platform/db/vault.js';
import { cancellable } from '../../process/lifecycle.js';
import { Sandbox } from '../../process/sandbox.js';
import { webAddress } from '../../schema/config/fields.js';
import { parseOptions, wholeNumber } from '../../schema/config/options.js';
import { PreflightError } from '../../schema/preflight.js';
import {
  createFirstOrganisation,
  createOrganisation,
  FIRST_ORGANISATION,
  newAdminKey,
} from '../../platform/server/operator.js';
import { Worker, type WorkerOptions } from '../../platform/worker/worker.js';
import type { Context, Flags } from '../command.js';
import { printLines } from '../print.js';

const workerFlags = z.object({
  concurrency: wholeNumber(1024).default(Math.min(32, 8 * availableParallelism())),
  sandbox: z.boolean(),
  sandboxRead: z.array(z.string().refine(existsSync, 'must exist')).default([]),
});

const GITHUB = 'https://github.com';

const site = webAddress
  .refine((url) => URL.parse(url)?.pathname === '/', 'must have no path')
  .transform((url) => new URL(url).origin);

const serverFlags = z.object({
  port: z.literal('0').transform(Number).or(wholeNumber(65535)).default(8780),
  host: z.string().min(1, 'must not be empty').default('127.0.0.1'),
  publicUrl: site.optional(),
  githubUrl: site.default(GITHUB),
  allowClone: z.array(z.string()).default([]),
  maxReviews: wholeNumber(1e6).default(50),
});

const asFlag = (name: string) => `--${name}`;

/** Takes a secret out of the environment, so that no process of ours inherits it. */
function takeVariable(name: string): string | undefined {
  const value = process.env[name];
  Reflect.deleteProperty(process.env, name);
  return value || undefined;
}

function settingsFrom({ dataDir }: Flags, { dist, version }: Context): PlatformSettings {
  const usual = join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'dystopic');
  return {
    dataDir: resolve(typeof dataDir === 'string' ? dataDir : usual),
    databaseUrl: takeVariable('DATABASE_URL'),
    secret: takeVariable(SECRET_VARIABLE),
    dist,
    version,
  };
}

async function workerOptionsFrom(
  flags: Flags,
  { dataDir, dist, databaseUrl }: PlatformSettings,
): Promise<WorkerOptions> {
  const { concurrency: slots, sandbox, sandboxRead } = parseOptions(workerFlags, flags, asFlag);
  if (!sandbox) return { slots, view: undefined };
  const view = {
    shown: [dist, ...sandboxRead.map((path) => resolve(path))],
    hidden: [dataDir, resolve('.env')],
  };
  await Promise.all([Sandbox.check(view), databaseUrl && refuseOpenDatabase(databaseUrl)]);
  return { slots, view };
}

function allowedClone(typed: string): { org: string; prefix: URL } {
  const [, org = FIRST_ORGANISATION, prefix = typed] = /^([^/:=]+)=(.*)/.exec(typed) ?? [];
  const url = prefix.startsWith('.') ? resolve(prefix) : prefix;
  return { org, prefix: parseCloneUrl(url, '--allow-clone') };
}

/** Runs until a signal arrives. The next process to start resumes any unfinished work. */
function untilStopped(
  platform: Platform,
  ...parts: ({ stop(): void } | undefined)[]
): Promise<void> {
  return cancellable(async (stopped) => {
    await once(stopped, 'abort');
    for (const part of parts) part?.stop();
    await platform.close();
    process.exitCode = 0;
  });
}

export async function runServer(flags: Flags, context: Context): Promise<void> {
  const { allowClone, githubUrl: webUrl, ...rest } = parseOptions(serverFlags, flags, asFlag);
  const options = {
    ...rest,
    allowedClones: allowClone.map(allowedClone),
    gitHub: { webUrl, apiUrl: webUrl === GITHUB ? 'https://api.github.com' : `${webUrl}/api/v3` },
  };
  const settings = settingsFrom(flags, context);
  const ownWorker =
    settings.databaseUrl === undefined ? await workerOptionsFrom(flags, settings) : undefined;
  const platform = await openPlatform(settings, { migrates: true });
  const worker = ownWorker && (await Worker.start(platform, ownWorker));
  const server = await (await import('../../platform/web/serve.js')).serve(platform, options);
  const key = await createFirstOrganisation(platform.db);
  if (key)
    printLines(
      `The admin key, shown this once: ${key}`,
      `Make your account with it, at ${options.publicUrl ?? server.url}/setup`,
    );
  printLines(`Listening on ${server.url}${worker ? '' : '. Trials need a "dystopic worker".'}`);
  await untilStopped(platform, server, worker);
}

export async function runWorker(flags: Flags, context: Context): Promise<void> {
  const settings = settingsFrom(flags, context);
  if (settings.databaseUrl === undefined)
    throw new PreflightError(
      'usage',
      'A worker needs the DATABASE_URL of the server. Without one, "dystopic serve" runs its own worker.',
    );
  const options = await workerOptionsFrom(flags, settings);
  const platform = await openPlatform(settings, { migrates: false });
  const worker = await Worker.start(platform, options);
  log(
    `Worker ${worker.id} runs up to ${options.slots} trials at once${options.view ? '' : ', with no sandbox'}.`,
  );
  await untilStopped(platform, worker);
}

export async function changeOrganisation(
  change: 'create' | 'key',
  name: string,
  flags: Flags,
  context: Context,
): Promise<void> {
  parseOptions(z.object({ name: label }), { name }, () => 'The name');
  const settings = settingsFrom(flags, context);
  if (settings.databaseUrl === undefined && !existsSync(settings.dataDir))
    throw new PreflightError(
      'usage',
      `There is no platform in ${settings.dataDir}. Give the server's --data-dir or DATABASE_URL.`,
    );
  const platform = await openPlatform(settings, { migrates: false });
  try {
    printLines(await (change === 'create' ? createOrganisation : newAdminKey)(platform.db, name));
  } finally {
    await platform.close();
  }
}
