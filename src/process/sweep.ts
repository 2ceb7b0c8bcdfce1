// Removes the child processes and temporary folders that one of our processes left behind.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { digestOf } from '../schema/json/digest.js';
import { child } from '../schema/json/json.js';
import { orNothing } from '../text/or-nothing.js';

/**
 * Descendants inherit this variable, so they can be found even after leaving their process group.
 */
export const OWNER_VARIABLE = 'DYSTOPIC_OWNER';

/** Tells apart containers and machines that share a temporary folder but not their process ids. */
const MACHINE = digestOf([hostname(), orNothing(() => readlinkSync('/proc/self/ns/pid'))]).slice(
  0,
  6,
);

/** Identifies this process, in its children's environment and in the names of its folders. */
export const OWNER = `dystopic-${MACHINE}-${process.pid}`;

/** The search is repeated, because a process may start another while it is under way. */
const MOST_PASSES = 10;

export function tempFolder(): string {
  return process.env.RUNNER_TEMP || tmpdir();
}

export function sweep(owner: string): void {
  const killed = new Set<number>();
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const found = processesWith(OWNER_VARIABLE, owner).filter((pid) => !killed.has(pid));
    if (found.length === 0) break;
    for (const pid of found) {
      killed.add(pid);
      // Its group may hold a process that has cleared its environment.
      for (const target of [-pid, pid]) orNothing(() => process.kill(target, 'SIGKILL'));
    }
  }
  for (const name of tempNames().filter((each) => each.startsWith(`${owner}-`)))
    removeFolder(join(tempFolder(), name));
}

/** Cleans up after earlier runs that were killed before they could. */
export function sweepAbandoned(): void {
  const folder = new RegExp(`^(dystopic-${MACHINE}-(\\d+))-`);
  for (const name of tempNames()) {
    const [, owner, pid] = folder.exec(name) ?? [];
    if (owner !== undefined && hasEnded(Number(pid))) sweep(owner);
  }
}

/** Never throws, because a file that cannot be deleted is no reason to lose a verdict. */
export function removeFolder(path: string): void {
  const remove = () => rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  try {
    remove();
  } catch {
    // Some package managers, such as Go's, make their folders read-only.
    spawnSync('chmod', ['-R', 'u+rwx', path]);
    orNothing(remove);
  }
}

function tempNames(): string[] {
  return orNothing(() => readdirSync(tempFolder())) ?? [];
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return child(error, 'code') === 'ESRCH';
  }
}

/**
 * The pids of processes whose environment has `variable=value`. `value` must be safe inside a
 * regex. Finds nothing on Windows, which does not show another process's environment.
 */
export function processesWith(variable: string, value: string): number[] {
  const mark = new RegExp(`(^|[\\0 ])${variable}=${value}([\\0 ]|$)`);
  if (process.platform === 'darwin') {
    const { stdout } = spawnSync('ps', ['-xEww', '-o', 'pid=,command='], { maxBuffer: Infinity });
    return String(stdout)
      .split('\n')
      .filter((line) => mark.test(line))
      .map((line) => parseInt(line));
  }
  return (orNothing(() => readdirSync('/proc')) ?? [])
    .map(Number)
    .filter(
      (pid) =>
        pid > 0 && mark.test(orNothing(() => readFileSync(`/proc/${pid}/environ`, 'utf8')) ?? ''),
    );
}
