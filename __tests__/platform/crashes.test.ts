import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { agent, config, echoScenario } from '../support/fixtures.js';
import { Latch } from '../support/latch.js';
import { DATABASES, hasPostgres, Platform } from '../support/platform/platform.js';
import { until } from '../support/processes.js';
import { pullRequestRepo } from '../support/repo.js';
import { timesOf } from '../support/soak.js';

const SCENARIOS = Array.from({ length: 12 }, (_, index) => echoScenario(`s${index}`));

const essence = ({ status, blocking_reasons, cases, usage }) => ({
  status,
  blocking_reasons,
  cases: cases.map(({ case_id, change, base, head }) => ({ case_id, change, base, head })),
  spent: [usage.trials_run, usage.tokens],
});

/** A harmful and a harmless pull request, whose trials wait until they are let through. */
async function stage(database) {
  const [platform, latch] = await Promise.all([Platform.start(database), new Latch().start()]);
  const answering = (wrong) => ({
    'agent.mjs': agent(`await fetch('${latch.url}');
      return { final_response: said === '${wrong}' ? 'no' : 'echo ' + said, metadata: { total_input_tokens: 7 } };`),
  });
  const repo = pullRequestRepo(answering(''), answering('s3'));
  repo.commitOn('harmless', answering('never'));
  repo.git('checkout', 'main');
  const { name } = await platform.adopt(repo, config({ scenarios: SCENARIOS }));
  return { platform, latch, repo, name };
}

/** Calls `crash` while trials are under way, at every stage of a review, and compares with an undisturbed one. */
async function survives({ platform, latch, repo, name }, kills, crash) {
  for (const [head, status] of [
    ['feature', 'blocked'],
    ['harmless', 'pass'],
  ]) {
    latch.open();
    const calm = essence(await platform.review(repo, name, { head, epoch: 'calm' }));
    expect([calm.status, calm.spent[1]]).toEqual([status, 7 * calm.spent[0]]);

    latch.isOpen = false;
    const id = await platform.submit(repo, name, { head, epoch: 'stormy' });
    // Some trial is always left for the last crash to interrupt.
    const share = Math.floor((calm.spent[0] - 1) / (kills / 2));
    for (let kill = 0; kill < kills / 2; kill++) {
      for (let trial = 0; trial < share; trial++) {
        await until(() => latch.held.length > 0);
        latch.release(1);
      }
      await until(() => latch.held.length > 0);
      await sleep(Math.random() * 60);
      await crash();
    }
    latch.open();
    expect(essence(await platform.finished(id))).toEqual(calm);
  }
  latch.stop();
}

(hasPostgres ? test : test.skip)(
  'killed workers lose nothing, and count nothing twice',
  async () => {
    const staged = await stage('PostgreSQL');
    const { platform } = staged;
    await survives(staged, timesOf(4, 20), async () => {
      const busy = () =>
        platform.sql(
          'select worker_id from tasks where result is null and worker_id is not null order by random()',
        );
      let victim;
      await until(async () => {
        const ids = (await busy()).map(({ worker_id: id }) => `Worker ${id} `);
        victim = platform.workers.find(({ output }) => ids.some((id) => output.includes(id)));
        return victim;
      });
      await platform.stop(victim, 'SIGKILL');
      platform.workers = platform.workers.filter((worker) => worker !== victim);
      await platform.startWorker();
    });
  },
  180_000,
);

describe.each(DATABASES)('on %s', (database) => {
  // PGlite takes two seconds to start.
  const kills = timesOf(database === 'PGlite' ? 2 : 4, 20);
  test('killed servers lose nothing, and count nothing twice', async () => {
    const staged = await stage(database);
    const { platform } = staged;
    await survives(staged, kills, async () => {
      await platform.stop(platform.server, 'SIGKILL');
      await platform.startServer();
    });
  }, 180_000);
});
