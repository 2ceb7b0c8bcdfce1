// A throwaway platform, with one agent in the benchmark's repository.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { createClient } from '../../dist/client/index.js';
import { cli, cwd } from '../repository.mjs';

const REPO = 'bench/agent';

async function administer(server, statement) {
  const client = new pg.Client(server);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** With no `postgres`, it runs on PGlite with its own worker. */
export async function withPlatform({ postgres, workers = 0 }, work) {
  const dataDir = mkdtempSync(join(tmpdir(), 'dystopic-bench-'));
  const database = `bench_${randomUUID().slice(0, 8)}`;
  if (postgres) await administer(postgres, `create database ${database}`);
  const env = {
    PATH: process.env.PATH,
    DATABASE_URL: postgres && new URL(database, postgres).href,
  };
  const children = [];
  const launch = (args, ready) =>
    new Promise((resolve, reject) => {
      const child = spawn(process.execPath, [cli, ...args, '--data-dir', dataDir], { env });
      children.push({ child, ended: once(child, 'close') });
      let output = '';
      for (const stream of [child.stdout, child.stderr])
        stream.on('data', (chunk) => ready.test((output += chunk)) && resolve(output));
      child.on('close', () => reject(new Error(output)));
    });

  try {
    const output = await launch(['serve', '--port', '0', '--allow-clone', cwd], /Listening on/);
    for (let started = 0; started < workers; started++) await launch(['worker'], /runs up to/);
    const [baseUrl, apiKey] = [/http:[/\d.:]+\d/.exec(output)[0], /pk_live_\w+/.exec(output)[0]];
    return await work({ baseUrl, apiKey, client: createClient({ baseUrl, apiKey }) });
  } finally {
    for (const { child } of children) child.kill();
    await Promise.all(children.map(({ ended }) => ended));
    if (postgres) await administer(postgres, `drop database ${database} with (force)`);
    rmSync(dataDir, { recursive: true, force: true });
  }
}

export async function register(client, size, waitMs) {
  const agent = { entrypoint_file: 'agent.mjs', env: { WAIT_MS: String(waitMs) } };
  const tools = [{ name: 'get_order', response: { status: 'delivered', age_days: 45 } }];
  const { id: agent_id } = await client.createAgent({
    body: { name: 'agent', config: { agent, tools } },
  });
  const { id: suite_id } = await client.createSuite({ agent_id, body: { name: 'default' } });
  const scenarios = Array.from({ length: size }, (_, order) => ({
    name: `refund-${order}`,
    user_instruction: `Refund order ${order}.`,
    must_say: '30 days',
    must_call: 'get_order',
  }));
  await client.importScenarios({ agent_id, body: { scenarios, suite_id } });
  await client.setGate({ agent_id, body: { block_on_regression: true } });
  await client.publishAgent({ agent_id });
  await client.connectRepo({ body: { repo: REPO, clone_url: cwd, agent_id } });
}

/** Reviews afresh, and gives the review's id and the seconds from submission to verdict. */
export async function timeReview(client, commits, size) {
  const started = performance.now();
  const body = { repo: REPO, epoch: randomUUID() };
  for (const [side, commit_sha] of Object.entries(commits)) {
    const { config_hash } = await client.submitRun({
      body: { repo: REPO, epoch: body.epoch, commit_sha },
    });
    Object.assign(body, { [`${side}_sha`]: commit_sha, [`${side}_config_hash`]: config_hash });
  }
  const { id } = await client.submitReview({ body });
  let review;
  do review = await client.getReview({ review_id: id, query: { wait: 30 } });
  while (review.status === 'pending');
  if (review.status !== 'pass' || review.usage.trials_run !== 2 * size)
    throw new Error(`Review ${id} did not do the work: ${review.status}, ${review.error}`);
  return { id, seconds: (performance.now() - started) / 1000 };
}
