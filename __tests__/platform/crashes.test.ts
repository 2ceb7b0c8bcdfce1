import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { agent, config, echoScenario } from '../support/fixtures.js';
import { Latch } from '../support/latch.js';
import { DATABASES, hasPostgres, Platform } from '../support/platform/platform.js';
import { until } from '../support/processes.js';
import { Repo } from '../support/repo.js';
import { inTurn, timesOf } from '../support/soak.js';

const SCENARIOS = Array.from({ length: 12 }, (_, index) => echoScenario(`s${index}`));

const essence = ({ status, blocking_reasons, cases, usage }) => ({
  status,
  blocking_reasons,
  cases: cases.map(({ case_id, change, base, head }) => ({ case_id, change, base, head })),
  spent: [usage.trials_run, usage.tokens],
});

const VERDICTS = { harmless: 'pass', harmful: 'blocked' };

/** A harmful and a harmless pull request, whose trials wait until they are let through. */
async function stage(database) {
  const platform = await Platform.start(database, (each) => (each.workerCount = 2));
  const latch = await new Latch().start();
  latch.server.unref();
  const answering = (wrong) => ({
    'agent.mjs': agent(`await fetch('${latch.url}');
      return { final_response: said === '${wrong}' ? 'no' : 'echo ' + said, metadata: { total_input_tokens: 7 } };`),
  });
  const repo = new Repo(answering(''));
  repo.commitOn('harmful', answering('s3'));
  repo.commitOn('harmless', answering('never'));
  repo.git('checkout', 'main');
  const { name } = await platform.adopt(repo, config({ scenarios: SCENARIOS }));
  return { platform, latch, repo, name };
}

const stages = {};
let storms = 0;

/** Calls `crash` while trials are under way, at every stage of a review, and compares with an undisturbed one. */
async function survives(database, head, crash) {
  const { platform, latch, repo, name } = await (stages[database] ??= stage(database));
  latch.open();
  // A later test is given this review again, at no cost.
  const calm = essence(await platform.review(repo, name, { head, epoch: `calm-${head}` }));
  expect([calm.status, calm.spent[1]]).toEqual([VERDICTS[head], 7 * calm.spent[0]]);

  latch.isOpen = false;
  const id = await platform.submit(repo, name, { head, epoch: `stormy-${++storms}` });
  const kills = timesOf(2, 10);
  // Some trial is always left for the last crash to interrupt.
  const share = Math.floor((calm.spent[0] - 1) / kills);
  for (let kill = 0; kill < kills; kill++) {
    for (let trial = 0; trial < share; trial++) {
      await until(() => latch.held.length > 0);
      latch.release(1);
    }
    await until(() => latch.held.length > 0);
    await sleep(Math.random() * 60);
    await crash(platform);
  }
  latch.open();
  expect(essence(await platform.finished(id))).toEqual(calm);
}

async function killBusyWorker(platform) {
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
}

async function killServer(platform) {
  await platform.stop(platform.server, 'SIGKILL');
  await platform.startServer();
}

(hasPostgres ? test : test.skip).each(Object.keys(VERDICTS))(
  'killed workers lose nothing of a %s change’s review, and count nothing twice',
  (head) => survives('PostgreSQL', head, killBusyWorker),
  180_000,
);

test.each(inTurn(Object.keys(VERDICTS), DATABASES))(
  'killed servers lose nothing of a %s change’s review on %s, and count nothing twice',
  (head, database) => survives(database, head, killServer),
  180_000,
);
