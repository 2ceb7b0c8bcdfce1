// Which processes listen on which TCP ports. Only Linux tells; elsewhere nothing is found.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { orNothing } from '../text/or-nothing.js';

const LISTENING = '0A';

export interface Listener {
  port: number;
  /** The socket's inode. */
  id: string;
}

/** Every listening socket of the machine. The kernel takes a few milliseconds over it. */
export async function listeners(): Promise<Listener[]> {
  const tables = await Promise.all(
    ['tcp', 'tcp6'].map((name) => readFile(`/proc/net/${name}`, 'utf8').catch(() => '')),
  );
  return tables
    .flatMap((table) => table.split('\n'))
    .flatMap((line) => {
      const { 1: address = '', 3: state, 9: id = '' } = line.trim().split(/\s+/);
      return state === LISTENING ? { port: parseInt(address.slice(-4), 16), id } : [];
    });
}

/** The ids of the sockets that a process has open. */
export function socketsOf(pid: number): string[] {
  const folder = `/proc/${pid}/fd`;
  return (orNothing(() => readdirSync(folder)) ?? []).flatMap(
    (name) =>
      /^socket:\[(\d+)/.exec(orNothing(() => readlinkSync(`${folder}/${name}`)) ?? '')?.[1] ?? [],
  );
}

/** Whether the system may have picked this port, for a program that asked for any. */
export function mayBePicked(port: number): boolean {
  const range = orNothing(() => readFileSync('/proc/sys/net/ipv4/ip_local_port_range', 'utf8'));
  const [lowest = 32768, highest = 60999] = range?.trim().split(/\s+/).map(Number) ?? [];
  return port >= lowest && port <= highest;
}
