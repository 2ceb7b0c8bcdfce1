import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from '@jest/globals';
import { orNothing } from '../../src/text/or-nothing.js';

export const linuxTest = existsSync('/proc/self/environ') ? test : test.skip;

/** The commands of the processes that have this HOME, which every process of a review inherits. */
export function processesAt(home) {
  const read = (pid, file) => orNothing(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')) ?? '';
  return readdirSync('/proc')
    .filter((pid) => Number(pid) && read(pid, 'environ').split('\0').includes(`HOME=${home}`))
    .map((pid) => ({ pid: Number(pid), command: read(pid, 'cmdline').replaceAll('\0', ' ') }));
}
