import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { config, GOOD } from '../support/fixtures.js';
import { newFolder } from '../support/folders.js';
import { hasPostgres, Platform } from '../support/platform/platform.js';
import { pullRequestRepo } from '../support/repo.js';

test('a data folder has one server, and a copy of it is a whole backup', async () => {
  const platform = await Platform.start('none yet');
  const repo = pullRequestRepo({ 'agent.mjs': GOOD });
  repo.git('checkout', 'main');
  const { name } = await platform.adopt(repo, config());
  const review = await platform.review(repo, name);
  const serve = () => platform.startCommand(['serve', '--port', '0', '--no-sandbox']).finished;
  expect(await serve()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Another process'),
  });

  expect((await platform.stop(platform.server)).code).toBe(0);
  const { stdout: otherKey } = await platform.startCommand(['org', 'create', 'other']).finished;
  const [original, backup] = [platform.dataDir, newFolder()];
  cpSync(join(original, 'database'), join(backup, 'database'), { recursive: true });
  platform.dataDir = backup;
  expect(await serve()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('another secret key'),
  });
  cpSync(join(original, 'secret.key'), join(backup, 'secret.key'));
  rmSync(original, { recursive: true });
  await platform.startServer();
  expect(platform.server.output).not.toContain('pk_live_');
  expect(await platform.ok('GET', '/api/agents', undefined, otherKey.trim())).toMatchObject({
    total: 0,
  });
  expect(await platform.finished(review.id)).toEqual(review);
  expect((await platform.review(repo, name, { epoch: 'again' })).status).toBe('pass');
});

(hasPostgres ? test : test.skip)(
  'a newer release’s database is left alone, and a lost key can be replaced',
  async () => {
    const platform = await Platform.start('PostgreSQL', (each) => (each.workerCount = 0));
    expect(
      await platform.ok('GET', '/api/whoami', undefined, await platform.operate('key', 'default')),
    ).toMatchObject({ role: 'admin' });
    await platform.sql("insert into kysely_migration values ('999-later', now())");
    await expect(platform.startWorker()).rejects.toThrow('A newer release');
    await expect(platform.startServer()).rejects.toThrow('A newer release');
  },
);
