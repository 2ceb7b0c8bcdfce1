import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Nothing else of this machine's reaches a job. One variable for certificates can double Node's start. */
const { HOME } = process.env;
const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter);

/** A job is `{ command, args, cwd, env, input, before, check }`. `check` says whether it did the work. */
async function launch({ command, args = [], cwd, env, input, before, check }, watch) {
  await before?.(launch);
  const started = performance.now();
  const child = spawn(command, args, { cwd, env: { PATH, HOME, ...env } });
  child.stdin.on('error', () => undefined).end(input);
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => (output += chunk));
  const watching = watch?.(child);
  const [code] = await once(child, 'close');
  const seconds = (performance.now() - started) / 1000;
  if (!check(code, output))
    throw new Error(`${command} ${args.join(' ')} exited ${code}:\n${output.slice(-2000)}`);
  return { seconds, watched: await watching };
}

/**
 * The median time and the peak memory of each job. The jobs take turns, so that a busy spell of the
 * machine hits all alike. Watching memory takes time, so it has a run of its own, which also warms
 * the disk's cache. A job that `isSlow` runs once, and is watched seldom.
 */
export async function measure(jobs, runs) {
  const results = {};
  for (const [name, job] of Object.entries(jobs)) {
    const { seconds, watched } = await launch(job, (child) =>
      peakMemory(child, job.isSlow ? 250 : 10),
    );
    results[name] = { megabytes: watched, times: job.isSlow ? [seconds] : [] };
  }
  for (let run = 0; run < runs; run++)
    for (const [name, job] of Object.entries(jobs))
      if (!job.isSlow) results[name].times.push((await launch(job)).seconds);
  for (const result of Object.values(results))
    result.seconds = result.times.toSorted((one, other) => one - other)[result.times.length >> 1];
  return results;
}

/** Of the process and all below it. Pages that they share are split between them, not counted twice. */
async function peakMemory(child, everyMs) {
  let peak = 0;
  while (child.exitCode === null && child.signalCode === null) {
    peak = Math.max(peak, kilobytesOf(child.pid));
    await sleep(everyMs);
  }
  return peak / 1024;
}

function kilobytesOf(pid) {
  try {
    const read = (file) => readFileSync(`/proc/${pid}/${file}`, 'utf8');
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => read(`task/${task}/children`).match(/\d+/g) ?? [],
    );
    const own = Number(/^Pss: +(\d+)/m.exec(read('smaps_rollup'))?.[1] ?? 0);
    return children.reduce((total, each) => total + kilobytesOf(each), own);
  } catch {
    // It has just ended.
    return 0;
  }
}
