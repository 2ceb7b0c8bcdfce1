// Times whole processes, beside evalite and promptfoo. The arguments pick groups; by default, all run.
import { execFileSync, spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { installPeers, PEERS } from './peers.mjs';

const GROUPS = ['peers', 'targets', 'features'];

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '5' }, only: { type: 'string', default: '' } },
  allowPositionals: true,
});
const groups = positionals.length > 0 ? positionals : GROUPS;
if (groups.some((group) => !GROUPS.includes(group)) || !(values.runs >= 1)) {
  console.error(
    `Usage: npm run bench -- [${GROUPS.join('|')}]… [--runs <n>] [--only <part of a row's title>]`,
  );
  process.exit(2);
}

if (!process.env.BENCH_IS_OFFLINE) {
  if (groups.includes('peers')) installPeers();
  // promptfoo calls home even with its telemetry off.
  const offline = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  const env = { ...process.env, BENCH_IS_OFFLINE: '1' };
  const { status, error } = spawnSync('unshare', [...offline, ...process.argv], {
    stdio: 'inherit',
    env,
  });
  if (error) console.error('The benchmark needs Linux, with unshare and ip on PATH.');
  process.exit(status ?? 1);
}

const { measure } = await import('./measure.mjs');
const git = execFileSync('git', ['--version'], { encoding: 'utf8' }).trim();
console.log(
  `${availableParallelism()} cores of ${cpus()[0].model}; Node ${process.version}; ${git}; ${PEERS.join(', ')}`,
);

for (const group of groups) {
  console.log(`\n${group}`);
  const earlier = {};
  for (const { title, jobs, targets = () => [] } of (await import(`./${group}-rows.mjs`)).default) {
    if (!title.includes(values.only)) continue;
    const results = (earlier[title] = await measure(jobs(), Number(values.runs)));
    const figures = Object.entries(results).map(
      ([name, { seconds, megabytes }]) =>
        `${name} ${seconds.toFixed(2)} s, ${Math.round(megabytes)} MB`,
    );
    console.log(`  ${title}: ${figures.join(' · ')}`);
    for (const [what, value, most] of targets(results, earlier))
      console.log(
        `    ${value <= most ? 'met' : 'MISSED'}: ${what} ${Number(value.toFixed(3))}, at most ${most}`,
      );
  }
}
process.exit();
