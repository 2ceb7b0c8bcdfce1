import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from '@jest/globals';
import { orNothing } from '../../src/text/or-nothing.js';

export const linuxTest = existsSync('/proc/self/environ') ? test : test.skip;

/** The commands of the processes of a review that was started with this HOME. A side has its own, and names this one. */
export function processesAt(home) {
  const read = (pid, file) => orNothing(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')) ?? '';
  const marks = [`HOME=${home}`, `DYSTOPIC_USER_HOME=${home}`];
  const isMarked = (pid) =>
    read(pid, 'environ')
      .split('\0')
      .some((each) => marks.includes(each));
  return readdirSync('/proc')
    .filter((pid) => Number(pid) && isMarked(pid))
    .map((pid) => ({ pid: Number(pid), command: read(pid, 'cmdline').replaceAll('\0', ' ') }));
}
